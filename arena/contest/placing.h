/* A game that was played by hand, among those of the bundled strategies. */
#pragma once

#include "arena/contest/contest.h"
#include "arena/match/replay.h"

typedef struct placed_score {
    const char *name; /* borrowed from the contest or the replay */
    int64_t score, rank;
    bool is_own;
} placed_score;

typedef struct placing {
    placed_score *scores; /* best first; the caller's to free */
    size_t count;
    bool has_bound;
    int64_t idle, bound;
} placing;

/* Plays them on the match's grid and under its rules. `games` has no grids or entrants yet. */
bool placing_find(contest *games, const replay *match, placing *found, desc_error *error);
