/* A first tree: a spanning tree whose longest path goes to and fro along bands of rows or columns,
 * and zigzags within them. */
#pragma once

#include "core/planner/tree.h"

typedef struct desc_sweep {
    int32_t leader;
    bool by_columns;
    int32_t band; /* lines to each */
    int32_t rows; /* it keeps to so many, from the top */
} desc_sweep;

/* Lays the tree anew, from the body as it lies in `view`. */
void desc_tree_span(desc_tree *tree, const desc_view *view, desc_sweep sweep, desc_budget *budget);
