#!/bin/sh
# Fails on an #include that goes against the order of the folders, or that closes a circle.
# Usage: layers.sh [TOP_FOLDER]
set -eu
cd "${1:-.}"

# A folder may use itself and those before it. docs/architecture.md says what each is for.
layers='
core/include core/base core/game core/helpers core/search core/gen core/bound core/planner
core/analysis core/formats
arena/base
arena/match/protocol arena/match/sandbox arena/match/worker arena/match
arena/compile
arena/inputs arena/inputs/config arena/inputs/grids arena/inputs/replays
arena/intake/unpacker arena/intake arena/intake/submissions arena/intake/entrants
arena/store
arena/contest/stats arena/contest arena/contest/check arena/contest/hunt arena/contest/tune
arena/grade
arena/lab
arena/views/text arena/views/report arena/views/grade
arena/views/terminal arena/views/web arena/views/lab
arena/views/playground/engine arena/views/playground/site/engine arena/views/playground/site/guest
arena/views/playground/site/posix arena/views/playground/site/posix/gnu
arena/views/playground/site/posix/linux arena/views/playground/site/posix/sys
arena/cli/parser arena/cli/flags arena/cli/commands arena/cli
arena/views/playground/site/tools
'

# shellcheck disable=SC2016 # an awk program
check='
function folder(path) {
    sub(/\/[^\/]*$/, "", path)
    return path ~ /^core\/include/ ? "core/include" : path
}
function complain(text) {
    printf "%s:%d: %s\n", FILENAME, FNR, text
    failed = 1
}
BEGIN {
    for (i = split(ENVIRON["LAYERS"], names); i > 0; i--) {
        rank[names[i]] = i
    }
}
FNR == 1 {
    own = folder(FILENAME)
    if (own !~ /^strategies/ && !(own in rank)) {
        complain(own " has no place in .make/layers.sh")
    }
}
/^[ \t]*#[ \t]*include[ \t]*("|<(core|arena|strategies|tests)\/)/ {
    split($0, parts, /["<>]/)
    used = folder(parts[2])
    if (own ~ /^strategies/) {
        if (parts[2] ~ /\// && !(own == "strategies/python" && used ~ /^core\//)) {
            complain("a strategy sees only <desc/...>")
        }
    } else if (!(used in rank)) {
        complain(parts[2] " is in no layer; write its path from the top folder")
    } else if (own in rank && rank[used] > rank[own]) {
        complain(own " may not use " used ", which comes after it")
    }
}
END {
    exit failed
}'
find core strategies arena -name '*.[ch]' -exec env LAYERS="$layers" awk "$check" {} + >&2

# A source and its header count as one, and tsort names the files of any circle. One use is
# allowed: move.h is the inline part of position.c, and needs its types.
allowed='core/game/move core/game/position'
find core strategies arena -name '*.[ch]' -exec grep -H '^#include "' {} + |
    sed 's/\.[ch]:#include "/ /; s/\.h".*//' | grep -vxF "$allowed" | tsort >/dev/null
