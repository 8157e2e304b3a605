/* The optimiser's objective: an entrant's matches, with the values that it is given.
 *
 * A fault scores no more than not moving, less all that a game could gain, whatever on_fault
 * says. */
#pragma once

#include "arena/contest/contest.h"
#include "arena/contest/tune/race.h"
#include "arena/contest/tune/ranges.h"

typedef struct trial_faults {
    int64_t count;
    desc_outcome outcome; /* of the first */
    point values;         /* of the first */
    grid_set grid;        /* of the first: a copy, for the caller to free */
    int64_t repeat;
} trial_faults;

typedef struct trials {
    contest *games; /* its one entrant plays */
    const ranges *tuned;
    grid_set training; /* borrowed; empty if every round draws a grid */
    batch_mode mode;
    int64_t max_matches;
    int64_t deadline_us; /* by clock_now_us, or 0 */
    desc_error *error;

    objective goal; /* set by trials_start */
    bool failed;    /* `error` says why */
    trial_faults faults;
    int64_t next_round;
    progress bar;
    double us_per_match; /* lately, with all cores at work */
} trials;

/* With a deadline it plays one match, to learn how many there is time for. */
void trials_start(trials *self);

/* The entrant's parameters, with the tuned ones at `values`. */
point trials_params(const entrant *player, const ranges *tuned, const point *values);
