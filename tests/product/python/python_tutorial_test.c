/* Follows docs/tutorial-python.md as a reader would, with the code and commands of the page. */
#include "tests/product/python/entrants.h"
#include "tests/support/pages.h"

static void replace_choose(const char *code) {
    const char *old = file_text(scratch_path("mine/mine.py"));
    const char *start = strstr(old, "def choose("), *rest = strstr(old, "\n\ndef start(");
    cr_assert(start && rest);
    scratch_file("mine/mine.py", text_of("%.*s%s%s", (int)(start - old), old, code, rest));
}

/* `prose` is what comes before the block, and its last path is where the block goes. */
static void apply_code(const char *prose, const char *code) {
    const char *path = NULL;
    for (const char *at = prose; (at = strstr(at, "`mine/")); at++) {
        path = at + 1;
    }
    cr_assert(path, "no file is named before %s", code);
    if (strstr(path, "replace `choose`")) {
        replace_choose(code);
    } else {
        scratch_file(text_of("%.*s", (int)strcspn(path, "`"), path), code);
    }
}

static ran run_commands(const char *commands) {
    return succeeded(SHELL("set -e; python3() { PYTHONPATH='%s' " SYSTEM_PYTHON " \"$@\"; }\n%s",
                           build_path("lib/python"), commands));
}

Test(python_tutorial, goes_from_losing_to_bfs_to_beating_it_with_fitted_weights) {
    const char *page = file_text(source_path("docs/tutorial-python.md"));
    const char *printed = "";
    double leads[4];
    size_t steps = 0;
    for (const char *prose = page, *block; (block = next_block(&page)); prose = page) {
        const char *text = strchr(block, '\n') + 1;
        if (strncmp(block, "sh\n", 3) != 0) {
            apply_code(text_of("%.*s", (int)(strstr(prose, "\n```") - prose), prose), text);
            continue;
        }
        printed = text_of("%s%s", printed, run_commands(text).out);
        if (strstr(text, "desc compare bfs mine\n")) {
            cr_assert_lt(steps, 4);
            leads[steps++] = number_at(DESC_JSON("compare", "bfs", "mine"), "mean_difference");
        }
    }
    cr_assert_eq(steps, 4);
    cr_expect(leads[0] < 0 && leads[1] == 0 && leads[2] == 0 && leads[3] > 0);
    cr_expect_eq(count_of(printed, " 3 passed"), 2);
    EXPECT_HAS(printed, "mine is better than bfs, by share");
    EXPECT_HAS(file_text(scratch_path("before/weights.json")), "\"gain\": 0,");
    cr_expect_eq(count_of(printed, "warn  "), 0);
    succeeded(RUN("zip", "-qr", "handed-in.zip", "mine"));
    cr_expect_str_eq(string_at(DESC_JSON("play", "handed-in.zip", "dense"), "moves"),
                     string_at(DESC_JSON("play", "mine", "dense"), "moves"));
}
