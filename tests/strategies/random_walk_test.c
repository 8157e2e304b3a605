#include <criterion/criterion.h>
#include <string.h>

#include "tests/support/strategies.h"

Test(random_walk, walks_as_far_as_it_is_told_and_as_its_seed_says) {
    const char *grid = "......##\n......#*\n......##";
    match_setup setup = {.param = "length", .value = 50, .seed = 1};
    played_match first = play_strategy_on("random", grid, setup);
    cr_assert_eq(first.steps, 50);
    cr_assert_str_eq(play_strategy_on("random", grid, setup).moves, first.moves);
    setup.seed = 2;
    cr_assert_str_neq(play_strategy_on("random", grid, setup).moves, first.moves);
}
