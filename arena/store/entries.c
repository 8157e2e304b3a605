#include "arena/store/entries.h"

#include <string.h>

#include "arena/base/path.h"
#include "arena/base/suggest.h"
#include "arena/inputs/compile/owner.h"
#include "arena/inputs/entrants/roster.h"
#include "arena/store/sql.h"

/* The folder that holds the database's .desc, or NULL if it is not in one. */
static char *project_folder(const store *db) {
    char *file = path_full(db->path), *folder = path_folder(file);
    char *project = strcmp(path_name(folder), ".desc") == 0 ? path_folder(folder) : NULL;
    free(folder);
    free(file);
    return project;
}

char *location_to_store(const store *db, const char *location) {
    char *project = project_folder(db);
    const char *within = project ? path_beneath(project, location) : NULL;
    free(project);
    return within ? path_literal(within) : string_copy(location);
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

static void load_all(store *db, entry_list *all) {
    char *project = project_folder(db);
    sqlite3_stmt *row = sql_query(
        db,
        "SELECT run, position, recency, name, started, location, overrides, tag, plugin, sources,"
        " path NOT NULL, recalled, command NOT IN ('play', 'tune') AND EXISTS"
        "   (SELECT 1 FROM run_matches r WHERE (r.run, r.entrant) = (e.run, position))"
        " FROM run_entrants e JOIN runs ON runs.id = run LEFT JOIN setups s ON s.id = setup"
        " ORDER BY run, position",
        "");
    while (sql_row(db, row)) {
        const char *location = sql_text(row, 5);
        *APPEND(all->items, all->count) =
            (entry){.run = sqlite3_column_int64(row, 0),
                    .position = sqlite3_column_int64(row, 1),
                    .recency = sqlite3_column_int64(row, 2),
                    .name = string_copy(sql_text(row, 3)),
                    .started = string_copy(sql_text(row, 4)),
                    .location = strncmp(location, "./", 2) == 0
                                    ? full_path(project ? project : ".", location)
                                    : string_copy(location),
                    .overrides = string_copy(sql_text(row, 6)),
                    .tag = string_copy(sql_text(row, 7)),
                    .plugin = sql_digest(row, 8),
                    .sources = sql_digest(row, 9),
                    .by_path = sqlite3_column_int(row, 10),
                    .recalled = sqlite3_column_int(row, 11),
                    .in_tournament = sqlite3_column_int(row, 12)};
    }
    free(project);
}

static void entry_free(entry *each) {
    free(each->name);
    free(each->started);
    free(each->location);
    free(each->overrides);
    free(each->tag);
}

void entries_free(entry_list *all) {
    for (size_t i = 0; i < all->count; i++) {
        entry_free(&all->items[i]);
    }
    free(all->items);
    *all = (entry_list){0};
}

/* What mine@best stood for in one run is no name for later ones. */
static bool is_named(const entry *each, const char *name) {
    return entrant_name_is(each->name, name) && !(each->recalled && strchr(name, '@'));
}

static bool file_is_named(const entry *each, const char *name) {
    char *stem = path_stem(each->location);
    bool fits = (*stem && strcmp(stem, name) == 0) || (each->by_path && is_named(each, name));
    free(stem);
    return fits;
}

static bool is_in_folder(const char *location, const char *folder) {
    char *beside = full_path(folder, path_name(location));
    bool same = strcmp(beside, location) == 0;
    free(beside);
    return same;
}

static void add_once(string_list *list, const char *text) {
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->items[i], text) == 0) {
            return;
        }
    }
    string_list_add(list, string_copy(text));
}

static void offer_locations(const string_list *locations, suggestion *hint) {
    char *working = path_full(".");
    for (size_t i = 0; i < locations->count; i++) {
        const char *within = path_beneath(working, locations->items[i]);
        suggestion_offer(hint, within ? within : locations->items[i]);
    }
    free(working);
}

