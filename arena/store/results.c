#include "arena/store/results.h"

#include <inttypes.h>
#include <sys/param.h>

#include "arena/base/memory.h"
#include "arena/store/rows.h"

static bool load_run(store *db, results *out) {
    sqlite3_stmt *row =
        sql_query(db,
                  "SELECT command, started, settings, shard, shards, max_grids, max_cells"
                  " FROM runs WHERE id = ?",
                  "i", out->run);
    while (sql_row(db, row)) {
        out->command = string_copy(sql_text(row, 0));
        out->started = string_copy(sql_text(row, 1));
        out->settings = row_settings(db, row, 2);
        out->shard = (shard){sqlite3_column_int64(row, 3), sqlite3_column_int64(row, 4)};
        out->max_grids = (size_t)sqlite3_column_int64(row, 5);
        out->max_cells = sqlite3_column_int(row, 6);
        sql_expect(db, out->shard.count >= 1 && out->shard.count <= MAX_SHARDS);
    }
    return out->command != NULL;
}

static string_list load_names(store *db, const char *array) {
    string_list names = {0};
    sqlite3_stmt *row = sql_query(db, "SELECT value FROM json_each(nullif(?, ''))", "t", array);
    while (sql_row(db, row)) {
        string_list_add(&names, string_copy(sql_text(row, 0)));
    }
    return names;
}

static submission_facts load_submission(store *db, sqlite3_stmt *row, int first) {
    return (submission_facts){.lateness = sqlite3_column_type(row, first) == SQLITE_NULL
                                              ? LATENESS_UNKNOWN
                                          : sqlite3_column_int(row, first) ? LATENESS_LATE
                                                                           : LATENESS_ON_TIME,
                              .files = load_names(db, sql_text(row, first + 1)),
                              .left_out = load_names(db, sql_text(row, first + 2))};
}

static void load_entrants(store *db, results *out) {
    sqlite3_stmt *row = sql_query(db,
                                  "SELECT name, setup, rejection, late, files, left_out"
                                  " FROM run_entrants WHERE run = ? ORDER BY position",
                                  "i", out->run);
    while (sql_row(db, row)) {
        char *name = string_copy(sql_text(row, 0));
        submission_facts submitted = load_submission(db, row, 3);
        if (sqlite3_column_int64(row, 1)) {
            *APPEND(out->entrants, out->entrant_count) =
                (entrant_totals){.name = name, .submitted = submitted};
        } else {
            *APPEND(out->rejected, out->rejected_count) =
                (rejected_entrant){name, string_copy(sql_text(row, 2)), submitted};
        }
    }
    row = sql_query(db, "SELECT path FROM run_passed_over WHERE run = ? ORDER BY path", "i",
                    out->run);
    while (sql_row(db, row)) {
        string_list_add(&out->passed_over, string_copy(sql_text(row, 0)));
    }
}

static void load_grids(store *db, results *out) {
    sqlite3_stmt *row =
        sql_query(db,
                  "SELECT name, rows, cols, spam, bound, ifnull(family, 'other') FROM run_grids"
                  " JOIN grids ON id = grid WHERE run = ? ORDER BY position",
                  "i", out->run);
    while (sql_row(db, row)) {
        int32_t spam = sqlite3_column_int(row, 3);
        *APPEND(out->grids, out->grid_count) =
            (grid_facts){.name = string_copy(sql_text(row, 0)),
                         .family = string_copy(sql_text(row, 5)),
                         .rows = sqlite3_column_int(row, 1),
                         .cols = sqlite3_column_int(row, 2),
                         .spam = spam,
                         .idle = desc_idle_score(&out->settings.rules.game, spam),
                         .has_bound = sqlite3_column_type(row, 4) != SQLITE_NULL,
                         .bound = sqlite3_column_int64(row, 4)};
    }
}

/* A run's matches in order, after a given one. */
static sqlite3_stmt *query_matches(store *db, const match_place *after, bool with_moves) {
    return sql_query(db,
                     "SELECT r.entrant, r.grid, r.repeat, r.reused, iif(?1, m.moves, ''), m.data,"
                     " iif(?1, m.output, ''), iif(?1, m.output_steps, ''), " RESULT_COLUMNS
                     " FROM run_matches r JOIN matches m ON m.id = r.match"
                     " WHERE r.run = ? AND (r.entrant, r.grid, r.repeat) > (?, ?, ?)"
                     " ORDER BY r.entrant, r.grid, r.repeat",
                     "iiiii", (int64_t)with_moves, after->run, (int64_t)after->entrant,
                     (int64_t)after->grid, after->repeat);
}

typedef struct stored_match {
    match_place place;
    bool reused;
    match_result result;
} stored_match;

enum { CHUNK_MATCHES = 512, CHUNK_MOVES = 4 << 20 };

