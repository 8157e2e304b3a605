/* The time that counts against a match's wall limit: what its process spent running or asleep, and
 * not what it spent waiting for a core, stopped from outside, or blocked on its output pipe.
 *
 * The arena samples the process in /proc while it waits for the report. A match that ends within
 * the first period is never sampled. Without /proc, all time counts.
 *
 * A match that may have overslept while the arena itself was stopped is played once more. A
 * plugin that sends itself a stop signal sleeps instead; without seccomp the two cannot be told
 * apart, so a stop of the match process alone then counts. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

enum { SAMPLE_PERIOD_US = 20000 };

typedef struct process_sample {
    pid_t process;
    char state;     /* as ps shows it */
    int64_t sleeps; /* voluntary context switches */
    int64_t cpu_us, queued_us;
    int64_t at_us, arena_queued_us;
} process_sample;

typedef struct wall_clock {
    pid_t worker;
    bool stops_count; /* no filter keeps a plugin from stopping itself */
    size_t printed;   /* by the last sample */
    int64_t started_us;
    int64_t polled_us; /* when the last sample was taken, even one that was passed over */
    process_sample last;
    int64_t counted_us;
    int64_t unwatched_us; /* while the arena itself was stopped */
} wall_clock;

wall_clock wall_clock_start(pid_t worker, bool stops_count);

/* Takes a sample if one is due. `match` is untrusted, and 0 until the process exists. `printed` is
 * how many bytes of its output have been read. */
void wall_clock_update(wall_clock *clock, pid_t match, size_t printed);

/* The most that could count by now, if the plugin slept whenever the arena was not watching. */
int64_t wall_clock_at_most_us(const wall_clock *clock);

/* The time that was sampled and did not count. */
int64_t wall_clock_held_up_us(const wall_clock *clock);
