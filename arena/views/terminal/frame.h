/* A match as plain text, for pipes and for what stays on the screen after the player. */
#pragma once

#include <stdio.h>

#include "arena/match/replay.h"

/* The position after `frame` moves, or the last if there are fewer: cells as a grid file draws
 * them, with A, B and o for the DESC, and then a labelled line for each fact. */
void frame_print(FILE *out, const replay *match, int64_t frame);

/* How the match ended, in a line, or two after a fault. */
void frame_print_summary(FILE *out, const replay *match);

/* Where two matches part, in a line. */
void frame_print_difference(FILE *out, const replay *one, const replay *other);
