/* The part of <desc/search.h> that only the project itself needs. */
#pragma once

#include <desc/search.h>

#include "core/search/map.h"

enum { DESC_SEARCH_ALGORITHMS = 4 };

/* As desc_search_start, on a map. With `to` NULL the target is any goal cell of a maze. */
bool desc_search_start_on(desc_search *search, const desc_map *map, desc_pos from,
                          const desc_pos *to);

/* Makes BFS faster on a map of the search's size, at the cost of one pass over it. The map must
 * then last, unchanged, until the search is freed or started on another. */
void desc_search_expect_many(desc_search *search, const desc_map *map);

/* How many steps the search has made. */
int32_t desc_search_steps(const desc_search *search);

/* Makes up to `count` steps. */
void desc_search_advance(desc_search *search, int32_t count);
