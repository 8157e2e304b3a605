#include "arena/store/record.h"

#include "arena/base/path.h"
#include "arena/match/order.h"
#include "arena/store/sql.h"
#include "core/bound/bound.h"
#include "core/formats/grid_file.h"

struct recorder {
    store *db;
    run_plan plan;
    int64_t run;
    int64_t *setups, *grids; /* row ids, by position */
};

/* Releases `value`. */
static char *compact(json_t *value) {
    char *text = must(json_dumps(value, JSON_COMPACT | JSON_SORT_KEYS));
    json_decref(value);
    return text;
}

void record_begin(store *db) {
    sql_begin(db);
}

bool record_commit(store *db, desc_error *error) {
    return sql_commit(db, error);
}

/* Shards belong together when this is the same. Why an entrant was rejected may vary, and is left
 * out. */
static digest tournament_hash(const run_plan *plan, const char *settings_text) {
    char *text;
    size_t size;
    FILE *out = must(open_memstream(&text, &size));
    fprintf(out, "%d %s\n", DESC_RULES_VERSION, settings_text);
    for (size_t i = 0; i < plan->entrants->count; i++) {
        const entrant *each = &plan->entrants->items[i];
        fprintf(out, "entrant %s\n%s %s\n", each->name, each->rejection ? "" : each->identity.hex,
                each->rejection ? "" : each->params_text);
    }
    for (size_t i = 0; i < plan->grids->count; i++) {
        fprintf(out, "grid %s\n%s\n", plan->grids->items[i].name, plan->grids->items[i].hash.hex);
    }
    fclose(out);
    digest hash = digest_of(text, size);
    free(text);
    return hash;
}

static int64_t record_setup(store *db, const entrant *each, const char *rules, const char *limits) {
    if (!sql_run(db, "SELECT 1 FROM plugins WHERE hash = ?", "t", each->identity.hex)) {
        sql_run(db, "INSERT INTO plugins VALUES (?, ?)", "tb", each->identity.hex, &each->plugin);
    }
    /* The update changes nothing, but makes RETURNING give the id of a row that was there. */
    return sql_run(db,
                   "INSERT INTO setups VALUES (NULL, ?, ?, ?, ?, ?)"
                   " ON CONFLICT DO UPDATE SET params = params RETURNING id",
                   "tttti", each->identity.hex, each->params_text, rules, limits,
                   (int64_t)DESC_RULES_VERSION);
}

static void record_entrants(recorder *run, const char *rules) {
    char *limits = compact(settings_section_to_json(run->plan.settings, "limits"));
    for (size_t i = 0; i < run->plan.entrants->count; i++) {
        const entrant *each = &run->plan.entrants->items[i];
        run->setups[i] = each->rejection ? 0 : record_setup(run->db, each, rules, limits);
        sql_run(run->db,
                "INSERT INTO run_entrants (run, position, name, path, setup, rejection)"
                " VALUES (?, ?, ?, ?, nullif(?, 0), ?)",
                "iittit", run->run, (int64_t)i, each->name,
                each->named_by_path ? path_without_dot(each->source) : NULL, run->setups[i],
                each->rejection);
    }
    free(limits);
}

static int64_t record_grid(store *db, const named_grid *each) {
    int64_t id = sql_run(db, "SELECT id FROM grids WHERE hash = ?", "t", each->hash.hex);
    if (id == 0) {
        char *cells = must(desc_grid_format(&each->grid));
        id = sql_run(db, "INSERT INTO grids VALUES (NULL, ?, ?, ?, ?, ?) RETURNING id", "tiiit",
                     each->hash.hex, (int64_t)each->grid.rows, (int64_t)each->grid.cols,
                     (int64_t)desc_grid_count(&each->grid, DESC_SPAM), cells);
        free(cells);
    }
    return id;
}

