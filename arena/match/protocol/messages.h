/* How the arena has a match played.
 *
 *     desc (a thread for each core)        trusted: writes the sheet, drains the output, referees
 *       | order            ^ report
 *       v                  |
 *     desc-worker                          trusted: small, so that forking it is cheap
 *       | fork             ^ wait4
 *       v                  |
 *     match process                        confines itself, loads the plugin, logs on the sheet
 *
 * The grid, the moves and the output go round the worker, by the sheet and a pipe. So its memory,
 * which every match process inherits, holds nothing of any match. */
#pragma once

#include <linux/filter.h>
#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "arena/match/protocol/worker_kind.h"

/* The worker's descriptors. 0 is /dev/null, and 1 and 2 are the output pipe. */
enum { CONTROL_FD = 3, SHEET_FD, LANDLOCK_FD, PLUGIN_FD };

/* Sent to a worker, this has it kill its match process. Any other process ignores it. */
enum { END_MATCH_SIGNAL = SIGURG };

/* The output pipe sends this to the busy worker's process group whenever it is written to. So the
 * match process learns that a move has printed, by whatever means, without looking after each one.
 * By default it is ignored. */
enum { OUTPUT_SIGNAL = SIGWINCH };

/* After such a move the match process writes this to the pipe, where it ends that step's output. */
typedef struct output_separator {
    char magic[8];
    uint32_t step;
} output_separator;

#define OUTPUT_SEPARATOR "\xFE\x1Fstep\xFF"

enum { FILTER_MAX_LENGTH = 256 };

/* In a filter, this stands for the id of the process that installs it. */
enum { FILTER_OWN_PID = 0x7FEDCBA9 };

typedef struct call_filter {
    uint16_t length; /* 0: there is none */
    struct sock_filter code[FILTER_MAX_LENGTH];
} call_filter;

/* The first message. The worker answers it with an empty report. */
typedef struct worker_setup {
    worker_kind kind;        /* unless native, its argument is the path of the host plugin */
    bool landlock;           /* LANDLOCK_FD is a rule set to enforce */
    bool sanitized;          /* the sanitizers need all the address space, and report crashes */
    call_filter inherited;   /* the worker's own */
    call_filter self_stop;   /* also the worker's: SIGSYS for a process that would stop itself */
    call_filter before_load; /* added by a match process before dlopen */
    call_filter after_load;  /* added once the plugin is loaded */
} worker_setup;

/* One for each match. A descriptor comes with it when the plugin changes. */
typedef struct worker_order {
    size_t sheet_size;
    int64_t cpu_us;
    int64_t wall_us;      /* which the arena enforces */
    int64_t memory_bytes; /* the plugin's, and the host's own buffers */
    size_t plugin_size;
    bool executable_stack;
} worker_order;

typedef struct worker_report {
    int failure;          /* an errno if it is the sandbox that failed, not the plugin */
    char failed_step[32]; /* what could not be done */
    int status;           /* as from wait */
    int64_t cpu_us, wall_us, peak_bytes;
    uint32_t low_limits; /* bit RLIMIT_x: that hard limit was below what the match should have */
    /* The arena adds these. */
    int64_t held_up_us;   /* waiting for a core, or stopped */
    bool over_wall;       /* it was ended at the wall limit */
    bool maybe_over_wall; /* it was not, but might have been had the arena not been stopped */
} worker_report;

enum { MATCH_STACK_BYTES = 8 << 20 };
