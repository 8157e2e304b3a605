/* A match with all that is needed to show it. */
#pragma once

#include "arena/match/result.h"
#include "core/analysis/analysis.h"

enum { EFFECT_CRUNCH = 1, EFFECT_SWITCH = 2, EFFECT_SETS = 4 };

/* What each move did, noted while the match is scored. */
typedef struct step_record {
    uint8_t *steps; /* each is its move + DESC_MOVE_COUNT x its effects */
    int64_t first_score;
    int64_t gains[EFFECT_SETS]; /* what a step with those effects scored */
} step_record;

/* Owns all that it points to; no string is NULL. The moves are known to be legal, and the marks to
 * lie on the grid. Names, detail and notes are other people's text, and not yet safe to print. */
typedef struct replay {
    char *strategy, *grid_name;
    int64_t repeat;
    desc_grid grid;
    desc_rule_set rules;
    match_result result;
    step_record record;      /* zeroed until replay_rescore */
    desc_analysis *analysis; /* or NULL; see replay_analysis.h */
} replay;

/* Safe on a zeroed replay. */
void replay_free(replay *match);
void replay_drop_analysis(replay *match);

/* Plays `moves` on the match's grid, and sets the result's moves, outcome, score and counts from
 * those that are legal; any analysis is dropped. False if one is not, or if `claimed` (which may be
 * NULL) cannot be how they end. */
bool replay_rescore(replay *match, const char *moves, const desc_outcome *claimed,
                    desc_error *error);

/* For a match that the arena itself played out, such as the solver's: copies its arguments and
 * scores the moves. False if one is illegal. */
bool replay_of_moves(replay *match, const char *strategy, const char *grid_name,
                     const desc_grid *grid, const desc_rule_set *rules, const char *moves,
                     desc_error *error);
