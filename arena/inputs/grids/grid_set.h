/* The grids of a tournament: found, read and named.
 *
 * Any comment whose first word is "secret", in any case, marks a grid as secret. */
#pragma once

#include "arena/base/digest.h"
#include "arena/inputs/config/config.h"

/* The comment line that keeps a grid out of what is published. */
#define SECRET_MARK "; secret"

typedef struct named_grid {
    char *name; /* unique in its set, and safe to print */
    char *path; /* NULL if it is bundled, or in no file */
    bool is_bundled;
    bool is_secret;     /* its file has a SECRET_MARK */
    const char *family; /* static: a generator's, "handmade" for other bundled grids, or NULL */
    desc_grid grid;
    digest hash; /* of the rows as desc_grid_format writes them */
    bool has_bound;
    int64_t bound; /* under the tournament's rules */
} named_grid;

typedef struct grid_set {
    named_grid *items;
    size_t count;
} grid_set;

/* Each mention is a file, a folder of *.grid files or a bundled name; none means the bundled suite.
 * A file that is named twice counts once. Free `set` even after a failure. */
bool grid_set_load(const mention_list *wanted, grid_set *set, desc_error *error);

/* The same for one GRID of the command line; the set then has exactly one item. */
bool grid_set_load_one(const char *name, grid_set *set, desc_error *error);

/* Adds a grid that is in no file, taking it over. */
void grid_set_add(grid_set *set, const char *name, desc_grid grid);

void grid_set_add_copy(grid_set *set, const named_grid *original);

void grid_set_free(grid_set *set);
