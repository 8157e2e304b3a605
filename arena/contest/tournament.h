/* Entrants, grids and settings brought together, and played into the database. `run`, `compare`,
 * `play`, `replay` and `check` all go through these steps, in this order. */
#ifndef ARENA_CONTEST_TOURNAMENT_H
#define ARENA_CONTEST_TOURNAMENT_H

#include "arena/cli/config_flags.h"
#include "arena/match/order.h"
#include "arena/store/record.h"

enum { MAX_MATCHES = 10000000, EVERY_REPEAT = -1 };

extern const flag db_flag, fresh_flag, repeat_flag;

/* The value of --db, or its default. */
const char *flag_database(const arguments *given);

typedef struct tournament {
    const char *command;
    config config;
    int jobs;
    const char *db_path;
    bool fresh;          /* reuse nothing */
    shard shard;         /* the part to play */
    int64_t only_repeat; /* or EVERY_REPEAT */
    build_kind build;
    bool folders_hold_many, database_knows; /* see roster_search */

    grid_set grids;
    roster entrants;
    bool has_box;
    sandbox box;
    store *db;   /* NULL until it is needed */
    int64_t run; /* once played */
} tournament;

/* Reads the flags and the configuration. Free `games` even after a failure. */
bool tournament_begin(tournament *games, const arguments *given, desc_error *error);
void tournament_free(tournament *games);

/* Does nothing if it is open already. */
bool tournament_open_store(tournament *games, desc_error *error);

/* Finds, builds and vets the entrants, in the place of any earlier ones. Without names they are the
 * configuration's. */
bool tournament_enter(tournament *games, char *const *names, int count, desc_error *error);

/* Fails with the reason if any entrant was rejected. */
bool tournament_require_all(const tournament *games, desc_error *error);

/* Records a run, and plays those of its matches that cannot be reused. */
bool tournament_play(tournament *games, desc_error *error);

match_order tournament_order(const tournament *games, const match_place *place);

#endif
