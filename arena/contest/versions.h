/* Strategies that come from the database: NAME@3, NAME@TAG, NAME@best, NAME@previous, and a NAME
 * whose file is gone. */
#pragma once

#include "arena/inputs/entrants/roster.h"
#include "arena/store/history.h"

typedef struct chosen_version {
    history history; /* without versions if no such strategy is stored */
    char *name;      /* what stands before the @ */
    size_t version;  /* 0 if there is no @ */
} chosen_version;

/* Reads NAME or NAME@VERSION. `present` has this command's entrants, built, which say whose file
 * NAME is and what it holds now. Free `found` even after a failure. */
bool version_find(store *db, const char *text, const char *folder, const roster *present,
                  chosen_version *found, desc_error *error);
void chosen_version_free(chosen_version *found);

/* Gives such an entrant of `all` its plugin. `known` has the names to suggest if there is none. */
bool version_fetch(store *db, const roster *all, entrant *each, const config *known,
                   desc_error *error);

#define NO_SOURCE_KEPT "a build but no source is kept, as for a .so file or from an older database"

/* Writes the chosen version's files to `path`, which is a folder if there are several. It replaces
 * nothing that the strategy is built from now. */
bool version_export(store *db, const chosen_version *which, const char *path, desc_error *error);
