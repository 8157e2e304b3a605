#include "arena/store/competitors.h"

#include <inttypes.h>
#include <string.h>

#include "arena/base/path.h"
#include "arena/base/suggest.h"
#include "arena/compile/owner.h"
#include "arena/store/sql.h"

/* ---- Locations ----
 *
 * Beneath the folder that holds .desc, a location is stored as ./PATH from there, so that the
 * project can be moved. */

/* NULL if the database is not in a .desc folder. */
static char *project_folder(const char *database) {
    char *file = path_full(database), *folder = path_folder(file);
    char *project = strcmp(path_name(folder), ".desc") == 0 ? path_folder(folder) : NULL;
    free(folder);
    free(file);
    return project;
}

/* Also of what is gone, and without a final slash. */
static char *full_path(const char *folder, const char *name) {
    char *start = path_full(folder), *joined = path_join(start, path_without_dot(name));
    for (size_t end = strlen(joined); end > 1 && joined[end - 1] == '/'; end--) {
        joined[end - 1] = '\0';
    }
    char *full = path_full(joined);
    free(joined);
    free(start);
    return full;
}

/* As ./PATH if it is beneath `folder`, which may be NULL. */
static char *path_from(const char *folder, const char *full) {
    const char *within = folder ? path_beneath(folder, full) : NULL;
    return within ? path_literal(within) : string_copy(full);
}

/* What ./PATH starts from. For a database that was taken out of its .desc, the working folder. */
static char *base_folder(const store *db) {
    char *project = project_folder(db->path);
    return project ? project : path_full(".");
}

static char *location_in_full(const store *db, const char *stored) {
    char *base = base_folder(db);
    char *full = stored[0] == '/' ? string_copy(stored) : full_path(base, stored);
    free(base);
    return full;
}

static void sql_stored_location(sqlite3_context *call, int count, sqlite3_value **values) {
    (void)count;
    const store *db = sqlite3_user_data(call);
    const char *location = (const char *)sqlite3_value_text(values[0]);
    if (location) {
        char *full = location_in_full(db, location), *project = project_folder(db->path);
        sqlite3_result_text(call, path_from(project, full), -1, free);
        free(project);
        free(full);
    }
}

static void sql_sha256(sqlite3_context *call, int count, sqlite3_value **values) {
    (void)count;
    const char *text = (const char *)sqlite3_value_text(values[0]);
    sqlite3_result_text(call, digest_of_text(text ? text : "").hex, -1, SQLITE_TRANSIENT);
}

void competitors_define_functions(store *db) {
    sqlite3_create_function(db->connection, "stored_location", 1, SQLITE_UTF8, db,
                            sql_stored_location, NULL, NULL);
    sqlite3_create_function(db->connection, "sha256", 1, SQLITE_UTF8, NULL, sql_sha256, NULL, NULL);
}

/* ---- Rows ---- */

competitor competitor_of_row(store *db, sqlite3_stmt *row) {
    competitor who = {sqlite3_column_int64(row, 0), .name = string_copy(sql_text(row, 2)),
                      .location = *sql_text(row, 3) ? location_in_full(db, sql_text(row, 3)) : NULL,
                      .platform = sql_copy_or_null(row, 4), .student_id = sql_copy_or_null(row, 5)};
    for (competitor_kind kind = 0; kind < COMPETITOR_KINDS; kind++) {
        who.kind = strcmp(sql_text(row, 1), competitor_kind_names[kind]) == 0 ? kind : who.kind;
    }
    if (!sql_expect(db, who.kind == COMPETITOR_FILE
                            ? who.location != NULL
                            : who.kind != COMPETITOR_STUDENT || (who.platform && who.student_id))) {
        who.kind = COMPETITOR_SECTION; /* which needs only a name */
    }
    return who;
}

competitor competitor_of_foreign_row(store *db, sqlite3_stmt *row, const char *database) {
    competitor who = competitor_of_row(db, row);
    char *project = project_folder(database);
    if (project && who.location && *sql_text(row, 3) != '/') {
        free(who.location);
        who.location = full_path(project, sql_text(row, 3));
    }
    free(project);
    return who;
}

