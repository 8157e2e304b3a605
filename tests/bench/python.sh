#!/usr/bin/env bash
# The speed of Python entrants, with confinement on. Usage: python.sh BUILD_FOLDER PYTHON
# shellcheck disable=SC2317 # side_by_side calls functions by name
python=$2
bfs=$(realpath "$(dirname "$0")/../../strategies/examples/bfs.py")
# shellcheck source=tests/bench/common.sh
. "$(dirname "$0")/common.sh"

echo 'def move(view): return -1' >quitter.py
empty_matches() { seconds tournament quitter.py -g small.grid --repeats 1000 -j2; }
shell_loop() { seq 1000 | seconds xargs -n1 -P2 "$python" -c pass; }
side_by_side empty_matches shell_loop 3
row '1,000 empty Python matches; xargs -P2' "$(calculate "$first" 2) s; $(calculate "$second" 2) s" \
    "$(calculate "$second / $first" 1)" 'at least 3 (5)'

# East and back. The bot does still less: it is told nothing, and always answers the same.
echo 'def move(view): return 7 if view.steps % 2 else 1' >pacer.py
long_matches() {
    seconds tournament pacer.py -g track.grid --set rules.max_steps=1000000 --repeats 10 -j1
}
bot='import sys
for line in sys.stdin: print(end="E", flush=True)'
pipe_bot() { "$build/tests/bench/pipe_trip" "$python" -c "$bot"; }
side_by_side long_matches pipe_bot
row 'a Python move; a Python bot on a pipe' "$(calculate "$first * 100" 0) ns; $second ns" \
    "$(calculate "$second / ($first * 100)" 0)" 'at least 20 (50)'

# Keeps the scores in a file, and prints the CPU time of all matches in milliseconds.
play_suite() {
    rm -rf .desc
    tournament "$1" --repeats 10 -j1 --format json 2>/dev/null | "$python" -c '
import json, sys
matches = json.load(sys.stdin)["matches"]
print([match["score"] for match in matches], file=sys.stderr)
print(round(sum(match["cpu_ms"] for match in matches)))' 2>"$2"
}
in_python() { play_suite "$bfs" python.scores; }
in_c() { play_suite bfs c.scores; }
side_by_side in_python in_c
cmp python.scores c.scores
row 'CPU of bfs.py; of bfs, same scores' "$first ms; $second ms" "$(calculate "$first / $second" 1)" \
    'at most 10 (5)'
