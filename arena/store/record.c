#include "arena/store/record.h"

#include "arena/base/json.h"
#include "arena/base/path.h"
#include "arena/compile/toolchain.h"
#include "arena/match/data_lines.h"
#include "arena/store/competitors.h"
#include "arena/store/redact.h"
#include "arena/store/rows.h"
#include "arena/store/run_names.h"
#include "arena/store/sources.h"
#include "core/bound/bound.h"
#include "core/formats/grid_file.h"

/* Releases `value`. */
static char *compact(json_t *value) {
    char *text = must(json_dumps(value, JSON_COMPACT | JSON_SORT_KEYS));
    json_decref(value);
    return text;
}

void record_begin(store *db) {
    sql_begin(db);
}

void record_begin_reading(store *db) {
    sql_script(db, "BEGIN");
}

bool record_commit(store *db, desc_error *error) {
    return sql_commit(db, error);
}

settings_key settings_key_of(const settings *under) {
    return (settings_key){compact(settings_section_to_json(under, "rules")),
                          compact(settings_section_to_json(under, "limits"))};
}

void settings_key_free(settings_key *key) {
    free(key->rules);
    free(key->limits);
    *key = (settings_key){0};
}

/* ---- Matches ---- */

/* Of a row of `setups`. The values are ?1 to ?5. */
#define SETUP_COLUMNS "plugin, params, rules, limits, rules_version"
#define SETUP_VALUES(key)                                                                          \
    (key)->plugin->identity.hex, (key)->params, (key)->settings->rules, (key)->settings->limits,   \
        (int64_t)DESC_RULES_VERSION
#define FIND_SETUP "SELECT id FROM setups WHERE (" SETUP_COLUMNS ") = (?1, ?2, ?3, ?4, ?5)"

static int64_t record_setup(store *db, const match_key *key) {
    int64_t id = sql_run(db, FIND_SETUP, "tttti", SETUP_VALUES(key));
    if (id == 0) {
        sql_run(db, "INSERT OR IGNORE INTO plugins (hash, image) VALUES (?, ?)", "tb",
                key->plugin->identity.hex, &key->plugin->bytes);
        id = sql_run(db,
                     "INSERT INTO setups (" SETUP_COLUMNS ") VALUES (?, ?, ?, ?, ?) RETURNING id",
                     "tttti", SETUP_VALUES(key));
    }
    return id;
}

static int64_t record_grid(store *db, const named_grid *each) {
    int64_t id = sql_run(db, "SELECT id FROM grids WHERE hash = ?", "t", each->hash.hex);
    if (id == 0) {
        char *cells = must(desc_grid_format(&each->grid));
        id = sql_run(db,
                     "INSERT INTO grids (hash, rows, cols, spam, cells) VALUES (?, ?, ?, ?, ?)"
                     " RETURNING id",
                     "tiiit", each->hash.hex, (int64_t)each->grid.rows, (int64_t)each->grid.cols,
                     (int64_t)desc_grid_count(&each->grid, DESC_SPAM), cells);
        free(cells);
    }
    if (each->is_secret) {
        sql_run(db, "UPDATE grids SET secret = 1 WHERE id = ? AND NOT secret", "i", id);
    }
    return id;
}

/* The match that this competitor, entered in the same way, had on a grid of this name: best in a
 * run of the same tournament and command, then in any. -1 if that is not reusable, and 0 if there
 * is none. */
static int64_t find_own(store *db, int64_t like, const match_place *place) {
    return sql_run(
        db,
        "SELECT iif(m.reusable, m.id, -1) FROM matches one"
        " CROSS JOIN matches m USING (setup, grid, repeat, seed)"
        " CROSS JOIN run_matches r ON r.match = m.id"
        " JOIN run_entrants e ON (e.run, e.position) = (r.run, r.entrant)"
        " JOIN run_grids g ON (g.run, g.position) = (r.run, r.grid)"
        " JOIN runs past ON past.id = r.run JOIN runs now ON now.id = ?2"
        " WHERE one.id = ?1"
        "   AND (e.competitor, e.version, e.suffix) IS"
        "     (SELECT competitor, version, suffix FROM run_entrants WHERE run = ?2 AND position = "
        "?3)"
        "   AND g.name = (SELECT name FROM run_grids WHERE run = ?2 AND position = ?4)"
        " ORDER BY past.tournament = now.tournament DESC,"
        "   (past.command, past.shard, past.shards) = (now.command, now.shard, now.shards) DESC,"
        "   past.recency DESC LIMIT 1",
        "iiii", like, place->run, (int64_t)place->entrant, (int64_t)place->grid);
}

