/* A match process that crashes or exits leaves a clue in its log, since the kernel reports a null
 * pointer, a full stack and a refused allocation as the same signal. Clues only choose words. */
#pragma once

#include "arena/match/protocol/sheet.h"

/* Called once, near the top of the worker's stack; its children inherit the handlers. */
void last_words_prepare(void);

/* Called in the match process. */
void last_words_go_to(match_log *log, bool confined);

/* Notes REFUSED_FILE or REFUSED_THREAD, unless there is no sandbox to have refused it. */
void last_words_refused(uint32_t what);
void last_words_assertion(const char *test, const char *file, unsigned line);
/* Notes where abort or exit was called. */
void last_words_given_up_at(const void *return_address);
void last_words_read_clock(void);

/* Takes the stack that a host plugin writes, in pieces, from a signal handler. The innermost of the
 * entrant's own lines becomes the log's `last_place`. */
void last_words_stack(const char *text, size_t size);
