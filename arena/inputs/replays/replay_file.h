/* The JSON file that holds a replay.
 *
 * No move may follow the game's end, and a fault can be claimed only while the game is open.
 * Notes, marks, output and an analysis are only for the viewer, so any that do not fit are
 * passed over. */
#pragma once

#include <stdio.h>

#include "arena/match/replay.h"
#include "core/formats/text.h"

enum { REPLAY_VERSION = 1 };
#define REPLAY_MAX_FILE (120 * DESC_MIB)

typedef enum replay_verdict {
    REPLAY_VALID,
    REPLAY_WRONG,      /* well formed, but a move or a claim is false; `match` has the legal part */
    REPLAY_UNREADABLE, /* not a replay that this release reads */
} replay_verdict;

/* Reads and re-scores. Unless it is valid, `error` says why. Free `match` whatever the verdict. */
replay_verdict replay_parse(const desc_text *text, replay *match, desc_error *error);
replay_verdict replay_read(const char *path, replay *match, desc_error *error);

/* As JSON. */
void replay_write(FILE *out, const replay *match);
