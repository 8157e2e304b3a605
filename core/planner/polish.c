#include "core/planner/polish.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/numbers.h"
#include "core/planner/exchange.h"
#include "core/planner/tree_game.h"

/* Fewer tries than this do not pay for a copy of the tree. */
enum { LEAST_TRIES = 20 };

/* A try makes so many passes over the cells within a radius along the tree. */
enum { PASSES = 3, RADIUS = 30 };
static const desc_exchange_terms shaking = {.temperature = DESC_TREE_STEP * 3 / 10, .reach = 20};

static void shake(desc_tree *tree, desc_random *random, desc_budget *budget) {
    int32_t middle = (int32_t)desc_random_below(random, (uint32_t)tree->count);
    int32_t first = DESC_MAX(middle - RADIUS, 0), end = DESC_MIN(middle + RADIUS, tree->count);
    for (int32_t pass = 0; pass < PASSES; pass++) {
        desc_exchange_each(tree, first, end, shaking, random, budget);
    }
}

void desc_tree_polish(desc_tree *tree, desc_game *game, int64_t work, desc_random *random,
                      desc_budget *budget) {
    const desc_view *view = desc_game_view(game);
    int64_t origin = desc_game_played(game), start = budget->work,
            floor = DESC_MAX(start - work, 0);
    int64_t cells = (int64_t)view->rows * view->stride;
    size_t size = (size_t)cells * sizeof(desc_node);
    desc_tree_play(tree, game, budget);
    desc_node *best = work > LEAST_TRIES * (start - budget->work + cells) ? malloc(size) : NULL;
    if (!best) {
        return;
    }
    for (int64_t best_score = INT64_MIN;; desc_tree_play(tree, game, budget)) {
        if (view->score >= best_score) {
            best_score = view->score;
            memcpy(best, tree->nodes, size);
        } else {
            memcpy(tree->nodes, best, size);
        }
        desc_budget_spend(budget, WORK_PER_COPIED_NODE * cells);
        desc_game_rewind(game, origin);
        if (budget->work <= floor) {
            break;
        }
        shake(tree, random, budget);
    }
    free(best);
    desc_tree_play(tree, game, budget);
}
