#!/bin/sh
# Usage: deps.sh install GROUP...   install what is missing, by apt
#        deps.sh check GROUP...     fail in one line if what compiling needs is missing or too old
#        deps.sh require GOAL GROUP...   fail if anything is missing, naming the goal to make
set -eu

# Group, Debian package, and the header or program that shows it to be there, however it came.
needs='
build   gcc              compiler
build   libc6-dev        stdio.h
build   libinih-dev      ini.h
build   libjansson-dev   jansson.h
build   libsqlite3-dev   sqlite3.h
build   libseccomp-dev   seccomp.h
build   libmd-dev        sha2.h
build   libunistring-dev unistr.h
build   libcsv-dev       csv.h
build   libyaml-dev      yaml.h
build   libncurses-dev   curses.h
build   zlib1g-dev       zlib.h
build   libminizip-dev   minizip/zip.h
build   libarchive-dev   archive.h
build   esbuild          esbuild
python  python3-dev      /usr/bin/python3-config
entrants python3-numpy   /usr/lib/python3/dist-packages/numpy
entrants diffutils       diff
entrants g++             c++
test    libcriterion-dev criterion/criterion.h
test    pkg-config       pkg-config
test    procps           pgrep
test    util-linux       setpriv
test    ccache           ccache
test    zip              zip
test    unzip            unzip
test    python3-pytest   /usr/lib/python3/dist-packages/pytest
test    tmux             tmux
ci      git              git
ci      clang            clang
ci      clang-format-19  clang-format-19
ci      clang-tidy-19    clang-tidy-19
ci      libclang-rt-dev  clang-runtime
ci      llvm             llvm-symbolizer
ci      shellcheck       shellcheck
ci      flake8           flake8
ci      mypy             mypy
ci      rustc            rustc
ci      chromium         chromium
ci      firefox-esr      firefox
ci      asciinema        asciinema
wasm    clang            clang
wasm    lld              wasm-ld
wasm    wasi-libc        /usr/lib/wasm32-wasi/libc.a
wasm    libclang-rt-dev-wasm32 wasm-runtime
wasm    esbuild          esbuild
site    nodejs           node
site    npm              npm
cluster slurmctld        slurmctld
cluster slurmd           slurmd
cluster slurm-client     sbatch
cluster munge            munged
cluster iproute2         ip
cluster parallel         parallel
bench   time             /usr/bin/time
bench   zip              zip
bench   pkg-config       pkg-config
bench   libigraph-dev    igraph/igraph.h
bench   python3-optuna   /usr/lib/python3/dist-packages/optuna
bench   python3-cmaes    /usr/lib/python3/dist-packages/cmaes
'
PATH=$PATH:/usr/sbin:/sbin

has_program() {
    command -v "$1" >/dev/null
}

has_headers() {
    # shellcheck disable=SC2086 # each may hold several words
    printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$@" |
        ${CC:-cc} ${CPPFLAGS:-} ${CFLAGS:-} -E - >/dev/null 2>&1
}