int64_t record_find(store *db, const match_key *key, const match_place *place) {
    sqlite3_stmt *row = sql_query(
        db,
        "SELECT max(id * reusable), count(*) FROM matches WHERE setup = (" FIND_SETUP ")"
        " AND grid = (SELECT id FROM grids WHERE hash = ?6) AND repeat = ?7 AND seed = ?8",
        "ttttitii", SETUP_VALUES(key), key->grid->hash.hex, key->repeat, (int64_t)key->seed);
    int64_t latest = 0, results = 0;
    while (sql_row(db, row)) {
        latest = sqlite3_column_int64(row, 0);
        results = sqlite3_column_int64(row, 1);
    }
    int64_t own = latest && results > 1 && place->run ? find_own(db, latest, place) : 0;
    return own < 0 ? 0 : own > 0 ? own : latest;
}

match_result record_result(store *db, int64_t match) {
    sqlite3_stmt *row = sql_query(db,
                                  "SELECT moves, commentary, output, output_steps, " RESULT_COLUMNS
                                  " FROM matches m WHERE id = ?",
                                  "i", match);
    match_result result = {0};
    while (sql_row(db, row)) {
        result = row_result(db, row, 4);
        result.moves = sql_bytes(row, 0).data;
        result.commentary = sql_bytes(row, 1);
        result.output = sql_bytes(row, 2);
        result.output_steps = sql_bytes(row, 3);
    }
    return result;
}

int64_t record_match(store *db, const match_key *key, const match_result *result) {
    char refused[2] = "";
    if (result->refused_move != DESC_STOP) {
        refused[0] = desc_move_letter(result->refused_move);
    }
    char *data = data_of_output(&result->output);
    sql_run(db,
            "INSERT INTO matches (setup, grid, repeat, seed, reusable, outcome, score, crunched,"
            " leftover, steps, cpu_us, detail, warning, refused_move, moves, commentary, output,"
            " output_steps, data, public_detail, public_warning)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            "iiiiitiiiiittttbbbttt", record_setup(db, key), record_grid(db, key->grid), key->repeat,
            (int64_t)key->seed, (int64_t)!result->by_chance, desc_outcome_names[result->outcome],
            result->score, result->crunched, result->leftover, result->steps, result->cpu_us,
            result->detail, result->warning, refused, result->moves, &result->commentary,
            &result->output, &result->output_steps, data, result->public_detail,
            result->public_warning);
    free(data);
    return sqlite3_last_insert_rowid(db->connection);
}

void record_place(store *db, const match_place *place, int64_t match, bool reused) {
    sql_run(db,
            "INSERT INTO run_matches (run, entrant, grid, repeat, match, reused)"
            " VALUES (?, ?, ?, ?, ?, ?)",
            "iiiiii", place->run, (int64_t)place->entrant, (int64_t)place->grid, place->repeat,
            match, (int64_t)reused);
}

/* ---- Runs ---- */

/* Shards belong together when this is the same. Why an entrant was rejected may vary, and is left
 * out. */
static digest tournament_hash(const run_plan *plan, const char *settings_text) {
    char *text;
    size_t size;
    FILE *out = must(open_memstream(&text, &size));
    fprintf(out, "%d %s\n", DESC_RULES_VERSION, settings_text);
    for (size_t i = 0; i < plan->entrants->count; i++) {
        const entrant *each = &plan->entrants->items[i];
        fprintf(out, "entrant %s\n%s %s\n", each->name,
                each->rejection.kind ? "" : each->plugin.identity.hex,
                each->rejection.kind ? "" : each->params_text);
    }
    for (size_t i = 0; i < plan->grids->count; i++) {
        fprintf(out, "grid %s\n%s\n", plan->grids->items[i].name, plan->grids->items[i].hash.hex);
    }
    fclose(out);
    digest hash = digest_of(text, size);
    free(text);
    return hash;
}

static char *names_to_store(const string_list *names) {
    json_t *array = json_array();
    for (size_t i = 0; i < names->count; i++) {
        json_array_append_new(array, json_text(names->items[i]));
    }
    return compact(array);
}

static void record_submission(store *db, int64_t run, size_t position, const entrant *each) {
    const submission_facts *facts = &each->submitted;
    char *files = names_to_store(&facts->files);
    char *left_out = names_to_store(&facts->left_out);
    char *others = names_to_store(&facts->other_strategies);
    char *reason = each->rejection.kind ? redact_paths(each->rejection.text, each->source) : NULL;
    digest sources = sources_record(db, &each->sources);
    sql_run(db,
            "UPDATE run_entrants SET sources = nullif(?, ''), rejection = ?, rejection_kind = ?,"
            " messages = nullif(?, ''), late = iif(?, ?, NULL), files = ?, left_out = ?,"
            " other_strategies = ?, only_starter = ?, team = nullif(?, '')"
            " WHERE (run, position) = (?, ?)",
            "ttttiitttitii", sources.hex, reason, rejection_kind_name(each->rejection.kind),
            each->messages, (int64_t)(facts->lateness != LATENESS_UNKNOWN),
            (int64_t)(facts->lateness == LATENESS_LATE), files, left_out, others,
            (int64_t)facts->only_starter, facts->team, run, (int64_t)position);
    free(reason);
    free(others);
    free(left_out);
    free(files);
}

