/* A match process that crashes or exits leaves a clue in its log, since the kernel reports a null
 * pointer, a full stack and a refused allocation as the same signal. Clues only choose words. */
#pragma once

#include "arena/match/protocol/sheet.h"

/* Called once, near the top of the worker's stack; its children inherit the handlers. */
void last_words_prepare(void);

/* Called in the match process. */
void last_words_go_to(match_log *log);
