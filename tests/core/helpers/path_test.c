#include <criterion/criterion.h>
#include <stdlib.h>

#include "core/game/game.h"
#include "core/helpers/path.h"
#include "tests/support/files.h"
#include "tests/support/grids.h"

static desc_game *game;
static const desc_view *view;
static desc_paths *paths;

static void end_game(void) {
    desc_paths_free(paths);
    desc_game_free(game);
}

TestSuite(path, .fini = end_game);

static void begin_game(desc_grid grid, desc_rules rules, const char *moves) {
    end_game();
    game = desc_game_start(&grid, &rules);
    desc_grid_free(&grid);
    for (; *moves; moves++) {
        cr_assert(desc_game_play(game, desc_move_from_letter(*moves)));
    }
    view = desc_game_view(game);
    paths = desc_paths_create(view);
}

static const char *way_to_spam(uint32_t options) {
    const char *letters = "";
    desc_pos spam;
    desc_paths_start(paths, view, options);
    if (!desc_paths_next_spam(paths, &spam)) {
        return "none";
    }
    for (const desc_move *move = desc_paths_moves(paths, spam); *move != DESC_STOP; move++) {
        letters = text_of("%s%c", letters, desc_move_letter(*move));
    }
    return letters;
}

Test(path, starts_from_the_heads_or_moves_that_it_is_given) {
    begin_game(grid_of("....\n*..."), desc_rules_default(), "");
    cr_assert_str_eq(way_to_spam(DESC_FROM_BOTH), "s");
    cr_assert_str_eq(way_to_spam(DESC_FROM_A), "SW");
    cr_assert_str_eq(way_to_spam(1U << desc_move_of(DESC_HEAD_A, DESC_EAST)), "ESWW");
    cr_assert_str_eq(way_to_spam(1U << desc_move_of(DESC_HEAD_A, DESC_NORTH)), "none");
}

Test(path, goes_through_the_tail_once_it_has_moved_on) {
    /* The last spam lies beside the body, so head A has to come round behind head B. */
    begin_game(grid_of("..**.\n.#*#.\n.###.\n....."), desc_rules_default(), "EE");
    cr_assert_str_eq(way_to_spam(DESC_FROM_A), "none");
    cr_assert_str_eq(way_to_spam(DESC_FROM_A | DESC_THROUGH_TAIL), "ESSSWWWWNNNEES");
}

Test(path, enters_the_cell_being_left_only_under_follow_tail) {
    desc_rules rules = desc_rules_default();
    begin_game(grid_of("..*\n**#"), rules, "SW");
    cr_assert_str_eq(way_to_spam(DESC_FROM_BOTH | DESC_THROUGH_TAIL), "none");
    rules.follow_tail = true;
    begin_game(grid_of("..*\n**#"), rules, "SW");
    cr_assert_str_eq(way_to_spam(DESC_FROM_BOTH | DESC_THROUGH_TAIL), "NEE");
}

