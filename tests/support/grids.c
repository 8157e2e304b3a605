#include "tests/support/grids.h"

#include <criterion/criterion.h>
#include <string.h>

#include "core/formats/grid_file.h"

desc_grid grid_of(const char *text) {
    desc_text source = {"test.grid", (char *)text, strlen(text)};
    desc_grid grid;
    desc_error error;
    cr_assert(desc_grid_parse(&source, DESC_GRID_FOR_SEARCH, &grid, &error), "%s", error.message);
    return grid;
}

desc_grid random_grid(desc_random *random, int32_t rows, int32_t cols, double walls, double spam) {
    desc_grid grid;
    desc_error error;
    cr_assert(desc_grid_create(&grid, rows, cols, &error), "%s", error.message);
    for (int32_t cell = 2; cell < rows * cols; cell++) {
        double draw = desc_random_unit(random);
        *desc_grid_at(&grid, cell / cols, cell % cols) = draw < walls          ? DESC_WALL
                                                         : draw < walls + spam ? DESC_SPAM
                                                                               : DESC_FREE;
    }
    return grid;
}

desc_rules random_rules(desc_random *random) {
    desc_rules rules = desc_rules_default();
    rules.spam_points = (int32_t)desc_random_below(random, 30);
    rules.leftover_points = -(int32_t)desc_random_below(random, 12);
    rules.step_points = -(int32_t)desc_random_below(random, 6);
    rules.switch_points = -(int32_t)desc_random_below(random, 4);
    rules.follow_tail = (int32_t)desc_random_below(random, 2);
    return rules;
}
