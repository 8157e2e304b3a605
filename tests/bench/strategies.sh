#!/usr/bin/env bash
# Every bundled strategy on the reference grids, small and then large: its mean share of the reference's
# own bounds, its CPU time, and on how many grids another strategy beat it.
# Usage: strategies.sh BUILD_FOLDER [STRATEGY...]
set -euo pipefail
export LC_ALL=C

desc=$1/bin/desc
shift
reference=$(dirname "$0")/../data/reference
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Usage: measure SET STRATEGY...
measure() {
    local set=$1
    shift
    printf '%-20s %6s %9s %7s\n' "Strategy, on $set" Share CPU Beaten
    "$desc" run "$@" -g "$reference/$set" --strict -j1 --db "$scratch/results.db" --format csv 2>/dev/null |
        awk 'FNR == 1 { next }
             NR == FNR { idle[$1] = best[$1] = -10 * $2; bound[$1] = $6; next }
             { score[$1, $2] = $4; ms[$1] += $10; if ($4 > best[$2]) best[$2] = $4 }
             END {
                 for (s in ms) {
                     share = beaten = 0
                     for (g in bound) {
                         if (score[s, g] > idle[g]) share += (score[s, g] - idle[g]) / (bound[g] - idle[g])
                         beaten += score[s, g] < best[g]
                     }
                     printf "%-20s %6.3f %7.2f s %7d\n", s, share / length(bound), ms[s] / 1000, beaten
                 }
             }' FS='\t' "$reference/$set.tsv" FS=, - |
        sort -k2,2gr
}

mapfile -t bundled < <("$desc" list strategies --names)
measure suite "${bundled[@]}" "$@"
echo
measure wide "${bundled[@]}" "$@"
