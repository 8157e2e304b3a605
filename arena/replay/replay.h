/* A match with all that is needed to show it, and the file that holds one. */
#ifndef ARENA_REPLAY_REPLAY_H
#define ARENA_REPLAY_REPLAY_H

#include <stdio.h>

#include "arena/match/result.h"

enum { REPLAY_VERSION = 1 };
#define REPLAY_MAX_FILE (120 * DESC_MIB)

/* Owns all that it points to; no string is NULL. The moves are known to be legal, and the marks to
 * lie on the grid. Names, detail and notes are other people's text, and not yet safe to print. */
typedef struct replay {
    char *strategy, *grid_name;
    int64_t repeat;
    desc_grid grid;
    rule_set rules;
    match_result result;
} replay;

/* Safe on a zeroed replay. */
void replay_free(replay *match);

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

/* Plays `moves` on the match's grid, and sets the result's moves, outcome, score and counts from
 * those that are legal. False if one is not, or if `claimed` (which may be NULL) cannot be how they
 * end. */
bool replay_rescore(replay *match, const char *moves, const outcome *claimed, desc_error *error);

/* For a match that the arena itself played out, such as the solver's: copies its arguments and
 * scores the moves. False if one is illegal. */
bool replay_of_moves(replay *match, const char *strategy, const char *grid_name,
                     const desc_grid *grid, const rule_set *rules, const char *moves,
                     desc_error *error);

/* Writes a file whole or not at all: a web page if `path` ends in .html, otherwise JSON. */
bool replay_save(const char *path, const replay *match, desc_error *error);

#endif
