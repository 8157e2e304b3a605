#!/usr/bin/env bash
# This build beside one of an earlier release. Usage: release.sh BUILD_FOLDER EARLIER_BUILD_FOLDER
# shellcheck disable=SC2317 # side_by_side calls functions by name
reference=$(realpath "$(dirname "$0")/../data/reference")
earlier=$(realpath "$2")
# shellcheck source=tests/bench/common.sh
. "$(dirname "$0")/common.sh"

# Runs a command or function with the earlier build as `desc`.
before() {
    build=$earlier "$@"
}

# Prints the mean share of a reference set's own bounds, and the CPU seconds.
planner_on() {
    rm -rf .desc
    tournament planner -g "$reference/$1" -j1 --format csv 2>/dev/null |
        awk 'FNR == 1 { next }
             NR == FNR { idle[$1] = -10 * $2; bound[$1] = $6; next }
             { share += ($4 - idle[$2]) / (bound[$2] - idle[$2]); ms += $10; grids++ }
             END { printf "%.4f %.1f\n", share / grids, ms / 1000 }' \
            FS='\t' "$reference/$1.tsv" FS=, -
}

# Usage: planner_rows SET SHARE_TARGET CPU_TARGET
planner_rows() {
    local share cpu old_share old_cpu
    read -r share cpu < <(planner_on "$1")
    read -r old_share old_cpu < <(before planner_on "$1")
    row "planner's share on $1; earlier" "$share; $old_share" "$(calculate "$share / $old_share" 3)" "$2"
    row '  its CPU time' "$cpu s; $old_cpu s" "$(calculate "$cpu / $old_cpu" 2)" "$3"
}
planner_rows suite 'at least 0.965 (0.970)' 'at most 0.5'
planner_rows wide 'at least 0.920 (0.935)' 'at most 1'

desc gen mixed --count 1000 -o fresh >/dev/null 2>&1
first_run() { seconds tournament bfs -g fresh -j2; }
earlier_first_run() { before first_run; }
side_by_side first_run earlier_first_run
row 'bfs on 1,000 new grids; earlier' "$(calculate "$first" 2) s; $(calculate "$second" 2) s" \
    "$(calculate "$first / $second" 2)" 'at most 0.8 (0.5)'

earlier_long_matches() { before long_matches; }
side_by_side long_matches earlier_long_matches
row 'one move, re-scored; earlier' "$(calculate "$first * 20" 1) ns; $(calculate "$second * 20" 1) ns" \
    "$(calculate "$first / $second" 2)" 'at most 0.6 (0.35)'

# In MB.
peak_of_play() {
    rm -rf .desc
    /usr/bin/time -f %M -o peak "$build/bin/desc" play "$plugins/pacer.so" track.grid \
        --set rules.max_steps=10000000 -o long.json >/dev/null
    calculate "$(<peak) / 1000" 1
}
earlier_peak_of_play() { before peak_of_play; }
side_by_side peak_of_play earlier_peak_of_play 1
row 'play -o, ten million moves; earlier' "$first MB; $second MB" \
    "$(calculate "$first / $second" 2)" 'at most 55 MB'
