/* The [DATA] figures of a stored run. */
#pragma once

#include "arena/base/memory.h"
#include "arena/store/results.h"

/* Adds the name of each figure that a match of the run printed, in alphabetical order. */
bool figures_list(store *db, const results *all, string_list *names, desc_error *error);

/* For each grid, the mean over the matches on it that printed the figure, or NaN if none did. */
bool figures_by_grid(store *db, const results *all, const char *name, double *means,
                     desc_error *error);
