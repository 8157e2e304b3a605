/* desc_paths_room floods where it can, and must then be no different from the search. */
#include <criterion/criterion.h>
#include <string.h>

#include "core/game/game.h"
#include "core/helpers/flood.h"
#include "core/helpers/path.h"
#include "tests/support/grids.h"

/* Widths lie round the multiples of 64, where a row takes another word. */
static desc_game *random_position(desc_random *random) {
    int32_t cols =
        64 * (int32_t)desc_random_below(random, 4) + (int32_t)desc_random_below(random, 7) - 3;
    cols = cols < 2 || desc_random_below(random, 3) == 0
               ? 2 + (int32_t)desc_random_below(random, 60)
               : cols;
    desc_grid grid = random_grid(random, 1 + (int32_t)desc_random_below(random, 30), cols,
                                 0.45 * desc_random_unit(random), 0.3);
    desc_rules rules = random_rules(random);
    desc_game *game = desc_game_start(&grid, &rules);
    desc_grid_free(&grid);
    for (int i = 0; i < 600; i++) {
        desc_game_play(game, (desc_move)desc_random_below(random, i % 8 ? 4 : 8));
    }
    return game;
}

static int32_t count_by_search(desc_paths *paths, const desc_view *view, uint32_t options,
                               int32_t enough) {
    int32_t count = 0;
    desc_paths_start(paths, view, options);
    for (desc_pos cell; count < enough && desc_paths_next(paths, &cell);) {
        count++;
    }
    return count;
}

Test(room, a_flood_counts_what_the_search_reaches_with_either_set_of_instructions) {
    desc_random random = desc_random_seeded(1);
    for (int round = 0; round < 400; round++) {
        desc_game *game = random_position(&random);
        const desc_view *view = desc_game_view(game);
        desc_paths *paths = desc_paths_create(view);
        desc_flood *flood = desc_flood_create(view, round % 2);
        for (int i = 0; i < 4; i++) {
            uint32_t moves = desc_random_below(&random, 256);
            desc_flood_count(flood, view, DESC_FROM_BOTH,
                             1); /* one that stops early leaves no trace */
            cr_assert_eq(desc_flood_count(flood, view, moves, INT32_MAX),
                         count_by_search(paths, view, moves, INT32_MAX));
        }
        desc_flood_free(flood);
        desc_paths_free(paths);
        desc_game_free(game);
    }
}

Test(room, its_search_can_be_asked_for_distances_even_after_moves_are_undone) {
    desc_random random = desc_random_seeded(2);
    for (int round = 0; round < 300; round++) {
        desc_game *game = random_position(&random);
        const desc_view *view = desc_game_view(game);
        desc_paths *paths = desc_paths_create(view), *searched = desc_paths_create(view);
        uint32_t options = desc_random_below(&random, 2 * DESC_COUNT_SWITCH);
        int32_t enough = (int32_t)desc_random_below(&random, (uint32_t)(view->rows * view->cols));
        cr_assert_eq(desc_paths_room(paths, view, options, enough),
                     count_by_search(searched, view, options, enough));
        desc_game_rewind(game, 0);
        for (int32_t i = 0; i < view->rows * view->cols; i++) {
            desc_pos cell = {i / view->cols, i % view->cols};
            cr_assert_eq(desc_paths_distance(paths, cell), desc_paths_distance(searched, cell));
        }
        desc_paths_free(searched);
        desc_paths_free(paths);
        desc_game_free(game);
    }
}

Test(room, one_search_serves_views_with_different_strides) {
    desc_grid grid = grid_of("..#.\n.#..\n....");
    desc_rules rules = desc_rules_default();
    desc_game *game = desc_game_start(&grid, &rules);
    desc_view wide = *desc_game_view(game);
    uint8_t cells[5][40];
    for (int row = 0; row < 5; row++) {
        memcpy(cells[row], wide.cells + (row - 1) * wide.stride - 1, 6);
    }
    wide.cells = &cells[1][1];
    wide.stride = 40;
    desc_paths *paths = desc_paths_create(desc_game_view(game));
    for (int round = 0; round < 4; round++) {
        cr_expect_eq(
            desc_paths_room(paths, round % 2 ? &wide : desc_game_view(game), DESC_FROM_BOTH, 99),
            8);
        cr_expect_eq(desc_paths_distance(paths, (desc_pos){0, 3}), 7);
    }
    desc_paths_free(paths);
    desc_game_free(game);
    desc_grid_free(&grid);
}
