#include "arena/store/run_names.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "arena/base/console.h"
#include "arena/base/memory.h"
#include "arena/base/safe_text.h"
#include "arena/base/suggest.h"
#include "arena/base/value.h"
#include "arena/store/sql.h"

enum { MAX_TAG_BYTES = 100 };

static bool is_number(const char *text) {
    int64_t value;
    desc_error unused;
    return !text[strspn(text, "0123456789")] ||
           parse_integer(text, INT64_MIN, INT64_MAX, &value, &unused);
}

bool tag_check(const char *tag, desc_error *error) {
    char *safe = safe_line(tag);
    bool is_plain = strcmp(safe, tag) == 0;
    free(safe);
    if (!*tag || strlen(tag) > MAX_TAG_BYTES || !is_plain) {
        return desc_fail(error, "a tag is one line of text, of 1 to %d bytes", MAX_TAG_BYTES);
    }
    if (is_number(tag)) {
        return desc_fail(error, "'%s' would be read as a run's or a version's number; try v%s", tag,
                         tag);
    }
    if (strcasecmp(tag, "best") == 0 || strcasecmp(tag, "previous") == 0) {
        return desc_fail(error, "NAME@%s has a meaning already; choose another word", tag);
    }
    const char *colon = strchr(tag, ':');
    return !(strchr(tag, '@') || (colon && strchr(colon, '='))) ||
           desc_fail(error, "'%s' could not stand in NAME@TAG:param=value; leave out the %s", tag,
                     strchr(tag, '@') ? "@" : "colon");
}

static bool fail_unknown(store *db, const char *name, desc_error *error) {
    suggestion hint = {.typed = name};
    sqlite3_stmt *row = sql_query(db, "SELECT DISTINCT tag FROM runs WHERE tag NOT NULL", "");
    while (sql_row(db, row)) {
        suggestion_offer(&hint, sql_text(row, 0));
    }
    desc_error_set(error, "'%s' is not the number of a run, nor a tag that `desc list runs` shows",
                   name);
    return suggestion_fail(&hint, "the tags are", error);
}

bool run_resolve(store *db, const char *name, int64_t *run, desc_error *error) {
    desc_error unused;
    if (!name) {
        *run = sql_run(db,
                       "SELECT id FROM runs WHERE command <> 'play'"
                       " ORDER BY command NOT IN ('run', 'merge'), recency DESC",
                       "");
        return sql_ok(db, error) &&
               (*run || desc_fail(error, "%s holds no tournament; `desc run` plays one", db->path));
    }
    if (parse_integer(name, 1, INT64_MAX, run, &unused)) {
        bool exists = sql_run(db, "SELECT 1 FROM runs WHERE id = ?", "i", *run);
        return sql_ok(db, error) &&
               (exists || desc_fail(error, "%s has no run %s; `desc list runs` shows what it has",
                                    db->path, name));
    }
    *run = sql_run(db, "SELECT id FROM runs WHERE tag = ? ORDER BY recency DESC", "t", name);
    return sql_ok(db, error) && (*run || fail_unknown(db, name, error));
}

/* "run 3 (final) of 2026-01-31 23:59:00 UTC, with 44 entrants", for the caller to free. */
static char *run_in_words(store *db, int64_t run) {
    char *words = string_format("run %" PRId64, run);
    sqlite3_stmt *row = sql_query(db,
                                  "SELECT ifnull(' (' || tag || ')', ''), started,"
                                  " (SELECT count(*) FROM run_entrants WHERE run = id)"
                                  " FROM runs WHERE id = ?",
                                  "i", run);
    while (sql_row(db, row)) {
        string_append(&words, "%s of %s UTC, with %s entrant%s", sql_text(row, 0), sql_text(row, 1),
                      sql_text(row, 2), plural(sqlite3_column_int64(row, 2)));
    }
    return words;
}

bool run_resolve_aloud(store *db, const char *name, int64_t *run, desc_error *error) {
    if (!run_resolve(db, name, run, error)) {
        return false;
    }
    if (name) {
        return true;
    }
    char *taken = run_in_words(db, *run);
    console_note("desc: taking the latest, %s", taken);
    free(taken);
    int64_t largest = sql_run(db,
                              "SELECT id FROM runs JOIN run_entrants ON run = id"
                              " WHERE command IN ('run', 'merge') OR id = ?1 GROUP BY id"
                              " ORDER BY count(*) DESC, id = ?1 DESC, recency DESC",
                              "i", *run);
    if (largest && largest != *run) {
        char *other = run_in_words(db, largest);
        console_note("desc: %s, is larger; give its number or tag if you meant that one", other);
        free(other);
    }
    return sql_ok(db, error);
}

void run_mention_moved_tag(store *db, int64_t run) {
    sqlite3_stmt *row = sql_query(db,
                                  "SELECT old.tag, old.id, old.tournament <> new.tournament"
                                  " FROM runs new JOIN runs old USING (tag)"
                                  " WHERE new.id = ?1 AND old.id <> ?1 ORDER BY old.recency DESC",
                                  "i", run);
    if (sql_row(db, row) && sqlite3_column_int(row, 2)) {
        console_note("desc: the tag '%s' now stands for run %" PRId64 ", and no longer for run %s",
                     sql_text(row, 0), run, sql_text(row, 1));
    }
    sql_done(row);
}
