/* A match's analysis, on standard output. */
#pragma once

#include "arena/match/replay.h"
#include "arena/views/text/table.h"

/* For people, the largest mistakes, or with `all` every one. For programs, every one, in the order
 * of the game. */
void mistakes_print(const replay *match, output_format format, bool all);
