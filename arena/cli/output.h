/* The files that commands write. */
#ifndef ARENA_CLI_OUTPUT_H
#define ARENA_CLI_OUTPUT_H

#include "arena/match/replay.h"

bool replay_save(const char *path, const replay *match, desc_error *error);

#endif
