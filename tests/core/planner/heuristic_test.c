#include <criterion/criterion.h>

#include "core/game/game.h"
#include "core/planner/heuristic.h"
#include "tests/support/grids.h"

/* Plays the move, and returns whether it crunched. */
static bool check_effect(desc_game *game, desc_move move) {
    const desc_view *view = desc_game_view(game);
    int32_t head = desc_move_head(move), length = view->length;
    int32_t old_tail = desc_cell_index(view, desc_head(view, !head));
    desc_move_effect effect = desc_move_effect_of(view, move);
    cr_assert(desc_game_play(game, move));
    cr_assert(effect.head == desc_cell_index(view, desc_head(view, head)) &&
              effect.tail == desc_cell_index(view, desc_head(view, !head)) &&
              effect.crunched == (view->length > length) &&
              (effect.crunched || effect.vacated == old_tail));
    return effect.crunched;
}

Test(heuristic, predicts_each_move_as_the_rules_play_it) {
    desc_random random = desc_random_seeded(1);
    int crunches = 0;
    for (int round = 0; round < 200; round++) {
        desc_grid grid = random_grid(&random, 5, 5, 0.1, 0.3);
        desc_rules rules = random_rules(&random);
        desc_game *game = desc_game_start(&grid, &rules);
        for (int i = 0; i < 200 && !desc_is_over(desc_game_view(game)); i++) {
            desc_move move = (desc_move)desc_random_below(&random, DESC_MOVE_COUNT);
            crunches += desc_is_legal(desc_game_view(game), move) && check_effect(game, move);
        }
        desc_game_free(game);
        desc_grid_free(&grid);
    }
    cr_assert_gt(crunches, 200);
}
