#include "arena/store/history.h"

#include <string.h>

#include "arena/base/memory.h"
#include "arena/store/sql.h"

static bool is_same(const digest *a, const digest *b) {
    return *a->hex && strcmp(a->hex, b->hex) == 0;
}

size_t history_version_like(const history *all, const digest *plugin, const digest *sources) {
    for (size_t i = 0; i < all->entries.count; i++) {
        const entry *each = &all->entries.items[i];
        if (all->version_of[i] &&
            (is_same(&each->plugin, plugin) || is_same(&each->sources, sources))) {
            return all->version_of[i];
        }
    }
    return 0;
}

bool history_load(store *db, const strategy_query *wanted, history *out, desc_error *error) {
    *out = (history){0};
    bool ok = entries_find(db, wanted, &out->entries, error);
    out->version_of = allocate(out->entries.count, sizeof *out->version_of);
    for (size_t i = 0; i < out->entries.count; i++) {
        const entry *each = &out->entries.items[i];
        if (*each->plugin.hex) {
            size_t known = history_version_like(out, &each->plugin, &each->sources);
            out->version_of[i] = known ? known : ++out->count;
        }
    }
    return ok;
}

void history_free(history *all) {
    entries_free(&all->entries);
    free(all->version_of);
    *all = (history){0};
}

size_t history_latest(const history *all, size_t except) {
    for (size_t i = all->entries.count; i-- > 0;) {
        size_t version = all->version_of[i];
        if (version && version != except && !all->entries.items[i].recalled) {
            return version;
        }
    }
    return 0;
}

/* A later run counts for more, and within a run the file for more than versions recalled beside it.
 */
static int64_t claim_to_tag(const entry *each) {
    return 2 * each->recency + !each->recalled;
}

size_t history_tagged(const history *all, const char *tag) {
    size_t version = 0;
    int64_t best = -1;
    for (size_t i = 0; *tag && i < all->entries.count; i++) {
        const entry *each = &all->entries.items[i];
        if (strcmp(each->tag, tag) == 0 && claim_to_tag(each) >= best) {
            bool is_rival = claim_to_tag(each) == best && all->version_of[i] != version;
            version = is_rival ? 0 : all->version_of[i];
            best = claim_to_tag(each);
        }
    }
    return version;
}

version_facts history_facts(const history *all, size_t version) {
    version_facts facts = {.tag = ""};
    for (size_t i = 0; i < all->entries.count; i++) {
        const entry *each = &all->entries.items[i];
        if (all->version_of[i] == version) {
            facts.first = facts.first ? facts.first : each;
            facts.last = each;
            facts.sources = *each->sources.hex ? each->sources : facts.sources;
            facts.tag = history_tagged(all, each->tag) == version ? each->tag : facts.tag;
        }
    }
    return facts;
}

bool history_plugin(store *db, const entry *of, plugin_image *plugin, desc_error *error) {
    *plugin = (plugin_image){.identity = of->plugin};
    sqlite3_stmt *row =
        sql_query(db, "SELECT image FROM plugins WHERE hash = ?", "t", of->plugin.hex);
    while (sql_row(db, row)) {
        plugin->bytes = sql_bytes(row, 0);
    }
    sql_expect(db, plugin->bytes.data != NULL);
    return sql_ok(db, error);
}
