#include <criterion/criterion.h>
#include <string.h>

#include "core/game/game.h"
#include "core/planner/lines.h"
#include "tests/support/grids.h"

enum { STEPS = 40, MOST_LINES = 30 };

typedef struct spelling {
    desc_move moves[STEPS];
} spelling;

Test(lines, play_the_moves_that_they_were_given) {
    desc_random random = desc_random_seeded(1);
    desc_grid grid = grid_of("......\n......\n......\n....#.\n...#*#");
    desc_rules rules = desc_rules_default();
    desc_game *game = desc_game_start(&grid, &rules);
    desc_lines lines;
    spelling expected[MOST_LINES] = {0}, grown[MOST_LINES];
    cr_assert(desc_lines_init(&lines, game));
    for (int32_t step = 0; step < STEPS; step++) {
        desc_branch branches[MOST_LINES];
        int32_t count = 0;
        for (int32_t line = 0; line < lines.count; line++) {
            cr_assert_geq(desc_lines_visit(&lines, line), 0);
            for (int32_t i = 0; i < step; i++) {
                cr_assert_eq(desc_game_move(game, i), expected[line].moves[i]);
            }
            for (desc_move move = 0; move < DESC_MOVE_COUNT && count < MOST_LINES; move++) {
                bool wanted = lines.count < 4 || desc_random_below(&random, 3) == 0;
                if (wanted && desc_is_legal(desc_game_view(game), move)) {
                    grown[count] = expected[line];
                    grown[count].moves[step] = move;
                    branches[count++] = (desc_branch){line, move};
                }
            }
        }
        cr_assert(desc_lines_branch(&lines, branches, count));
        memcpy(expected, grown, (size_t)count * sizeof *grown);
    }
    desc_lines_free(&lines);
    desc_game_free(game);
    desc_grid_free(&grid);
}
