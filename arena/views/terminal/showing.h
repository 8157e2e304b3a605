/* What is to be shown: a match, and the matches that go with it. */
#pragma once

#include "arena/match/replay.h"

/* The other matches of a tournament, for the player's keys to step through. */
typedef struct playlist {
    size_t strategy_count, grid_count;
    size_t strategy, grid; /* of the match shown first */
    /* Fills `match`, which the player then frees. It may fail: a shard lacks most matches. */
    bool (*load)(void *context, size_t strategy, size_t grid, replay *match, desc_error *error);
    void *context;
} playlist;

typedef struct showing {
    const replay *match;
    const replay *rival;    /* NULL, or a match on the same grid to show beside it */
    const playlist *others; /* or NULL */
    replay *taken_over; /* zeroed; set to the moves so far if the viewer asks to play on by hand */
} showing;
