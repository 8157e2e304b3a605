#include "tests/support/arena.h"

/* By its seed it takes the spam, which is all there is to gain, or stops a step short of it. */
Test(share, has_its_floor_on_each_match_and_not_on_the_mean_of_the_repeats) {
    enum { REPEATS = 12 };
    scratch_file("near.grid", "...*");
    scratch_file("coin.c", "#include <desc/strategy.h>\n"
                           "static desc_move go(void *state, const desc_view *view) {\n"
                           "    return view->steps <= view->seed % 2 ? DESC_EAST : DESC_STOP;\n}\n"
                           "const desc_strategy desc_plugin = {.abi_version = DESC_ABI_VERSION,\n"
                           "    .size = sizeof(desc_strategy), .move = go};\n");
    json_t *run =
        DESC_JSON("run", "coin.c", "-g", "near.grid", "--repeats", "12", "--group-by", "size");
    double taken = (double)integer_at(run, "standings.0.crunched") / REPEATS;
    cr_assert(taken > 0 && taken < 1);
    cr_expect_float_eq(number_at(run, "standings.0.share"), taken, 1e-12);
    cr_expect_float_eq(number_at(run, "groups.0.standings.0.share"), taken, 1e-12);
    cr_expect_float_eq(number_at(DESC_JSON("history", "coin"), "0.share"), taken, 1e-12);
    json_t *found = DESC_JSON("compare", test_plugin("quitter"), "coin.c", "-g", "near.grid",
                              "--repeats", "12");
    cr_expect_float_eq(number_at(found, "share.mean_difference"), taken, 1e-12);
}
