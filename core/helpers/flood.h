/* Counting the cells that can be reached, 64 at a time: a flood fill over rows of bits. */
#pragma once

#include <desc/strategy.h>
#include <stdbool.h>

typedef struct desc_flood desc_flood;

/* For any view with this one's rows, columns and stride. It uses the best instructions that the
 * processor has, unless `portable`; the counts are the same. NULL if memory runs out. */
desc_flood *desc_flood_create(const desc_view *view, bool portable);
/* NULL is allowed. */
void desc_flood_free(desc_flood *flood);

/* The free cells and spam that paths beginning with these moves reach. It may stop at `enough` or
 * more. */
int32_t desc_flood_count(desc_flood *flood, const desc_view *view, uint32_t moves, int32_t enough);

/* The cells and the heads of the last count, whatever has been played since. Its body is only the
 * two heads. */
const desc_view *desc_flood_view(const desc_flood *flood);