/* Returns whether a section has had that name too. */
static bool find_namesakes(const entry_list *all, const char *name, string_list *locations) {
    bool has_section = false;
    for (const entry *each = all->items; each < all->items + all->count; each++) {
        if (file_is_named(each, name)) {
            add_once(locations, each->location);
        } else {
            has_section |= is_named(each, name);
        }
    }
    return has_section;
}

/* Leaves `*location` NULL for a section, or for a name that is unknown. */
static bool choose_namesake(const entry_list *all, const strategy_query *wanted, char **location,
                            desc_error *error) {
    string_list namesakes = {0};
    bool has_section = find_namesakes(all, wanted->name, &namesakes);
    bool is_alone = namesakes.count == 1 && !(has_section && wanted->strict);
    size_t fitting = 0;
    for (size_t i = 0; i < namesakes.count; i++) {
        const char *each = namesakes.items[i];
        if ((is_alone || (!wanted->strict && is_in_folder(each, wanted->folder))) && !fitting++) {
            *location = string_copy(each);
        }
    }
    bool ok = namesakes.count == 0 || fitting == 1;
    if (!ok) {
        suggestion hint = {.typed = ""};
        offer_locations(&namesakes, &hint);
        desc_error_set(error, "more than one strategy has been called '%s'; give its path: %s",
                       wanted->name, hint.all);
    }
    string_list_free(&namesakes);
    return ok;
}

static bool has_location(const entry_list *all, const char *location) {
    for (size_t i = 0; i < all->count; i++) {
        if (strcmp(all->items[i].location, location) == 0) {
            return true;
        }
    }
    return false;
}

static bool choose_location(const entry_list *all, const strategy_query *wanted, char **location,
                            desc_error *error) {
    char *path = full_path(wanted->folder, wanted->name);
    bool ok = true;
    if (wanted->location) {
        char *stem = path_stem(wanted->location);
        bool by_name = wanted->is_section && strcmp(stem, wanted->name) != 0;
        *location = by_name ? NULL : string_copy(wanted->location);
        free(stem);
    } else if (has_location(all, wanted->name)) {
        *location = string_copy(wanted->name);
    } else if (has_location(all, path) || (path_is_plain_file(path) && strchr(wanted->name, '.'))) {
        *location = string_copy(path);
    } else {
        ok = choose_namesake(all, wanted, location, error);
    }
    free(path);
    return ok;
}

/* In older databases a section's location is its name, as a bundled strategy's is. */
static bool belongs(const entry *each, const char *location, const char *name) {
    bool by_name = !location || (!strchr(location, '/') && !each->by_path);
    return (location && strcmp(each->location, location) == 0) || (by_name && is_named(each, name));
}

bool entries_find(store *db, const strategy_query *wanted, entry_list *found, desc_error *error) {
    *found = (entry_list){0};
    if (!*wanted->name) {
        return true;
    }
    load_all(db, found);
    char *location = NULL;
    bool ok = sql_ok(db, error) && choose_location(found, wanted, &location, error);
    size_t kept = 0;
    for (entry *each = found->items; each < found->items + found->count; each++) {
        if (belongs(each, location, wanted->name)) {
            found->items[kept++] = *each;
        } else {
            entry_free(each);
        }
    }
    found->count = kept;
    free(location);
    return ok;
}

bool entries_suggest(store *db, const char *name, desc_error *error) {
    entry_list all = {0};
    string_list choices = {0};
    load_all(db, &all);
    char *stem = path_stem(name);
    find_namesakes(&all, stem, &choices);
    free(stem);
    bool has_namesakes = choices.count > 0;
    for (size_t i = 0; !has_namesakes && i < all.count; i++) {
        if (!all.items[i].recalled && !strchr(all.items[i].name, '=')) {
            add_once(&choices, all.items[i].name);
        }
    }
    suggestion hint = {.typed = has_namesakes ? "" : name};
    offer_locations(&choices, &hint);
    suggestion_append(&hint, has_namesakes ? "of that name it has" : "it has", error);
    string_list_free(&choices);
    entries_free(&all);
    return false;
}