/* Reads the next few matches after `*last`, and lets go of the database again. */
static size_t read_chunk(store *db, const results *all, match_place *last, bool with_moves,
                         stored_match *chunk) {
    sqlite3_stmt *row = query_matches(db, last, with_moves);
    size_t count = 0;
    for (size_t moves = 0; count < CHUNK_MATCHES && moves < CHUNK_MOVES && sql_row(db, row);) {
        *last = (match_place){all->run, (size_t)sqlite3_column_int64(row, 0),
                              (size_t)sqlite3_column_int64(row, 1), sqlite3_column_int64(row, 2)};
        if (sql_expect(db, last->entrant < all->entrant_count && last->grid < all->grid_count &&
                               last->repeat >= 0 && last->repeat < all->settings.repeats)) {
            stored_match *next = &chunk[count++];
            *next = (stored_match){*last, sqlite3_column_int(row, 3), row_result(db, row, 8)};
            desc_bytes letters = sql_bytes(row, 4);
            next->result.moves = letters.data;
            next->result.data = sql_copy_or_null(row, 5);
            if (with_moves) {
                next->result.output = sql_bytes(row, 6);
                next->result.output_steps = sql_bytes(row, 7);
            }
            moves += letters.size + next->result.output.size;
        }
    }
    sql_done(row);
    return count;
}

static void each_stored(store *db, const results *all, bool with_moves,
                        void (*visit)(void *context, const stored_match *match), void *context) {
    stored_match *chunk = allocate(CHUNK_MATCHES, sizeof *chunk);
    match_place last = {.run = all->run, .repeat = -1};
    for (size_t count; (count = read_chunk(db, all, &last, with_moves, chunk)) > 0;) {
        for (size_t i = 0; i < count; i++) {
            visit(context, &chunk[i]);
            result_free(&chunk[i].result);
        }
    }
    free(chunk);
}

static void count_incident(incidents *tally, const stored_match *match, const char *words) {
    if (tally->count++ == 0) {
        tally->first = match->place;
        tally->outcome = match->result.outcome;
        tally->words = string_copy(words);
    }
}

static void add_to_totals(void *context, const stored_match *match) {
    results *out = context;
    const match_result *result = &match->result;
    entrant_totals *entrant = &out->entrants[match->place.entrant];
    cell_totals *cell = (cell_totals *)results_cell(out, match->place.entrant, match->place.grid);
    cell->total += result->score;
    cell->floored_total += MAX(result->score, out->grids[match->place.grid].idle);
    cell->matches++;
    entrant->total += result->score;
    entrant->matches++;
    entrant->crunched += result->crunched;
    entrant->cpu_us += result->cpu_us;
    entrant->most_cpu_us = MAX(entrant->most_cpu_us, result->cpu_us);
    if (desc_outcome_is_fault(result->outcome)) {
        cell->faults++;
        count_incident(&entrant->faults, match, result->detail);
    } else if (result->cpu_us >= limits_near_cpu_us(&out->settings.limits)) {
        count_incident(&entrant->near_limit, match, "");
    }
    if (result->by_chance) {
        count_incident(&out->by_chance, match, *result->warning ? result->warning : result->detail);
    } else if (*result->warning) {
        count_incident(&entrant->warnings, match, result->warning);
    }
    out->played += !match->reused;
    out->reused += match->reused;
    out->reused_timeouts += match->reused && result->outcome == DESC_TIMEOUT;
}

bool results_load(store *db, int64_t run, results *out, desc_error *error) {
    *out = (results){.run = run};
    if (!load_run(db, out)) {
        return sql_ok(db, error) &&
               desc_fail(error, "%s has no run %" PRId64 "; `desc list runs` shows what it has",
                         db->path, run);
    }
    load_entrants(db, out);
    load_grids(db, out);
    size_t cells = out->entrant_count * out->grid_count;
    out->cells = allocate(cells, sizeof *out->cells);
    each_stored(db, out, false, add_to_totals, out);
    out->missing = (int64_t)cells * out->settings.repeats - out->played - out->reused;
    return sql_ok(db, error);
}

void results_free(results *all) {
    for (size_t i = 0; i < all->entrant_count; i++) {
        free(all->entrants[i].name);
        submission_facts_free(&all->entrants[i].submitted);
        free(all->entrants[i].faults.words);
        free(all->entrants[i].warnings.words);
        free(all->entrants[i].near_limit.words);
    }
    for (size_t i = 0; i < all->grid_count; i++) {
        free(all->grids[i].name);
        free(all->grids[i].family);
    }
    for (size_t i = 0; i < all->rejected_count; i++) {
        free(all->rejected[i].name);
        free(all->rejected[i].rejection);
        submission_facts_free(&all->rejected[i].submitted);
    }
    string_list_free(&all->passed_over);
    free(all->by_chance.words);
    free(all->command);
    free(all->started);
    free(all->entrants);
    free(all->grids);
    free(all->rejected);
    free(all->cells);
    *all = (results){0};
}

typedef struct relay {
    match_visitor *visit;
    void *context;
} relay;

static void relay_match(void *context, const stored_match *match) {
    const relay *to = context;
    to->visit(to->context, &match->place, &match->result);
}

bool results_each_match(store *db, const results *all, bool with_moves, match_visitor *visit,
                        void *context, desc_error *error) {
    each_stored(db, all, with_moves, relay_match, &(relay){visit, context});
    return sql_ok(db, error);
}
