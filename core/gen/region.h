/* Making sure that the start is not walled in, and finding where the DESC can go from it. */
#pragma once

#include "core/game/grid.h"

/* A cell is named by its index in the grid's `cells`. */
typedef struct desc_region {
    int32_t *cells; /* all that can be reached, the start cells among them */
    int32_t count;
    uint8_t *holds; /* for each cell of the grid, whether it is one of them */
    int32_t opened; /* how many walls were taken out */
} desc_region;

/* Frees the start cells, and takes out the fewest walls that join them to the grid's largest open
 * region. On failure there is nothing to free. */
bool desc_region_open_from_start(desc_region *region, desc_grid *grid, desc_error *error);
void desc_region_free(desc_region *region);
