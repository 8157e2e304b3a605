#!/usr/bin/env bash
# The CPU time of a whole analysis of `bfs`, beside that of a `planner` match on the same grid.
# Usage: analyse.sh BUILD_FOLDER
# shellcheck disable=SC2317 # side_by_side calls functions by name
suite=$(realpath "$(dirname "$0")/../data/reference/suite")
# shellcheck source=tests/bench/common.sh
. "$(dirname "$0")/common.sh"

cpu_seconds() {
    local TIMEFORMAT='%U + %S'
    rm -rf .desc
    calculate "$({ time "$@" >/dev/null 2>&1; } 2>&1)"
}

analysis() { cpu_seconds desc analyse bfs "$grid"; }
match() { cpu_seconds desc play planner "$grid"; }

for grid in "$suite"/*-40.grid; do
    side_by_side analysis match 1
    row "analyse $(basename "$grid" .grid); planner" "$(calculate "$first" 2) s; $(calculate "$second" 2) s" \
        "$(calculate "$first / $second" 1)" 'at most 10 (4)'
done
