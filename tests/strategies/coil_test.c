#include <criterion/criterion.h>
#include <string.h>

#include "tests/support/strategies.h"

Test(coil, coils_up_until_its_body_is_out_of_the_way) {
    played_match match = play_drawn("coil", cut_off_grid);
    cr_assert_eq(play_drawn("bfs", cut_off_grid).spam_left, 2);
    cr_assert_eq(match.spam_left, 0);
    cr_assert(strstr(match.notes, "6: cut off: coiling head A"), "%s", match.notes);
}

Test(coil, winds_to_and_fro_in_a_space_that_is_too_short_to_run_in) {
    const char *grid = "..**********...\n"
                       "########.###...\n"
                       "########.###...\n"
                       "########*######";
    played_match match = play_drawn("coil", grid);
    cr_assert_eq(match.spam_left, 0);
    cr_assert_eq(match.steps, 10 + 8 + 3);
}

Test(coil, coils_both_heads_by_turns_when_neither_has_room_enough) {
    played_match match = play_drawn("coil", ".....*\n"
                                            "**..*.\n"
                                            "**..**\n"
                                            "*#.*#.");
    cr_assert_eq(match.spam_left, 0);
    cr_assert(strstr(match.notes, "coiling head A") && strstr(match.notes, "coiling head B"));
}