static void record_entrants(store *db, int64_t run, const roster *all, const settings_key *under) {
    for (size_t i = 0; i < all->count; i++) {
        const entrant *each = &all->items[i];
        match_key key = {.plugin = &each->plugin, .params = each->params_text, .settings = under};
        competitor who = entrant_competitor(each);
        int64_t author = competitor_record(db, &each->author);
        const char *asked = each->typed.version ? each->typed.version : "";
        sql_run(db,
                "INSERT INTO run_entrants (run, position, competitor, author, label, version,"
                " suffix, path, recalled_as, setup, overrides)"
                " VALUES (?, ?, ?, ?, ?, nullif(?, 0), ?, ?, ?, nullif(?, 0), ?)",
                "iiiititttit", run, (int64_t)i, competitor_record(db, &who), author, each->label,
                (int64_t)each->version, each->suffix,
                each->named_by_path ? path_without_dot(each->source) : NULL,
                each->origin == FROM_DATABASE ? asked : NULL,
                each->rejection.kind ? 0 : record_setup(db, &key), each->overrides);
        record_submission(db, run, i, each);
    }
    competitors_give_names(db, run, run);
    for (size_t i = 0; i < all->passed_over.count; i++) {
        sql_run(db, "INSERT OR IGNORE INTO run_passed_over (run, path) VALUES (?, ?)", "it", run,
                all->passed_over.items[i]);
    }
}

static void record_grids(store *db, int64_t run, const grid_set *all, size_t first,
                         const settings_key *under) {
    for (size_t i = first; i < all->count; i++) {
        const named_grid *each = &all->items[i];
        int64_t grid = record_grid(db, each);
        sql_run(db,
                "INSERT INTO run_grids (run, position, name, path, grid, bound, family)"
                " VALUES (?, ?, ?, ?, ?, iif(?, ?, NULL), ?)",
                "iittiiit", run, (int64_t)i, each->name,
                each->path ? path_without_dot(each->path) : NULL, grid, (int64_t)each->has_bound,
                each->bound, each->family);
        if (each->has_bound) {
            sql_run(
                db,
                "INSERT OR IGNORE INTO bounds (grid, rules, version, bound) VALUES (?, ?, ?, ?)",
                "itii", grid, under->rules, (int64_t)DESC_BOUND_VERSION, each->bound);
        }
    }
}

bool record_run(store *db, const run_plan *plan, int64_t *run, desc_error *error) {
    char *all = compact(settings_to_json(plan->settings));
    settings_key key = settings_key_of(plan->settings);
    digest hash = tournament_hash(plan, all);
    char *scale = plan->scale ? scale_to_lines(plan->scale) : NULL;
    char *compilers = toolchain_describe_used();
    sql_begin(db);
    *run = sql_run(db,
                   "INSERT INTO runs (command, started, recency, tournament, settings, shard,"
                   " shards, tag, max_grids, scale, version, compiler, max_cells)"
                   " VALUES (?, datetime('now'),"
                   " (SELECT ifnull(max(recency), 0) + 1 FROM runs), ?, ?, ?, ?, ?, nullif(?, 0),"
                   " nullif(?, ''), ?, ?, nullif(?, 0)) RETURNING id",
                   "tttiitittti", plan->command, hash.hex, all, plan->shard.index,
                   plan->shard.count, plan->tag, (int64_t)plan->max_grids, scale, DESC_VERSION,
                   compilers, (int64_t)plan->max_cells);
    record_entrants(db, *run, plan->entrants, &key);
    record_grids(db, *run, plan->grids, 0, &key);
    settings_key_free(&key);
    free(compilers);
    free(scale);
    free(all);
    run_mention_moved_tag(db, *run);
    return sql_commit(db, error);
}

bool record_more_grids(store *db, const run_plan *plan, int64_t run, size_t first,
                       desc_error *error) {
    settings_key key = settings_key_of(plan->settings);
    sql_begin(db);
    record_grids(db, run, plan->grids, first, &key);
    settings_key_free(&key);
    return sql_commit(db, error);
}

bool recall_bounds(store *db, const settings *under, grid_set *grids, desc_error *error) {
    char *rules = compact(settings_section_to_json(under, "rules"));
    record_begin_reading(db);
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
