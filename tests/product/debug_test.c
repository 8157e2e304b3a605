/* Playing under --debug, --profile and --sanitize. */
#include "tests/support/arena.h"

Test(debug, plays_the_same_game_without_enforcing_limits) {
    json_t *confined = DESC_JSON("play", "random", "sparse", "--repeat", "2");
    ran result =
        succeeded(DESC("play", "random", "sparse", "--repeat", "2", "--debug", "--format", "json"));
    cr_expect_str_eq(string_at(json_of(result.out), "moves"), string_at(confined, "moves"));
    EXPECT_HAS(result.err, "no confinement");
    json_t *greedy = DESC_JSON("play", test_plugin("greedy:megabytes=8"), line_grid(), "--debug",
                               "--set", "limits.memory=1M");
    cr_expect_eq(integer_at(greedy, "score"), 42);
    cr_expect_eq(
        integer_at(DESC_JSON("play", test_plugin("chatty"), "line.grid", "--debug"), "score"), 42);
    cr_expect_neq(DESC("play", test_plugin("faulty:how=1"), "line.grid", "--debug").status, 0);
}

Test(debug, profile_is_optimised_has_symbols_and_plays_in_this_process) {
    scratch_file("mine.c",
                 "#include <stdio.h>\n#include <desc/strategy.h>\n"
                 "static desc_move my_move(void *state, const desc_view *view) {\n"
                 "    return __OPTIMIZE__ && fopen(\"mine.c\", \"r\") && desc_is_legal(view, 1) ? "
                 "1 : DESC_STOP;\n}\n"
                 "const desc_strategy desc_plugin = {1, sizeof(desc_strategy), my_move};\n");
    cr_expect_eq(integer_at(DESC_JSON("play", "mine.c", line_grid(), "--profile"), "score"), 42);
    EXPECT_HAS(SHELL("nm -l .desc/debug/*.so | grep my_move").out, "/mine.c:3");
}

Test(debug, sanitize_names_the_line_of_a_crash) {
    scratch_file("mine.c",
                 "#include <desc/strategy.h>\n#include <stdlib.h>\n"
                 "static desc_move move(void *state, const desc_view *view) {\n"
                 "    int *few = calloc((size_t)view->rows, sizeof *few);\n"
                 "    return few[view->rows] + !!state;\n}\n"
                 "const desc_strategy desc_plugin = {1, sizeof(desc_strategy), .move = move};\n");
    json_t *match = DESC_JSON("play", "mine.c", line_grid(), "--sanitize");
    cr_expect_str_eq(string_at(match, "outcome"), "crash");
    EXPECT_HAS(string_at(match, "detail"), "mine.c:5");
    EXPECT_REFUSED(DESC("play", "bfs", "line.grid", "--sanitize"), "needs the source");
}
