#!/usr/bin/env bash
# Gradescope runs this once, as root, to build an autograder's image. See docs/contest.md.
# Beside it lie run_autograder, desc-VERSION.tar.gz, graded.ini and a folder secret/ of grids.
set -euo pipefail
root=${AUTOGRADER:-/autograder}
cd "$root/source"

if ! command -v make >/dev/null; then
    apt-get update -qq
    apt-get install -y -qq make
fi
tar -xzf desc-*.tar.gz
make -C desc-*/ -j"$(nproc)" deps-run install PREFIX="$root/desc"

# Plays the strategies of the scale, so that a submission has only its own matches to wait for, and
# so that a scale that does not fit the grids is found now.
"$root/desc/bin/desc" run bfs planner -c graded.ini -g secret --db "$root/scale.db"
"$root/desc/bin/desc" grade -c graded.ini --db "$root/scale.db"
