#!/bin/sh
# Usage: play.sh DESC FOLDER, where FOLDER holds the built examples.
set -eu
desc=$(realpath "$1")
examples=$(realpath "$2")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# Head B has spam 2 steps to the south. That draws head A back, to 4 steps from the other spam.
printf '....*\n.####\n*####\n' >corner.grid

expect_moves() {
    "$desc" play "$examples/$1" corner.grid --format json >match.json
    if ! grep -q "\"moves\": *\"$2\"" match.json; then
        echo "$1 should have played $2:" >&2
        cat match.json >&2
        exit 1
    fi
}

expect_moves nearest.so ssEEEE
expect_moves lookout.so ssEEEE
expect_moves lookout.so:range=2 ss
"$desc" run "$examples/nearest.so" "$examples/lookout.so" --strict
