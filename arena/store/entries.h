/* A strategy's entries in the stored runs, and which strategy a name means.
 *
 * A strategy is known by its location: the full path of its file or folder, or its bundled name. So
 * two students' mine.c are two strategies. A [strategy] section is known by its name. */
#pragma once

#include "arena/base/digest.h"
#include "arena/store/store.h"

typedef struct entry {
    int64_t run, position, recency;
    char *name, *started;
    char *location, *overrides, *tag; /* each may be "" */
    digest plugin, sources;           /* "" if it was rejected; "" if none are kept */
    bool by_path;                     /* named after its file */
    bool recalled;                    /* taken from the database, as mine@3 is */
    bool in_tournament;               /* it has matches, and not from `play` or `tune` */
} entry;

typedef struct entry_list {
    entry *items; /* oldest first */
    size_t count;
} entry_list;

typedef struct strategy_query {
    const char *name;     /* a name or a path */
    const char *folder;   /* that a path starts from */
    const char *location; /* NULL, or where this command's entrant of that name lies */
    bool is_section;      /* that entrant is a [strategy] section */
    bool strict;          /* of several namesakes, not even the one in `folder` is taken */
} strategy_query;

/* Finding none is no failure; a name that fits several strategies is. Free `found` in any case. */
bool entries_find(store *db, const strategy_query *wanted, entry_list *found, desc_error *error);
void entries_free(entry_list *all);

/* Adds to the error the stored strategies that `name` may have meant; false. */
bool entries_suggest(store *db, const char *name, desc_error *error);

/* A location as the database keeps it, for the caller to free. Beneath the folder that holds .desc
 * it starts from there, so that the project can be moved. */
char *location_to_store(const store *db, const char *location);