competitor competitor_load(store *db, int64_t id) {
    competitor who = {0};
    sqlite3_stmt *row =
        sql_query(db, "SELECT id, " COMPETITOR_COLUMNS " FROM competitors WHERE id = ?", "i", id);
    while (sql_row(db, row)) {
        who = competitor_of_row(db, row);
    }
    sql_expect(db, who.id == id);
    return who;
}

int64_t competitor_find(store *db, const competitor *who) {
    char *key = competitor_key(who), *base = base_folder(db), *relative = path_from(base, key);
    int64_t id = sql_run(db, "SELECT id FROM competitors WHERE key IN (?, ?)", "tt", relative, key);
    free(relative);
    free(base);
    free(key);
    return id;
}

int64_t competitor_record(store *db, const competitor *who) {
    int64_t id = competitor_find(db, who);
    sql_run(db, "UPDATE competitors SET name = ?2 WHERE id = ?1 AND name <> ?2", "it", id,
            who->name);
    return id ? id
              : sql_run(db,
                        "INSERT INTO competitors (kind, name, location, platform, student_id)"
                        " VALUES (?, ?, stored_location(?), ?, ?) RETURNING id",
                        "ttttt", competitor_kind_names[who->kind], who->name, who->location,
                        who->platform, who->student_id);
}

/* It is the name that it is first shown by, unless another has that. */
static void name_feedback_files(store *db) {
    int64_t id = 0;
    while ((id = sql_run(db,
                         "SELECT min(id) FROM competitors"
                         " WHERE id > ? AND feedback IS NULL AND kind <> 'bundled'",
                         "i", id))) {
        sql_run(
            db,
            "UPDATE competitors AS c SET feedback = (SELECT choice FROM ("
            "   SELECT * FROM (SELECT label AS choice FROM run_entrants"
            "     WHERE competitor = c.id AND recalled_as IS NULL ORDER BY run LIMIT 1)"
            "   UNION ALL SELECT c.name || '-' || c.student_id"
            "   UNION ALL SELECT c.name || '-' || c.id"
            "   UNION ALL SELECT c.name || '-' || substr(sha256(c.key), 1, 16))"
            " WHERE choice NOT NULL"
            "   AND NOT EXISTS (SELECT 1 FROM competitors WHERE feedback = choice)) WHERE id = ?",
            "i", id);
    }
}

void competitors_give_names(store *db, int64_t first_run, int64_t last_run) {
    /* With 40 bits, two of 2,000 competitors collide once in half a million contests. */
    sql_run(db,
            "UPDATE competitors SET pseudonym = 'entrant-'"
            " || substr(sha256((SELECT key FROM pseudonym_key) || key), 1, 10)"
            " WHERE pseudonym IS NULL AND kind <> 'bundled'",
            "");
    sql_run(db,
            "UPDATE run_entrants AS e"
            " SET pseudonym = own.pseudonym || iif(nth > 1, printf(' (%d)', nth), '')"
            " FROM (SELECT run, position, c.pseudonym, row_number() OVER (PARTITION BY run, c.id"
            "     ORDER BY suffix <> '' OR version NOT NULL, position) AS nth"
            "   FROM run_entrants JOIN competitors c ON c.id = competitor"
            "   WHERE run BETWEEN ? AND ? AND kind <> 'bundled') own"
            " WHERE (e.run, e.position) = (own.run, own.position) AND e.pseudonym IS NULL",
            "ii", first_run, last_run);
    name_feedback_files(db);
}

/* ---- Names ---- */

typedef struct competitor_list {
    competitor *items;
    size_t count;
} competitor_list;

static void competitor_list_free(competitor_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        competitor_free(&list->items[i]);
    }
    free(list->items);
}

/* Those that have `name` as their name, id or key, or were entered or shown by it; and `also`. */
static competitor_list load_namesakes(store *db, const char *name, int64_t also, int64_t run) {
    competitor_list found = {0};
    sqlite3_stmt *row = sql_query(
        db,
        "SELECT id, " COMPETITOR_COLUMNS " FROM competitors WHERE (id = ?2 OR ?1 IN (name, "
        "student_id, platform || ':' || student_id) OR ?1 = iif(location IS NULL, key, NULL)"
        "   OR id IN (SELECT competitor FROM run_entrants WHERE recalled_as IS NULL"
        "     AND (label = ?1 OR path = ?1 AND kind = 'student')))"
        " AND (?3 = 0 OR id IN (SELECT competitor FROM run_entrants WHERE run = ?3))",
        "tii", name, also, run);
    while (sql_row(db, row)) {
        *APPEND(found.items, found.count) = competitor_of_row(db, row);
    }
    return found;
}

