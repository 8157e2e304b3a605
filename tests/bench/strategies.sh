#!/usr/bin/env bash
# Every bundled strategy on the reference suite: its mean share of the reference's own bounds, and its
# CPU time. Usage: strategies.sh BUILD_FOLDER [STRATEGY...]
set -euo pipefail
export LC_ALL=C

desc=$1/bin/desc
shift
reference=$(dirname "$0")/../data/reference
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

mapfile -t bundled < <("$desc" list strategies --names)
printf '%-20s %6s %9s\n' Strategy Share CPU
"$desc" run "${bundled[@]}" "$@" -g "$reference/suite" --strict -j1 --set limits.cpu=60s \
    --db "$scratch/results.db" --format csv 2>/dev/null |
    awk 'FNR == 1 { next }
         NR == FNR { idle[$1] = -10 * $2; bound[$1] = $6; next }
         { share[$1] += ($4 - idle[$2]) / (bound[$2] - idle[$2]); ms[$1] += $10; grids[$1]++ }
         END { for (s in share) printf "%-20s %6.3f %7.2f s\n", s, share[s] / grids[s], ms[s] / 1000 }' \
        FS='\t' "$reference/suite.tsv" FS=, - |
    sort -k2,2gr
