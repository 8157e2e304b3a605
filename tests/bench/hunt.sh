#!/usr/bin/env bash
# For each bug of tests/plugins/student.c: how rare it is on generated grids, and what a hunt makes of it.
# Usage: hunt.sh BUILD_FOLDER [SEEDS]
set -euo pipefail
build=$(realpath "$1")
seeds=${2:-5}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

desc() {
    "$build/bin/desc" "$@" --set limits.cpu=2s --format csv
}

for size in 6x6 10x10 20x20 40x40; do
    "$build/bin/desc" gen mixed --size $size --count 100 -o "random/$size" >/dev/null 2>&1
done

printf '%-20s %-18s %-10s %s\n' 'Bug' 'Of 400 (must: 8)' 'Found' 'Cells, by seed'
bit=1
for bug in full-queue edge-off-by-one loop-when-cut-off fixed-grid short-path no-free-cell null-target \
    into-body null-at-dead-end long-body; do
    student=$build/tests/plugins/student.so:bugs=$bit
    shows=$(desc run "$student" -g random/* --moves 2>/dev/null | grep -cE ',(illegal|crash|timeout),' || true)
    cells=()
    for ((seed = 1; seed <= seeds; seed++)); do
        rm -rf found
        grid=$(desc hunt "$student" --seed $seed -o found | awk -F, 'NR == 2 && $1 != "loss" { print $2 }' || true)
        [ -z "$grid" ] || cells+=("$(grep -v '^;' "$grid" | tr -d '\n' | wc -c)")
    done
    printf '%-20s %-18s %-10s %s\n' $bug "$shows" "${#cells[@]} of $seeds" "${cells[*]}"
    bit=$((bit * 2))
done
