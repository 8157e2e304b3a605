#!/bin/sh
# Fails, printing the reason, unless the Python that python.mk describes in the environment will do.
# Usage: python.sh module         for building the `desc` module
#        python.sh host OUTPUT    for embedding too; OUTPUT is a scratch file
set -eu

fail() {
    echo "$1"
    exit 1
}

compile() {
    # shellcheck disable=SC2086 # each may hold several words
    $CC ${CPPFLAGS:-} $PYTHON_FLAGS -x c - -x none "$@"
}

check_module() {
    version=$(printf '#include <Python.h>\nPY_MAJOR_VERSION PY_MINOR_VERSION\n' |
        compile -E -P -DPy_PYTHON_H -include patchlevel.h 2>/dev/null) ||
        fail "there are no headers for '$PYTHON'; 'make deps' installs python3-dev"
    # shellcheck disable=SC2046
    set -- $(echo "$version" | tail -n 1)
    [ $(($1 * 100 + $2)) -ge 310 ] || fail "$PYTHON is Python $1.$2, and desc needs 3.10 or later"
    said=$(echo '#include <Python.h>' | compile -E -DPy_LIMITED_API=0x030A0000 2>&1 >/dev/null) ||
        fail "the headers of $PYTHON cannot be used: $(echo "$said" | grep -m 1 error)"
    "$PYTHON" -I -S -c 'from ast import unparse' 2>/dev/null || fail "$PYTHON does not run"
}

# A Python that was built without --enable-shared usually fails here.
check_host() {
    # shellcheck disable=SC2086
    said=$(echo 'void Py_Initialize(void); void start(void) { Py_Initialize(); }' |
        compile -shared -fPIC -Wl,-z,defs $PYTHON_LIBS -o "$1" 2>&1) ||
        fail "$PYTHON cannot be embedded, which takes a shared libpython: $(echo "$said" | head -n 1)"
    rm -f "$1"
}

case $1 in
module) check_module ;;
host) check_host "$2" ;;
esac
