# shellcheck shell=bash
# What both cluster tests share. They run from the project's top folder.

shards=3
tournament=("class of '26" bfs random --seed 7)

fail() {
    echo "$0: $*" >&2
    exit 1
}

need() {
    for program; do
        command -v "$program" >/dev/null || fail "$program is missing; run 'make deps-cluster'"
    done
}

# Moves to a scratch folder that holds the entrants, with the build in $1 first on the PATH.
enter_scratch() {
    PATH=$(realpath "$1")/bin:$PATH
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    trap 'exit 130' INT TERM
    export XDG_CACHE_HOME=$scratch/cache
    mkdir "$scratch/${tournament[0]}"
    cp tests/cluster/slow.c "$scratch/${tournament[0]}"
    echo 'this does not compile' >"$scratch/${tournament[0]}/broken.c"
    cd "$scratch" || exit
}

# Runs a command until it succeeds, for up to a minute.
await() {
    local deadline=$((SECONDS + 60))
    until "$@"; do
        ((SECONDS < deadline)) || fail "gave up waiting for: $*"
        sleep 0.05
    done
}

shard_has_begun() {
    desc report --db ".desc/shard-$1-of-$shards.db" >/dev/null 2>&1
}

# All of a report but for the times, and the notes on how the run came about.
results_in() {
    desc report --db "$1" --moves --format json |
        sed -E 's/"(cpu_ms|played|reused)": *("[^"]*"|[^,}]*)//g'
}

expect_merged_equals_single() {
    desc merge .desc/shard-*-of-$shards.db >merge.log 2>&1 || fail "$(<merge.log)"
    desc run "${tournament[@]}" --db single.db >single.log 2>&1 || fail "$(<single.log)"
    results_in single.db >single.json
    results_in .desc/results.db >merged.json
    grep -q '"strategy": *"slow"' merged.json || fail "the merged report lacks an entrant"
    diff single.json merged.json >&2 || fail "the merged report differs from a single run's"
}