Test(path, changes_heads_only_when_that_saves_more_than_the_switch_costs) {
    /* After its move head A is 4 steps from spam, and head B 2. */
    const char *grid = "..*...*\n.######\n*######";
    static const struct {
        int32_t step, change;
        const char *way;
    } cases[] = {{-2, 0, "ss"}, {-2, -2, "ss"}, {-2, -5, "EEEE"}, {0, -1, "EEEE"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        desc_rules rules = desc_rules_default();
        rules.step_points = cases[i].step;
        rules.switch_points = cases[i].change;
        begin_game(grid_of(grid), rules, "E");
        cr_assert_str_eq(way_to_spam(DESC_FROM_BOTH | DESC_COUNT_SWITCH), cases[i].way);
    }
}

Test(path, pays_for_a_switch_when_there_is_no_other_way) {
    desc_rules rules = desc_rules_default();
    rules.switch_points = -DESC_MAX_POINTS;
    begin_game(grid_of("..*.\n*###"), rules, "E");
    cr_assert_str_eq(way_to_spam(DESC_FROM_BOTH | DESC_COUNT_SWITCH), "s");
    begin_game(grid_of("..*.....\n*#######"), rules, "E");
    desc_paths_start(paths, view, DESC_FROM_BOTH | DESC_COUNT_SWITCH);
    cr_assert(desc_paths_reach(paths, (desc_pos){1, 0}, 1));
}

Test(path, reaches_a_cell_only_within_the_steps_allowed) {
    begin_game(grid_of("..#.\n...*"), desc_rules_default(), "");
    desc_paths_start(paths, view, DESC_FROM_A);
    cr_assert_not(desc_paths_reach(paths, (desc_pos){0, 3}, 3));
    cr_assert(desc_paths_reach(paths, (desc_pos){0, 3}, 4));
    cr_assert_eq(desc_paths_distance(paths, (desc_pos){0, 3}), 4);
    static const desc_pos nowhere[] = {{0, 2}, {-1, 0}, {0, 4}, {99, 99}};
    for (size_t i = 0; i < sizeof nowhere / sizeof *nowhere; i++) {
        cr_assert_not(desc_paths_reach(paths, nowhere[i], INT32_MAX));
        cr_assert_eq(desc_paths_moves(paths, nowhere[i])[0], DESC_STOP);
    }
}

Test(path, counts_the_room_behind_each_move) {
    begin_game(grid_of("....*\n#.###"), desc_rules_default(), "");
    cr_assert_eq(desc_paths_room(paths, view, 1U << DESC_EAST, 100), 3);
    cr_assert_eq(desc_paths_room(paths, view, 1U << DESC_SOUTH, 100), 1);
    cr_assert_eq(desc_paths_room(paths, view, DESC_FROM_B, 100), 0);
    cr_assert_eq(desc_paths_room(paths, view, DESC_FROM_BOTH, 2), 2);
}

Test(path, costs_what_it_visits_and_not_the_size_of_the_grid) {
    desc_random random = desc_random_seeded(1);
    desc_grid grid = random_grid(&random, 1000, 1000, 0, 0);
    *desc_grid_at(&grid, 0, 3) = DESC_SPAM;
    begin_game(grid, desc_rules_default(), "");
    int64_t allowance = 10;
    desc_paths_charge_to(paths, &allowance);
    cr_assert_str_eq(way_to_spam(DESC_FROM_BOTH), "EE");
    cr_assert_gt(allowance, 0);
    cr_assert_lt(desc_paths_room(paths, view, DESC_FROM_BOTH, INT32_MAX), 20);
}

static void begin_random_game(desc_random *random) {
    begin_game(random_grid(random, 7, 7, 0.1, 0.4), random_rules(random), "");
    for (uint32_t tries = desc_random_below(random, 150); tries > 0; tries--) {
        desc_game_play(game, (desc_move)desc_random_below(random, DESC_MOVE_COUNT));
    }
}

/* The shortest distance as its definition gives it: one more than that of the nearest neighbour. */
static int32_t distance_by_neighbors(desc_pos cell) {
    int32_t best = -1;
    for (int32_t direction = 0; direction < 4 && desc_cell(view, cell) < DESC_WALL; direction++) {
        desc_pos next = desc_neighbor(cell, direction);
        int32_t distance = desc_paths_distance(paths, next);
        for (int32_t head = DESC_HEAD_A; head <= DESC_HEAD_B; head++) {
            desc_pos at = desc_head(view, head);
            distance = at.row == next.row && at.col == next.col ? 0 : distance;
        }
        best = distance >= 0 && (best < 0 || distance + 1 < best) ? distance + 1 : best;
    }
    return best;
}

Test(path, finds_the_shortest_distance_to_every_cell) {
    desc_random random = desc_random_seeded(2);
    int wrong = 0;
    for (int round = 0; round < 300; round++) {
        begin_random_game(&random);
        desc_paths_room(paths, view, DESC_FROM_A | DESC_THROUGH_TAIL, 5); /* leaves traces */
        desc_paths_room(paths, view, DESC_FROM_BOTH, INT32_MAX);
        for (int32_t i = 0; i < view->rows * view->cols; i++) {
            desc_pos cell = {i / view->cols, i % view->cols};
            wrong += desc_paths_distance(paths, cell) != distance_by_neighbors(cell);
        }
    }
    cr_assert_eq(wrong, 0);
}

static bool leads_to(const desc_move *moves, desc_pos cell) {
    int64_t played = desc_game_played(game);
    int32_t head = desc_move_head(*moves);
    while (desc_game_play(game, *moves)) {
        moves++;
    }
    desc_pos at = desc_head(view, head);
    bool cut_short = view->spam_left == 0 || view->steps == view->rules->max_steps;
    desc_game_rewind(game, played);
    return cut_short || (*moves == DESC_STOP && at.row == cell.row && at.col == cell.col);
}

Test(path, finds_only_paths_that_the_rules_allow) {
    desc_random random = desc_random_seeded(3);
    int illegal = 0, through_body = 0;
    for (int round = 0; round < 1000; round++) {
        begin_random_game(&random);
        uint32_t options = desc_random_below(&random, 0x400) | DESC_THROUGH_TAIL;
        desc_paths_start(paths, view, options);
        for (desc_pos cell; desc_paths_next(paths, &cell);) {
            illegal += !leads_to(desc_paths_moves(paths, cell), cell);
            through_body += desc_cell(view, cell) == DESC_BODY;
        }
    }
    cr_assert_eq(illegal, 0);
    cr_assert_gt(through_body, 1000);
}

Test(path, sets_out_by_exactly_the_moves_that_the_rules_allow) {
    desc_random random = desc_random_seeded(4);
    for (int round = 0; round < 1000; round++) {
        begin_random_game(&random);
        uint32_t allowed = 0;
        for (desc_move move = 0; move < DESC_MOVE_COUNT; move++) {
            allowed |= (uint32_t)desc_paths_room(paths, view, 1U << move | DESC_THROUGH_TAIL, 1)
                       << move;
        }
        cr_assert_eq(allowed, view->legal_moves, "round %d", round);
    }
}
