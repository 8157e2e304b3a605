/* Follows docs/tutorial.md as a reader would: its code and commands are taken from the page. */
#include <stdlib.h>

#include "tests/support/pages.h"
#include "tests/support/process.h"

/* A whole program replaces the file, and anything less the function that it ends with. */
static void apply_code(const char *code) {
    if (!strstr(code, "desc_plugin")) {
        bool prints = strstr(code, "printf(");
        const char *old = file_text(scratch_path("mine.c"));
        const char *start = strstr(old, prints ? "static void *start(" : "static bool advance(");
        cr_assert(start);
        const char *rest = strstr(start, "\n}\n") + strlen("\n}\n");
        code = text_of("%s%.*s%s%s", prints ? "#include <stdio.h>\n" : "", (int)(start - old), old,
                       code, rest);
    }
    scratch_file("mine.c", code);
}

static double lead_over_bfs(void) {
    return number_at(DESC_JSON("compare", "bfs", "mine.c"), "mean_difference");
}

Test(tutorial, goes_from_losing_to_bfs_to_beating_it_and_through_the_authors_loop) {
    const char *page = file_text(source_path("docs/tutorial.md"));
    const char *printed = "";
    double leads[3];
    size_t edits = 0;
    for (const char *block; (block = next_block(&page));) {
        if (strncmp(block, "c\n", 2) == 0) {
            cr_assert_lt(edits, 3);
            leads[edits++] = lead_over_bfs();
            apply_code(block + strlen("c\n"));
        } else {
            ran commands = succeeded(RUN("bash", "-ec", block + strlen("sh\n")));
            cr_assert_not(strstr(commands.err, "mine.c:"), "%s", commands.err);
            printed = text_of("%s%s", printed, commands.out);
        }
    }
    cr_assert_eq(edits, 3);
    cr_expect(leads[0] < 0 && leads[1] == 0 && leads[2] > 0);
    EXPECT_HAS(printed, "mine leads bfs, ");
    EXPECT_HAS(printed, "mine is better than bfs, by share");
    EXPECT_HAS(printed, "mine@3 leads mine@2");
    EXPECT_HAS(file_text(scratch_path("first.c")), "goes for the nearest spam within reach");
    EXPECT_HAS(printed, "-248   A went south");
    EXPECT_HAS(printed, "thicket");
    cr_expect_null(strstr(printed, "too few grids"));
    EXPECT_HAS(printed, "unreached");
    EXPECT_HAS(printed, " run mine.c:choices=");
}

Test(tutorial, starts_from_a_template_of_at_most_80_lines) {
    const char *path = source_path("strategies/examples/template.c");
    cr_assert_leq(strtol(succeeded(RUN("wc", "-l", path)).out, NULL, 10), 80);
}
