/* What a beam search needs: copying a position into a game, and its hash. */
#include <criterion/criterion.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "core/formats/grid_file.h"
#include "core/game/game.h"
#include "tests/support/files.h"
#include "tests/support/grids.h"

static desc_game *game_after(desc_grid grid, desc_rules rules, const char *moves) {
    desc_game *game = desc_game_start(&grid, &rules);
    desc_grid_free(&grid);
    for (; *moves; moves++) {
        cr_assert(desc_game_play(game, desc_move_from_letter(*moves)));
    }
    return game;
}

/* All that the hash covers, but for the last head. */
static const char *position_in_words(const desc_view *view) {
    char *cells = until_test_ends(desc_grid_format(
        &(desc_grid){view->rows, view->cols, view->stride, (uint8_t *)view->cells}));
    char *body = until_test_ends(calloc((size_t)view->length + 1, 2));
    for (int32_t i = 0; i < view->length; i++) {
        body[2 * i] = (char)('a' + view->body[i].row);
        body[2 * i + 1] = (char)('a' + view->body[i].col);
    }
    return text_of("%s%s", cells, body);
}

static void expect_same(const desc_view *a, const desc_view *b) {
    cr_assert_str_eq(position_in_words(a), position_in_words(b));
    cr_assert(a->score == b->score && a->steps == b->steps && a->spam_left == b->spam_left &&
              a->legal_moves == b->legal_moves && a->last_head == b->last_head);
    cr_assert_eq(desc_position_hash(a), desc_position_hash(b));
}

Test(copy, an_assigned_game_plays_on_as_its_original_does_whatever_it_held) {
    desc_random random = desc_random_seeded(3);
    desc_game *copy = game_after(grid_of("..*"), desc_rules_default(), "E");
    for (int round = 0; round < 200; round++) {
        desc_game *game =
            game_after(random_grid(&random, 4 + round / 50, 6, 0.1, desc_random_unit(&random)),
                       random_rules(&random), "");
        for (int i = 0; i < 60; i++) {
            if (i % 20 == 0) {
                cr_assert(desc_game_assign(copy, desc_game_view(game)));
                cr_assert_not(desc_game_undo(copy));
            }
            desc_move move = (desc_move)desc_random_below(&random, DESC_MOVE_COUNT);
            cr_assert_eq(desc_game_play(copy, move), desc_game_play(game, move));
        }
        cr_assert(desc_game_assign(copy, desc_game_view(copy)));
        expect_same(desc_game_view(copy), desc_game_view(game));
        desc_game_free(game);
    }
    desc_game_free(copy);
}

static uint64_t hash_after(const char *moves, int32_t switch_points) {
    desc_rules rules = desc_rules_default();
    rules.switch_points = switch_points;
    desc_game *game = game_after(grid_of(".....\n....*"), rules, moves);
    uint64_t hash = desc_position_hash(desc_game_view(game));
    desc_game_free(game);
    return hash;
}

Test(copy, the_hash_leaves_out_the_way_there_and_the_last_head_unless_a_switch_costs) {
    cr_expect_eq(hash_after("E", 0), hash_after("EEw", 0));
    cr_expect_neq(hash_after("E", -1), hash_after("EEw", -1));
    cr_expect_eq(hash_after("E", -1), hash_after("EwE", -1));
    cr_expect_neq(hash_after("E", 0), hash_after("ESEN", 0));
}

Test(copy, different_positions_have_different_hashes) {
    enum { POSITIONS = 30000 };
    desc_random random = desc_random_seeded(4);
    desc_game *game = game_after(random_grid(&random, 6, 7, 0, 0.3), desc_rules_default(), "");
    cr_assert(hcreate(2 * POSITIONS));
    for (int i = 0; i < POSITIONS; i++) {
        if (i % 100 == 0) {
            desc_game_rewind(game, 0);
        }
        desc_game_play(game, (desc_move)desc_random_below(&random, DESC_MOVE_COUNT));
        const desc_view *view = desc_game_view(game);
        /* Were its low 40 bits random, two would meet in one such test in some thousands. */
        ENTRY entry = {(char *)text_of("%llx", desc_position_hash(view) % (1ULL << 40)),
                       (char *)position_in_words(view)};
        cr_assert_str_eq(hsearch(entry, ENTER)->data, entry.data);
    }
    hdestroy();
    desc_game_free(game);
}
