/* The arena's end of one worker of each kind (see arena/match/protocol/messages.h), which starts
 * when first needed. A link belongs to the thread that opened it: its workers die with that thread.
 */
#pragma once

#include <sched.h>
#include <stdatomic.h>

#include "arena/match/capture.h"
#include "arena/match/plugin_file.h"
#include "arena/match/protocol/sheet.h"
#include "arena/match/sandbox/sandbox.h"

typedef struct worker_link worker_link;

/* `box` is borrowed. Waiting for a worker fails once `*cancel` is set (it may be NULL), or after an
 * interrupt. */
worker_link *link_open(const sandbox *box, const atomic_bool *cancel, desc_error *error);

/* Kills the workers and any match. NULL is allowed. */
void link_close(worker_link *link);
/* Keeps the calling thread, the workers and their matches on these cores. */
void link_set_cores(const worker_link *link, const cpu_set_t *cores);

/* A sheet of `size` zeros, with nothing left of the last match. NULL on failure. */
match_sheet *link_blank_sheet(worker_link *link, size_t size, desc_error *error);
/* How much of its start a match filled, as the next one is likely to. */
void link_note_sheet_used(worker_link *link, size_t size);

/* Has a process run on that sheet, and waits until it is dead. Returns what it printed, which the
 * caller must take before the next run; NULL on failure. */
capture *link_run(worker_link *link, const plugin_image *plugin, const worker_order *order,
                  worker_report *report, desc_error *error);
