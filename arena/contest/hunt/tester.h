/* Playing a hunt's grids. No match is stored, and one that takes far longer than others of its size
 * is cut off, so that an endless loop does not cost the whole CPU limit each time. */
#pragma once

#include "arena/contest/contest.h"
#include "arena/match/result.h"

/* A grid, and what came of it. */
typedef struct example {
    desc_grid grid;
    double least_loss; /* the rival plays only if it could show this much; INFINITY for never */

    match_result result;
    /* The loss in share, or 0. The gain that is possible counts as one spam more than it is, or the
     * largest loss would be a single step on a grid where next to nothing can be gained. */
    double loss;
    /* Set where there is a loss. */
    int64_t rival_score, idle, bound;
    bool is_shut_in; /* at the end no head had a path to spam, and the rival got more of it */

    bool is_cut_off; /* its timeout is presumed */
} example;

/* Takes over the grid. */
example example_of(desc_grid grid, double least_loss);
example example_copy(const example *original);
/* Safe on a zeroed example. */
void example_free(example *each);

/* By cells, then by walls and spam, and then by the moves played. */
bool example_is_simpler(const example *one, const example *other);

enum { SIZE_CLASSES = 24 };

/* How long an entrant's matches have taken. */
typedef struct pace {
    int64_t slowest_us[SIZE_CLASSES]; /* of those that ended, by the logarithm of the cells */
    int timeouts;                     /* at the real limit */
    bool is_quick;                    /* its latest matches were */
} pace;

typedef struct tester {
    contest *games; /* its entrants are the strategy and the rival */
    pace paces[2];
    progress bar;
    int64_t played, played_before_bar;
    int64_t deadline_us; /* by clock_now_us, or 0 */
} tester;

/* Past the deadline an example is not played, and shows nothing. */
bool tester_play(tester *self, example *examples, size_t count, desc_error *error);
/* The same, with nothing cut off and no deadline. */
bool tester_play_in_full(tester *self, example *examples, size_t count, desc_error *error);

/* Starts the progress bar anew, for at most that many matches. */
void tester_begin(tester *self, const char *unit, int64_t matches);
bool tester_is_late(const tester *self);
