# shellcheck shell=bash disable=SC2034 # they read `first` and `second`
# For the scripts that measure the arena side by side with something else. Their first argument is the
# build folder. This goes into a scratch folder with two grids, and prints the table's heading.
set -euo pipefail
export LC_ALL=C

build=$(realpath "$1")
plugins=$build/tests/plugins
rounds=${ROUNDS:-5}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

desc() {
    "$build/bin/desc" "$@"
}

tournament() {
    desc run --strict --set limits.sandbox=required "$@"
}

# Fifty million moves.
long_matches() {
    seconds tournament "$plugins/pacer.so" -g track.grid --set rules.max_steps=5000000 --repeats 10 -j1
}

calculate() {
    awk "BEGIN { printf \"%.${2:-6}f\", $1 }"
}

# Prints the seconds that a command takes, starting without a database.
seconds() {
    rm -rf .desc
    local started=$EPOCHREALTIME
    "$@" >/dev/null
    calculate "$EPOCHREALTIME - $started"
}

median() {
    printf '%s\n' "$@" | sort -g | sed -n "$((($# + 1) / 2))p"
}

# Calls two functions that each print a figure, in turn, and sets `first` and `second` to the medians.
side_by_side() {
    local firsts=() seconds=() round
    for ((round = 0; round < ${3:-$rounds}; round++)); do
        firsts+=("$($1)")
        seconds+=("$($2)")
    done
    first=$(median "${firsts[@]}")
    second=$(median "${seconds[@]}")
}

row() {
    printf '%-38s %-22s %7sx  %s\n' "$@"
}

printf '%-38s %-22s %8s  %s\n' 'Work, and what it is beside' 'Measured' 'Ratio' 'Must (aim)'
desc gen scatter --size 20x20 >small.grid
printf '.....\n*....\n' >track.grid
