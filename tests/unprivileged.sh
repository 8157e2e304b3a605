#!/usr/bin/env bash
# Runs the built test suites as a user without privileges, in a copy of the checkout.
# Usage: unprivileged.sh BUILD_FOLDER
set -euo pipefail

if [[ $EUID != 0 ]]; then
    exec "$1/tests/desc-tests"
fi
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
mkdir "$copy/home" "$copy/desc" "$copy/desc/build"
cp -a Makefile README.md .make core strategies arena configs grids docs "$copy/desc"
tar -c --exclude=node_modules tests | tar -x -C "$copy/desc"
cp -a "$1"/{bin,include,lib,obj,settings,share,tests} "$copy/desc/build"
chown -R nobody "$copy"
cd "$copy/desc"
setpriv --reuid nobody --regid "$(id -g nobody)" --clear-groups \
    env -i HOME="$copy/home" PATH=/usr/local/bin:/usr/bin:/bin build/tests/desc-tests
