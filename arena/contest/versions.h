/* Strategies that come from the database: NAME@3, NAME@TAG, NAME@best, NAME@previous, and a NAME
 * whose file is gone.
 *
 * Of equals, @best is the oldest. @previous differs from the present version, which is the file
 * as it is now if the same command enters it, and otherwise the last that played. Where NAME
 * could be several competitors, the one in the same command or in the working folder is taken. A
 * [strategy] section's versions have the parameters that they had then. */
#pragma once

#include "arena/intake/entrants/roster.h"
#include "arena/store/history.h"

typedef struct chosen_version {
    competitor who;  /* its id is 0 if no such competitor is stored */
    history history; /* then without versions */
    char *name;      /* that it was asked for by */
    size_t version;  /* 0 if none was asked for */
} chosen_version;

/* `present` has this command's entrants, built, which say whose file NAME is and what it holds now.
 * Free `found` even after a failure. */
bool version_find(store *db, const typed_name *typed, const char *folder, const roster *present,
                  chosen_version *found, desc_error *error);
void chosen_version_free(chosen_version *found);

/* Gives such an entrant of `all` its author, version and plugin. `known` has the names to suggest
 * if there is none. */
bool version_fetch(store *db, const roster *all, entrant *each, const config *known,
                   desc_error *error);

#define NO_SOURCE_KEPT "a build but no source is kept, as for a .so file or from an older database"

/* Writes the chosen version's files to `path`, which is a folder if there are several. It replaces
 * nothing that the strategy is built from now. */
bool version_export(store *db, const chosen_version *which, const char *path, desc_error *error);

/* Without the sandbox, a source may have included a file from anywhere. */
bool source_leaves_folder(const char *name);
/* Makes the folders that it needs. One that would leave `folder` gets a warning instead. */
bool source_write_into(const char *folder, const named_text *file, desc_error *error);
