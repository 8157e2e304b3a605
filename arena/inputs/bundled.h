/* The strategies and grids that are installed with `desc`. */
#pragma once

#include "arena/base/memory.h"
#include "arena/base/suggest.h"

typedef enum bundle { BUNDLED_STRATEGIES, BUNDLED_GRIDS } bundle;

/* Adds their paths. It is an error that there are none. */
bool bundled_list(bundle which, string_list *paths, desc_error *error);
/* The same, for their names. */
bool bundled_names(bundle which, string_list *names, desc_error *error);

/* The path for a bundled name, for the caller to free, or NULL. */
char *bundled_find(bundle which, const char *name);

static inline bool bundled_has(bundle which, const char *name) {
    char *path = bundled_find(which, name);
    bool found = path != NULL;
    free(path);
    return found;
}

void bundled_offer_names(bundle which, suggestion *hint);
