#!/usr/bin/env bash
# Installs the module by pip in new environments, and runs this folder's cases in each.
# Usage: installed.sh BUILD_FOLDER PYTHON_WITH_GYMNASIUM OTHER_PYTHON
set -euo pipefail
build=$1
cd "$(dirname "$0")"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export PATH=$build/bin:$PATH
unset PYTHONPATH MAKEFLAGS

# Takes a Python, what to install, and the cases.
try() {
    echo "$("$1" --version): $2"
    "$1" -m venv --clear --system-site-packages --without-pip "$scratch/env"
    "$scratch/env/bin/python" -m pip install --quiet --no-index "$2"
    "$scratch/env/bin/python" -B -m unittest --buffer "${@:3}"
}

wheel=$(echo "$build"/desc-*.whl)
try "$2" "$wheel" ./*_test.py
try "$3" "$wheel" {files,game,picture,play}_test.py

# A repository of the files as they stand, committed or not.
git init --quiet "$scratch/repository"
git -C "$scratch/repository" --work-tree "$PWD/../.." add --all
git -C "$scratch/repository" -c user.name=test -c user.email=test@example.invalid commit --quiet -m test
try "$3" "git+file://$scratch/repository#subdirectory=strategies/python" play_test.py
