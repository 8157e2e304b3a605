#include "arena/match/wall_clock.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "arena/base/clock.h"

/* A sample that is later than this, and not for want of a core, shows a pause of the arena. */
enum { MAX_INTERVAL_US = 5 * SAMPLE_PERIOD_US / 2 };

typedef struct proc_file {
    char text[8192];
} proc_file;

/* Empty if it cannot be read. */
static void read_proc(pid_t process, const char *name, proc_file *out) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", process, name);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t size = 0;
    if (file >= 0) {
        size = read(file, out->text, sizeof out->text - 1);
        close(file);
    }
    out->text[MAX(size, 0)] = '\0';
}

static const char *field(const proc_file *status, const char *label) {
    const char *line = strstr(status->text, label);
    return line ? line + strlen(label) : "";
}

/* The kernel adds a wait in the run queue to `queued_us` only when it is over. */
static process_sample read_times(pid_t process) {
    proc_file schedstat;
    read_proc(process, "schedstat", &schedstat);
    char *rest;
    int64_t cpu_ns = strtoll(schedstat.text, &rest, 10);
    return (process_sample){
        .process = process, .cpu_us = cpu_ns / 1000, .queued_us = strtoll(rest, NULL, 10) / 1000};
}

/* False unless it is a living child of `parent`. */
static bool sample_child(pid_t process, pid_t parent, process_sample *sample) {
    proc_file status;
    read_proc(process, "status", &status);
    char state = *field(&status, "\nState:\t");
    if (strtol(field(&status, "\nPPid:"), NULL, 10) != parent || state == 'Z' || state == 'X') {
        return false;
    }
    *sample = read_times(process);
    sample->state = state;
    sample->sleeps = strtoll(field(&status, "\nvoluntary_ctxt_switches:"), NULL, 10);
    return true;
}

/* Before the match process exists and after it has ended, it is the worker that we wait for. */
static process_sample take_sample(const wall_clock *clock, pid_t match) {
    process_sample now = {.state = 'S'};
    pid_t known = clock->last.process;
    if (!sample_child(known && known != clock->worker ? known : match, clock->worker, &now)) {
        sample_child(clock->worker, getpid(), &now);
    } else if (now.state == 'T' && clock->stops_count) {
        now.state = 'S';
    }
    now.arena_queued_us = read_times(gettid()).queued_us;
    now.at_us = clock_now_us();
    return now;
}

/* Stopped, in a debugger or waiting for the disk. */
static bool is_held_up(const process_sample *sample) {
    return sample->state != 'R' && sample->state != 'S';
}

static void count_interval(wall_clock *clock, const process_sample *now, bool pipe_may_fill) {
    const process_sample *last = &clock->last;
    int64_t elapsed = now->at_us - last->at_us;
    int64_t ran = now->cpu_us - last->cpu_us;
    int64_t slept = elapsed - ran - (now->queued_us - last->queued_us);
    int64_t arena_queued = now->arena_queued_us - last->arena_queued_us;
    bool no_new_sleep = now->sleeps == last->sleeps;
    bool slept_throughout = no_new_sleep && ran == 0 && !pipe_may_fill;
    if (is_held_up(last) || is_held_up(now) || (last->state == 'R' && no_new_sleep)) {
        slept = 0;
    } else if (!slept_throughout &&
               now->at_us - clock->polled_us - arena_queued > MAX_INTERVAL_US) {
        clock->unwatched_us += MAX(slept, 0);
        slept = 0;
    } else if (pipe_may_fill && slept > 0) {
        slept = MAX(slept - arena_queued, 0);
    }
    clock->counted_us += ran + slept;
}

wall_clock wall_clock_start(pid_t worker, bool stops_count) {
    int64_t now = clock_now_us();
    return (wall_clock){worker, stops_count, .started_us = now, .polled_us = now,
                        .last.at_us = now};
}

void wall_clock_update(wall_clock *clock, pid_t match, size_t printed) {
    if (clock_now_us() - clock->polled_us < SAMPLE_PERIOD_US) {
        return;
    }
    process_sample now = take_sample(clock, match);
    if (now.process != clock->last.process || !clock->last.state) {
        /* A new match process has counted from zero; of the worker's past nothing is known. */
        process_sample born = {now.process, 'R', .at_us = clock->last.at_us,
                               .arena_queued_us = now.arena_queued_us};
        clock->last = now.process == clock->worker ? now : born;
    }
    bool still_queued = now.state == 'R' && now.cpu_us == clock->last.cpu_us && now.cpu_us > 0;
    if (!still_queued) {
        count_interval(clock, &now, printed - clock->printed >= PIPE_BUF);
        clock->last = now;
        clock->printed = printed;
    }
    clock->polled_us = now.at_us;
}

int64_t wall_clock_at_most_us(const wall_clock *clock) {
    int64_t since = clock_now_us() - clock->polled_us;
    return clock->counted_us + clock->unwatched_us + (since > MAX_INTERVAL_US ? since : 0);
}

int64_t wall_clock_held_up_us(const wall_clock *clock) {
    return clock->last.at_us - clock->started_us - clock->counted_us;
}
