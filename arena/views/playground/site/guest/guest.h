/* The guest is what a match process is to the arena: the game loop, linked with a strategy or with
 * the Python host, and run in a Web Worker. assets/guest.js is the other half. */
#pragma once

#include "arena/match/protocol/sheet.h"

#define FOR_WORKER __attribute__((visibility("default")))

/* ---- The worker gives these ---- */

/* Since the match began. A browser has no clock for CPU time. */
FOR_WORKER double worker_elapsed_us(void);
/* Sends a part of the sheet to the page. */
FOR_WORKER void worker_send(const void *part, size_t size);
/* Ends the match, with one of the causes in engine/referee.c. */
FOR_WORKER _Noreturn void worker_end(const char *cause);

/* ---- guest.c ---- */

/* NULL until guest_begin. */
extern match_sheet *guest_sheet;

/* Returns zeros, into which the worker writes the order, and after it any Python sources. */
FOR_WORKER void *guest_begin(size_t size);
/* `is_traced` has each move sent as it is made, so that none is lost if the worker is ended. */
FOR_WORKER void guest_play(const char *sources, size_t size, bool is_traced);
/* The moves that have been made. */
FOR_WORKER int32_t guest_steps(void);

/* ---- For each kind of language: compiled.c, and python.c ---- */

/* What dlsym would find. */
const void *guest_plugin(void);
/* NULL, with the rejection in the log. */
const desc_strategy *guest_load(const char *sources, size_t size);