is_there() {
    # shellcheck disable=SC2086
    case $1 in
    compiler) ${CC:-cc} --version >/dev/null 2>&1 ;;
    esbuild) has_program "${ESBUILD:-esbuild}" ;;
    clang-runtime)
        echo 'int main(void) { return 0; }' | clang -fsanitize=address -x c - -o /dev/null 2>/dev/null
        ;;
    wasm-runtime) [ -e "$(clang --target=wasm32-wasi -print-libgcc-file-name 2>/dev/null)" ] ;;
    *.h) has_headers "$1" ;;
    /*) [ -e "$1" ] ;;
    *) has_program "$1" ;;
    esac
}

# Prints "PACKAGE SIGN" for each need of these groups.
needs_of() {
    echo "$needs" | while read -r group package sign; do
        case " $* " in *" $group "*) echo "$package $sign" ;; esac
    done
}

# Reads such lines, and prints the missing packages on one line.
missing() {
    while read -r package sign; do
        is_there "$sign" || echo "$package"
    done | sort -u | paste -s -d ' ' -
}

fail() {
    echo "$1" >&2
    exit 1
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

is_installed() {
    dpkg-query -W -f '${Status}' "$1" 2>/dev/null | grep -q 'ok installed'
}

# Debian starts a daemon as it installs it. The cluster test runs its own, so these are not wanted.
stop_new_daemons() {
    for package; do
        case $package in munge | slurmd | slurmctld)
            as_root invoke-rc.d "$package" stop >/dev/null 2>&1 || true
            as_root systemctl disable "$package" >/dev/null 2>&1 || true
            ;;
        esac
    done
}

install_by_apt() {
    # One unreachable source need not matter; if it does, installing will say so.
    as_root apt-get update -qq || true
    wanted=$*
    set --
    for package in $wanted; do
        # Older releases have no libclang-rt-dev: their clang brings its runtime along.
        if ! is_installed "$package" && apt-cache show "$package" >/dev/null 2>&1; then
            set -- "$@" "$package"
        fi
    done
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        -o DPkg::Lock::Timeout=120 "$@"
    stop_new_daemons "$@"
}

install_groups() {
    packages=$(needs_of "$@" | missing)
    [ -n "$packages" ] || return 0
    has_program apt-get || fail "Install your system's packages for these of Debian's: $packages"
    [ "$(id -u)" = 0 ] || has_program sudo || fail "There is no sudo. As root: apt-get install $packages"
    echo "Installing $packages" >&2
    # shellcheck disable=SC2086
    install_by_apt $packages >&2
    packages=$(needs_of "$@" | missing)
    [ -z "$packages" ] || fail "Still missing after apt-get: $packages"
}

check_word_size() {
    # shellcheck disable=SC2086
    size=$(echo __SIZEOF_POINTER__ | ${CC:-cc} ${CPPFLAGS:-} ${CFLAGS:-} -E -P - 2>/dev/null) || return 0
    case $size in
    *4) fail "desc needs a 64-bit system, and '${CC:-cc} ${CFLAGS:-}' builds 32-bit programs" ;;
    esac
}

check_sqlite_version() {
    least=$(sed -n 's/^#define MIN_SQLITE_VERSION //p' "${0%/*}/../arena/store/sqlite_library.h")
    # shellcheck disable=SC2086
    found=$(printf '#include <sqlite3.h>\nSQLITE_VERSION_NUMBER\n' |
        ${CC:-cc} ${CPPFLAGS:-} ${CFLAGS:-} -E -P - | grep . | tail -n 1)
    [ "$found" -ge "$least" ] ||
        fail "desc needs SQLite 3.$((least / 1000 % 1000)) or later, and this system has 3.$((found / 1000 % 1000))"
}

# This runs before every build, so all is first tried in one run of the compiler.
check_groups() {
    libraries=$(needs_of "$@" | grep '\.h$')
    # shellcheck disable=SC2046
    if ! has_headers $(echo "$libraries" | cut -d ' ' -f 2); then
        is_there compiler || fail "The C compiler '${CC:-cc}' is missing; 'make deps' installs gcc"
        packages=$(echo "$libraries" | missing)
        # When not even stdio.h is found, the flags may be at fault, and the compiler says so best.
        # shellcheck disable=SC2086
        ${CC:-cc} ${CPPFLAGS:-} ${CFLAGS:-} -E - </dev/null >/dev/null
        fail "Missing $packages; run 'make deps'"
    fi
    is_there esbuild || fail "Missing esbuild; run 'make deps'"
    check_sqlite_version
}

require_groups() {
    goal=$1
    shift
    packages=$(needs_of "$@" | missing)
    [ -z "$packages" ] || fail "Missing $packages; run 'make $goal'"
}

action=$1
shift
check_word_size
case $action in
install) install_groups "$@" ;;
check) check_groups "$@" ;;
require) require_groups "$@" ;;
*) fail "deps.sh: there is no action '$action'" ;;
esac
