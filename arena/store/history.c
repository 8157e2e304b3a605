#include "arena/store/history.h"

#include <string.h>

#include "arena/base/memory.h"
#include "arena/store/sql.h"

static bool is_same(const digest *a, const digest *b) {
    return *a->hex && strcmp(a->hex, b->hex) == 0;
}

size_t history_version_like(const history *all, const digest *plugin, const digest *sources) {
    for (size_t i = 0; i < all->entrant_count; i++) {
        const past_entrant *each = &all->entrants[i];
        if (each->version && (is_same(&each->plugin, plugin) || is_same(&each->sources, sources))) {
            return each->version;
        }
    }
    return 0;
}

bool history_load(store *db, int64_t who, history *out, desc_error *error) {
    *out = (history){0};
    sqlite3_stmt *row = sql_query(
        db,
        "SELECT run, position, recency, competitor, author, started, overrides, tag, plugin, "
        "sources,"
        " suffix = '' AND e.version IS NULL, recalled_as NOT NULL, command NOT IN ('play', 'tune')"
        "   AND EXISTS (SELECT 1 FROM run_matches r WHERE (r.run, r.entrant) = (e.run, position))"
        " FROM run_entrants e JOIN runs ON runs.id = run LEFT JOIN setups s ON s.id = setup"
        " WHERE competitor = ?1 OR author = ?1 ORDER BY run, position",
        "i", who);
    while (sql_row(db, row)) {
        past_entrant next = {.run = sqlite3_column_int64(row, 0),
                             .position = sqlite3_column_int64(row, 1),
                             .recency = sqlite3_column_int64(row, 2),
                             .competitor = sqlite3_column_int64(row, 3),
                             .author = sqlite3_column_int64(row, 4),
                             .started = string_copy(sql_text(row, 5)),
                             .overrides = string_copy(sql_text(row, 6)),
                             .tag = string_copy(sql_text(row, 7)),
                             .plugin = sql_digest(row, 8),
                             .sources = sql_digest(row, 9),
                             .is_plain = sqlite3_column_int(row, 10),
                             .recalled = sqlite3_column_int(row, 11),
                             .in_tournament = sqlite3_column_int(row, 12)};
        if (*next.plugin.hex) {
            size_t known = history_version_like(out, &next.plugin, &next.sources);
            next.version = known ? known : ++out->count;
        }
        *APPEND(out->entrants, out->entrant_count) = next;
    }
    return sql_ok(db, error);
}

void history_free(history *all) {
    for (past_entrant *each = all->entrants; each < all->entrants + all->entrant_count; each++) {
        free(each->started);
        free(each->overrides);
        free(each->tag);
    }
    free(all->entrants);
    *all = (history){0};
}

void history_renumber(store *db) {
    int64_t id = 0;
    while ((id = sql_run(db,
                         "SELECT min(competitor) FROM run_entrants"
                         " WHERE competitor > ? AND version NOT NULL",
                         "i", id))) {
        history all;
        history_load(db, id, &all, &(desc_error){0});
        for (past_entrant *each = all.entrants; each < all.entrants + all.entrant_count; each++) {
            sql_run(db,
                    "UPDATE run_entrants SET version = ?1 WHERE ?1 AND version <> ?1"
                    " AND (run, position, competitor) = (?2, ?3, ?4)",
                    "iiii", (int64_t)each->version, each->run, each->position, id);
        }
        history_free(&all);
    }
}

size_t history_latest(const history *all, size_t except) {
    for (size_t i = all->entrant_count; i-- > 0;) {
        size_t version = all->entrants[i].version;
        if (version && version != except && !all->entrants[i].recalled) {
            return version;
        }
    }
    return 0;
}

/* A later run counts for more, and within a run the file for more than versions recalled beside it.
 */
static int64_t claim_to_tag(const past_entrant *each) {
    return 2 * each->recency + !each->recalled;
}

size_t history_tagged(const history *all, const char *tag) {
    size_t version = 0;
    int64_t best = -1;
    for (size_t i = 0; *tag && i < all->entrant_count; i++) {
        const past_entrant *each = &all->entrants[i];
        if (strcmp(each->tag, tag) == 0 && claim_to_tag(each) >= best) {
            bool is_rival = claim_to_tag(each) == best && each->version != version;
            version = is_rival ? 0 : each->version;
            best = claim_to_tag(each);
        }
    }
    return version;
}

version_facts history_facts(const history *all, size_t version) {
    version_facts facts = {.tag = ""};
    for (size_t i = 0; i < all->entrant_count; i++) {
        const past_entrant *each = &all->entrants[i];
        if (each->version == version) {
            facts.first = facts.first ? facts.first : each;
            facts.last = each;
            facts.sources = *each->sources.hex ? each->sources : facts.sources;
            facts.tag = history_tagged(all, each->tag) == version ? each->tag : facts.tag;
        }
    }
    return facts;
}

bool history_plugin(store *db, const past_entrant *of, plugin_image *plugin, desc_error *error) {
    *plugin = (plugin_image){.identity = of->plugin};
    sqlite3_stmt *row =
        sql_query(db, "SELECT image FROM plugins WHERE hash = ?", "t", of->plugin.hex);
    while (sql_row(db, row)) {
        plugin->bytes = sql_bytes(row, 0);
    }
    sql_expect(db, plugin->bytes.data != NULL);
    return sql_ok(db, error);
}
