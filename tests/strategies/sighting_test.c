#include <criterion/criterion.h>
#include <string.h>

#include "tests/support/strategies.h"

Test(sighting, backs_up_when_that_is_the_only_way) {
    played_match match = play_drawn("sighting", cut_off_grid);
    cr_assert_eq(match.spam_left, 0);
    cr_assert_str_eq(match.moves + 9, "sss");
    cr_assert(strstr(match.notes, "spam at 2,3 is in sight of 0,3: backing head B up"));
    cr_assert_eq(match.marks[DESC_MARK_SEEN], 1);
}

Test(sighting, backs_up_when_that_is_cheaper_than_going_round) {
    const char *grid = "..******....\n"
                       "##.########.\n"
                       "##*.........";
    played_match match = play_drawn("sighting", grid);
    cr_assert_str_eq(match.moves, "EEEEEEEEss");
    cr_assert_gt(match.score, play_drawn("bfs", grid).score);
}

Test(sighting, goes_round_when_that_is_cheaper) {
    played_match match = play_drawn("sighting", "..******\n#####.#.\n#####*..");
    cr_assert_str_eq(match.moves, "EEEEEESSWW");
}
