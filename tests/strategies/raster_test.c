#include <criterion/criterion.h>
#include <string.h>

#include "tests/support/files.h"
#include "tests/support/strategies.h"

Test(raster, sweeps_a_full_grid_row_by_row) {
    played_match match = play_drawn("raster", "..***\n*****\n*****\n*****");
    cr_assert_str_eq(match.moves, "EEESWWWWSEEEESWWWW");
    cr_assert(strstr(match.notes, "3: sweeping row 1 to the west\n"));
}

Test(raster, sweeps_a_tall_grid_by_columns) {
    cr_assert_str_eq(play_drawn("raster", "..\n**\n**\n**\n**\n**").moves, "SSSSSWNNNN");
}

Test(raster, gets_round_a_wall_and_goes_on_with_its_row) {
    played_match match = play_drawn("raster", "..****#****\n"
                                              "#####...###");
    cr_assert_str_eq(match.moves, "EEEESEENEEE");
    cr_assert_str_eq(match.notes, "0: sweeping row 0 to the east\n");
}

Test(raster, skips_the_empty_stretch_before_a_region) {
    const char *grid = "";
    for (int row = 0; row < 20; row++) {
        grid = text_of("%s...............%s\n", grid, row < 15 ? "....." : "*****");
    }
    played_match match = play_drawn("raster", grid);
    cr_assert_eq(match.spam_left, 0);
    cr_assert_leq(match.steps, (15 + 14) + 25 + 5, "the way there, the region, and a few turns");
    cr_assert(strstr(match.notes, "sweeping"));
}
