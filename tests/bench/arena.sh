#!/usr/bin/env bash
# The arena's speed, as ratios of things measured side by side. Confinement is on and every timed run
# writes a new results database. Usage: arena.sh BUILD_FOLDER
# shellcheck disable=SC2317 # side_by_side calls functions by name
# shellcheck source=tests/bench/common.sh
. "$(dirname "$0")/common.sh"

empty_matches() { seconds tournament "$plugins/quitter.so" -g small.grid --repeats 3000 -j2; }
shell_loop() { seq 3000 | seconds xargs -n1 -P2 "$build/tests/bench/empty"; }
side_by_side empty_matches shell_loop
row '3,000 empty matches; xargs -P2' "$(calculate "$first" 3) s; $(calculate "$second" 3) s" \
    "$(calculate "$second / $first" 2)" 'at least 1.3 (2.5)'

one_at_a_time() { seconds tournament "$plugins/quitter.so" -g small.grid --repeats 5000 -j1; }
bare_matches() { seconds "$build/tests/bench/bare_match" "$plugins/quitter.so" 5000; }
side_by_side one_at_a_time bare_matches
row '5,000 at -j1; bare fork and dlopen' "$(calculate "$first" 3) s; $(calculate "$second" 3) s" \
    "$(calculate "$first / $second" 2)" 'at most 1.3 (1.15)'

in_batches() { seconds "$build/tests/batches" "$plugins/quitter.so" small.grid "$1"; }
in_many_batches() { in_batches 300; }
in_one_batch() { in_batches 1; }
side_by_side in_many_batches in_one_batch
row '3,000 in 300 batches; in one' "$(calculate "$first" 3) s; $(calculate "$second" 3) s" \
    "$(calculate "$first / $second" 2)" 'at most 1.5'

pipe_trip() { "$build/tests/bench/pipe_trip"; }
side_by_side long_matches pipe_trip
row 'one move, re-scored; pipe round trip' "$(calculate "$first * 20" 1) ns; $second ns" \
    "$(calculate "$second / ($first * 20)" 0)" 'at least 150 (25 ns)'

on_two_cores() { seconds tournament bfs --repeats 250 -j2; }
on_one_core() { seconds tournament bfs --repeats 250 -j1; }
side_by_side on_two_cores on_one_core
row 'bfs on the suite x 250, -j2; -j1' "$(calculate "$first" 2) s; $(calculate "$second" 2) s" \
    "$(calculate "$second / $first" 2)" 'at least 1.7 (1.95)'

many() {
    seconds /usr/bin/time -f %M -o "peak-$1" "$build/bin/desc" run "$plugins/quitter.so" -g small.grid \
        --repeats "$1" -j2
}
very_many() { many 200000; }
many_fewer() { many 20000; }
side_by_side very_many many_fewer 3
row '200,000 matches; 20,000' "$(calculate "$first" 1) s; $(calculate "$second" 2) s" \
    "$(calculate "$first / $second" 1)" 'at most 11'
row '  their peak memory' \
    "$(calculate "$(<peak-200000) / 1024" 1) MB; $(calculate "$(<peak-20000) / 1024" 1) MB" \
    "$(calculate "$(<peak-200000) / $(<peak-20000)" 1)" 'under 100 MB'

desc gen mixed --count 1000 -o fresh >/dev/null 2>&1
first_run() { seconds tournament bfs -g fresh -j2; }
later_run() {
    rm -rf .desc
    tournament "$plugins/quitter.so" -g fresh >/dev/null
    mv .desc/results.db known.db
    seconds tournament bfs -g fresh -j2 --db known.db
}
side_by_side first_run later_run
row 'bfs on 1,000 new grids; on known ones' "$(calculate "$first" 2) s; $(calculate "$second" 2) s" \
    "$(calculate "$first / $second" 2)" 'at most 2.5 (1.5)'

# The CPU time of each move, less that of an empty match on the same grids.
nanoseconds_per_move() {
    rm -rf .desc
    tournament bfs "$plugins/quitter.so" -g "$1" -j1 --format csv 2>/dev/null |
        awk -F, 'NR > 1 { ms += $1 == "bfs" ? $10 : -$10; steps += $7 }
                 END { printf "%.0f", ms * 1e6 / steps }'
}
desc gen scatter --size 400x400 --spam-density 0.1 --count 10 -o large >/dev/null 2>&1
desc gen scatter --size 40x40 --spam-density 0.1 --count 100 -o usual >/dev/null 2>&1
on_large_grids() { nanoseconds_per_move large; }
on_usual_grids() { nanoseconds_per_move usual; }
side_by_side on_large_grids on_usual_grids
row 'a move of bfs, 400x400; 40x40' "$first ns; $second ns" "$(calculate "$first / $second" 2)" \
    'at most 3'

# Each is compiled, played, marked and given feedback. They differ, so that nothing is reused.
desc gen mixed --count 100 --size 20x20 -o secret >/dev/null 2>&1
desc new starter >/dev/null 2>&1
for size in 50 500; do
    mkdir "class-$size"
    for ((id = 0; id < size; id++)); do
        { cat starter.c && echo "const int student = $id;"; } >"class-$size/student${id}_${id}_${id}_mine.c"
    done
    zip -qr "class-$size.zip" "class-$size"
done
marked() {
    rm -rf cache feedback
    XDG_CACHE_HOME=$PWD/cache /usr/bin/time -f %M -o "peak-$1" "$build/bin/desc" run "class-$1.zip" bfs \
        -g secret -j2 --set submissions.layout=canvas --set 'grading.scale=idle 0, bfs 60'
    desc grade 1 --feedback feedback 2>/dev/null
}
large_class() { seconds marked 500; }
small_class() { seconds marked 50; }
side_by_side large_class small_class 1
row '500 submissions on 100 grids; 50' "$(calculate "$first" 1) s; $(calculate "$second" 1) s" \
    "$(calculate "$first / $second" 1)" 'at most 11'
row '  their peak memory' "$(calculate "$(<peak-500) / 1024" 1) MB; $(calculate "$(<peak-50) / 1024" 1) MB" \
    "$(calculate "$(<peak-500) / $(<peak-50)" 1)" 'at most 10'
