/* The check that `make lint` makes of the folders' order. */
#include "tests/support/process.h"

static ran check_with(const char *file, const char *text) {
    succeeded(SHELL("rm -rf tree; mkdir -p tree/core tree/strategies tree/arena"));
    scratch_file(text_of("tree/%s", file), text);
    return RUN(source_path(".make/layers.sh"), "tree");
}

Test(layers, a_folder_may_use_those_before_it) {
    succeeded(check_with("arena/store/a.c", "#include \"arena/match/result.h\"\n"));
}

Test(layers, files_that_use_each_other_are_named) {
    succeeded(check_with("arena/store/a.c", "#include \"arena/store/b.h\"\n"));
    scratch_file("tree/arena/store/b.c", "#include \"arena/store/a.h\"\n");
    ran checked = RUN(source_path(".make/layers.sh"), "tree");
    cr_expect_neq(checked.status, 0);
    EXPECT_HAS(checked.err, "arena/store/b");
}

Test(layers, an_include_that_goes_the_wrong_way_is_named) {
    static const char *const cases[][2] = {
        {"arena/match/a.c", "#include \"arena/store/store.h\"\n"},
        {"arena/views/text/a.h", "#include <arena/cli/parser/command.h>\n"},
        {"arena/match/worker/a.c", "#include \"../referee.h\"\n"},
        {"core/game/a.c", "#include \"arena/base/memory.h\"\n"},
        {"strategies/a.c", "#include \"core/game/grid.h\"\n"},
        {"arena/extra/a.c", "int a;\n"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ran checked = check_with(cases[i][0], cases[i][1]);
        cr_expect_neq(checked.status, 0, "%s", cases[i][0]);
        EXPECT_HAS(checked.err, text_of("%s:1: ", cases[i][0]));
    }
}
