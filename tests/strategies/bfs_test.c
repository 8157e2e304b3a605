#include <criterion/criterion.h>
#include <string.h>

#include "tests/support/strategies.h"

Test(bfs, sends_the_nearer_head) {
    cr_assert_eq(play_drawn("bfs", "....*\n.####\n*####").moves[0], 's');
    cr_assert_eq(play_drawn("bfs", "..*..\n.####\n*####").moves[0], 'E');
}

Test(bfs, breaks_ties_by_head_a_then_north_east_south_west) {
    cr_assert_eq(play_drawn("bfs", "..#\n**#").moves[0], 'S');
    cr_assert_str_eq(play_drawn("bfs", "....\n....\n...*").moves, "EESS");
    /* Head A comes down a shaft to a crossing, or round to one from below. */
    cr_assert_eq(strncmp(play_drawn("bfs", "..#\n#.#\n#*#\n***\n#*#").moves, "SSSE", 4), 0);
    cr_assert_eq(strncmp(play_drawn("bfs", "..#\n#.#\n#*#\n**#\n#*#").moves, "SSSS", 4), 0);
    cr_assert_eq(strncmp(play_drawn("bfs", "..###\n#.#*#\n#.***\n###*#").moves, "SSEEN", 5), 0);
}

Test(bfs, shows_its_target_and_path) {
    played_match match = play_drawn("bfs", ".....*");
    cr_assert_str_eq(match.notes, "0: nearest spam: 0,5\n");
    cr_assert_eq(match.marks[DESC_MARK_PATH], 3);
    cr_assert_eq(match.marks[DESC_MARK_TARGET], 1);
}
