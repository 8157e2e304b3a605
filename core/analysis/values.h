/* What is known of each position of a played game. Position N is the one after N moves. */
#pragma once

#include "core/game/outcome.h"
#include "core/planner/saved_game.h"

/* The game to analyse. All is borrowed, and the moves are legal. */
typedef struct desc_played {
    const desc_grid *grid;
    const desc_rule_set *rules;
    const char *moves;
    desc_outcome outcome;
} desc_played;

typedef struct desc_valuation {
    /* The best game found that leaves the played one here, or stops here. */
    desc_saved_game line;
    int64_t source;     /* the last position whose line gives this one its value */
    int64_t bound;      /* no game through it scores more */
    int64_t adapted_to; /* the position from which its line was last tried, or 0 */
    int32_t spam;       /* that is left */
    int32_t searches;   /* that have started from it */
    bool is_valued;     /* a long game has its lines adapted only to some positions */
} desc_valuation;

typedef struct desc_values {
    desc_played played;
    int64_t moves, score; /* of that game; a fault may have lowered the score */
    desc_valuation *at;   /* from 0 to `moves` */
    desc_game *game;      /* for desc_values_seek */
} desc_values;

/* Starts from the games that stop. False if memory runs out; free `values` either way. */
bool desc_values_init(desc_values *values, desc_played played);
void desc_values_free(desc_values *values);

/* Brings a game to a position. Its first `shared` moves, or all that it has, must be the played
 * ones. False if memory runs out. */
bool desc_values_seek(const desc_values *values, desc_game *game, int64_t shared, int64_t position);

/* Takes over a line from any position, and keeps it where it leaves the played game if it raises
 * the value there. */
void desc_values_offer(desc_values *values, desc_saved_game line);

/* Works out every `source` and `bound` anew, after lines were offered or bounds lowered. */
void desc_values_settle(desc_values *values);

/* Takes over `other`, which has the same origin, and frees the worse of the two. */
void desc_keep_better(desc_saved_game *line, desc_saved_game other);

static inline const desc_saved_game *desc_best_line(const desc_values *values, int64_t position) {
    return &values->at[values->at[position].source].line;
}

/* The position after the last is the game's result. */
static inline int64_t desc_value_of(const desc_values *values, int64_t position) {
    return position > values->moves ? values->score : desc_best_line(values, position)->score;
}

static inline bool desc_is_proved(const desc_values *values, int64_t position) {
    return position > values->moves ||
           desc_value_of(values, position) == values->at[position].bound;
}

static inline int64_t desc_next_valued(const desc_values *values, int64_t position) {
    do {
        position++;
    } while (position < values->moves && !values->at[position].is_valued);
    return position;
}