static void record_grids(recorder *run, const char *rules) {
    for (size_t i = 0; i < run->plan.grids->count; i++) {
        const named_grid *each = &run->plan.grids->items[i];
        run->grids[i] = record_grid(run->db, each);
        sql_run(run->db, "INSERT INTO run_grids VALUES (?, ?, ?, ?, ?, iif(?, ?, NULL))", "iittiii",
                run->run, (int64_t)i, each->name, each->path ? path_without_dot(each->path) : NULL,
                run->grids[i], (int64_t)each->has_bound, each->bound);
        if (each->has_bound) {
            sql_run(run->db, "INSERT OR IGNORE INTO bounds VALUES (?, ?, ?, ?)", "itii",
                    run->grids[i], rules, (int64_t)DESC_BOUND_VERSION, each->bound);
        }
    }
}

recorder *record_run(store *db, const run_plan *plan) {
    recorder *run = allocate(1, sizeof *run);
    *run = (recorder){.db = db,
                      .plan = *plan,
                      .setups = allocate(plan->entrants->count, sizeof(int64_t)),
                      .grids = allocate(plan->grids->count, sizeof(int64_t))};
    char *all = compact(settings_to_json(plan->settings));
    char *rules = compact(settings_section_to_json(plan->settings, "rules"));
    digest hash = tournament_hash(plan, all);
    run->run = sql_run(db,
                       "INSERT INTO runs VALUES (NULL, ?, datetime('now'),"
                       " (SELECT ifnull(max(recency), 0) + 1 FROM runs), ?, ?, ?, ?) RETURNING id",
                       "tttii", plan->command, hash.hex, all, plan->shard.index, plan->shard.count);
    record_entrants(run, rules);
    record_grids(run, rules);
    free(rules);
    free(all);
    return run;
}

int64_t recorder_run(const recorder *run) {
    return run->run;
}

void recorder_free(recorder *run) {
    if (run) {
        free(run->setups);
        free(run->grids);
        free(run);
    }
}

static int64_t seed_at(const recorder *run, const match_place *place) {
    return (int64_t)match_seed(run->plan.settings->seed, &run->plan.grids->items[place->grid].hash,
                               place->repeat);
}

static void place_match(recorder *run, const match_place *place, int64_t match, bool reused) {
    sql_run(run->db, "INSERT INTO run_matches VALUES (?, ?, ?, ?, ?, ?)", "iiiiii", run->run,
            (int64_t)place->entrant, (int64_t)place->grid, place->repeat, match, (int64_t)reused);
}

bool record_reuse(recorder *run, const match_place *place) {
    int64_t match = sql_run(
        run->db,
        "SELECT id FROM matches WHERE (setup, grid, repeat, seed) = (?, ?, ?, ?) AND reusable"
        " ORDER BY id DESC",
        "iiii", run->setups[place->entrant], run->grids[place->grid], place->repeat,
        seed_at(run, place));
    if (match) {
        place_match(run, place, match, true);
    }
    return match != 0;
}

void record_match(recorder *run, const match_place *place, const match_result *result) {
    char refused[2] = "";
    if (result->refused_move != DESC_STOP) {
        refused[0] = desc_move_letter(result->refused_move);
    }
    sql_run(run->db,
            "INSERT INTO matches VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            "iiiiitiiiiittttbb", run->setups[place->entrant], run->grids[place->grid],
            place->repeat, seed_at(run, place), (int64_t)!result->by_chance,
            desc_outcome_names[result->outcome], result->score, result->crunched, result->leftover,
            result->steps, result->cpu_us, result->detail, result->warning, refused, result->moves,
            &result->commentary, &result->output);
    place_match(run, place, sqlite3_last_insert_rowid(run->db->connection), false);
}

bool recall_bounds(store *db, const settings *under, grid_set *grids, desc_error *error) {
    char *rules = compact(settings_section_to_json(under, "rules"));
    sql_script(db, "BEGIN"); /* one lock for all the look-ups */
    for (size_t i = 0; i < grids->count; i++) {
        named_grid *each = &grids->items[i];
        sqlite3_stmt *query = sql_query(db,
                                        "SELECT bound FROM bounds JOIN grids ON id = grid"
                                        " WHERE hash = ? AND rules = ? AND version = ?",
                                        "tti", each->hash.hex, rules, (int64_t)DESC_BOUND_VERSION);
        while (sql_row(db, query)) {
            each->has_bound = true;
            each->bound = sqlite3_column_int64(query, 0);
        }
    }
    free(rules);
    return sql_commit(db, error);
}
