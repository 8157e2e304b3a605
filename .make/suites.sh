#!/bin/sh
# Fails unless each test is in the suite that its file is named for, and no two files share a name;
# and unless the folders of tests/arena mirror those of arena.
# Usage: suites.sh [TOP_FOLDER]
set -eu
cd "${1:-.}"

# shellcheck disable=SC2016 # an awk program
check='
function complain(text) {
    printf "%s:%d: %s\n", FILENAME, FNR, text
    failed = 1
}
FNR == 1 {
    own = FILENAME
    sub(/.*\//, "", own)
    if (own ~ /_test\.c$/ && own in first) {
        complain(first[own] " has the same name, and so the same suite")
    }
    first[own] = FILENAME
}
/^(Test|TestSuite)\(/ {
    split($0, parts, /[(,)]/)
    if (parts[2] "_test.c" != own) {
        complain("the suite " parts[2] " belongs in " parts[2] "_test.c")
    }
}
END {
    exit failed
}'
find tests -name '*.c' -exec awk "$check" {} + >&2

for folder in arena/*/; do
    [ ! -d "$folder" ] || [ -d "tests/$folder" ] || { echo "$folder has no tests/$folder" >&2; exit 1; }
done
for folder in tests/arena/*/ tests/arena/*/*/; do
    [ ! -d "$folder" ] || [ -d "${folder#tests/}" ] || { echo "$folder mirrors no folder" >&2; exit 1; }
done