static bool is_path(const char *name) {
    return strpbrk(name, "/.") != NULL;
}

/* What can be typed for each of them, and for no other. A student's key says little, so the latest
 * run that they are in is added. */
static void offer_keys(store *db, const competitor_list *all, suggestion *hint) {
    char *working = path_full(".");
    for (const competitor *each = all->items; each < all->items + all->count; each++) {
        char *key = competitor_key(each), *near = path_from(working, key);
        if (each->kind == COMPETITOR_STUDENT) {
            string_append(
                &near, " (last in run %" PRId64 ")",
                sql_run(db, "SELECT max(run) FROM run_entrants WHERE author = ?", "i", each->id));
        }
        const char *bare = path_without_dot(near);
        suggestion_offer(hint, is_path(bare) ? bare : near);
        free(near);
        free(key);
    }
    free(working);
}

static bool is_in_folder(const char *location, const char *folder) {
    char *beside = full_path(folder, path_name(location));
    bool same = strcmp(beside, location) == 0;
    free(beside);
    return same;
}

/* Of namesakes, the one with the most is taken. `at_path` is the file that the name is a path of.
 */
static int claim_of(const competitor *who, const char *name, int64_t at_path,
                    const name_scope *scope) {
    enum { NONE, IN_FOLDER, AT_PATH, BUNDLED };
    if (who->id == at_path && (is_path(name) || !scope->strict)) {
        return AT_PATH;
    }
    return scope->strict                                                 ? NONE
           : who->kind == COMPETITOR_BUNDLED                             ? BUNDLED
           : who->location && is_in_folder(who->location, scope->folder) ? IN_FOLDER
                                                                         : NONE;
}

bool competitor_resolve(store *db, const char *name, const name_scope *scope, competitor *found,
                        desc_error *error) {
    *found = (competitor){0};
    char *path = full_path(scope->folder, name);
    int64_t at_path = competitor_find(db, &(competitor){.location = path});
    /* A file that was never entered is not to be taken for another of its name. */
    bool is_unknown = !*name || (!at_path && is_path(name) && path_is_plain_file(path));
    competitor_list all =
        is_unknown ? (competitor_list){0} : load_namesakes(db, name, at_path, scope->run);
    free(path);
    int best = -1;
    size_t equals = 0, chosen = 0;
    for (size_t i = 0; i < all.count; i++) {
        int claim = claim_of(&all.items[i], name, at_path, scope);
        equals = claim > best ? 1 : equals + (claim == best);
        chosen = claim > best ? i : chosen;
        best = claim > best ? claim : best;
    }
    if (equals == 1) {
        *found = competitor_copy(&all.items[chosen]);
    } else if (equals > 1) {
        suggestion choices = {.typed = ""};
        offer_keys(db, &all, &choices);
        desc_error_set(error,
                       "more than one competitor has been called '%s'; give one of these: %s", name,
                       choices.all);
    }
    competitor_list_free(&all);
    return sql_ok(db, error) && equals <= 1;
}

static bool is_stored(const char *name, const void *db) {
    competitor who;
    bool is_clear =
        competitor_resolve((store *)db, name, &(name_scope){.folder = "."}, &who, &(desc_error){0});
    bool found = !is_clear || who.id;
    competitor_free(&who);
    return found;
}

typed_name stored_name_parse(store *db, const char *text) {
    return typed_name_parse(text, is_stored, db);
}

bool competitors_suggest(store *db, const char *name, desc_error *error) {
    char *stem = path_stem(name);
    competitor_list namesakes = load_namesakes(db, stem, 0, 0);
    suggestion hint = {.typed = namesakes.count > 0 ? "" : name};
    offer_keys(db, &namesakes, &hint);
    sqlite3_stmt *row = sql_query(db, "SELECT DISTINCT name FROM competitors WHERE ?", "i",
                                  (int64_t)(namesakes.count == 0));
    while (sql_row(db, row)) {
        suggestion_offer(&hint, sql_text(row, 0));
    }
    suggestion_append(&hint, namesakes.count > 0 ? "of that name it has" : "it has", error);
    competitor_list_free(&namesakes);
    free(stem);
    return false;
}
