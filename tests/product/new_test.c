#include "tests/support/process.h"

Test(new, writes_a_strategy_that_plays_and_says_what_to_type) {
    EXPECT_HAS(succeeded(DESC("new", "mine")).out, "desc play mine.c first-steps");
    const char *text = file_text(scratch_path("mine.c"));
    EXPECT_HAS(text, "desc run mine.c");
    cr_expect_null(strstr(text, "template"));
    ran match = succeeded(DESC("play", "mine.c", "first-steps", "--format", "json"));
    cr_expect_gt(integer_at(json_of(match.out), "crunched"), 0);
    cr_expect_null(strstr(match.err, "mine.c:"), "%s", match.err);
}

Test(new, never_overwrites) {
    const char *path = scratch_file("mine.c", "a week's work");
    EXPECT_REFUSED(DESC("new", "mine"), "already exists");
    EXPECT_REFUSED(DESC("new", "mine.c"), "already exists");
    cr_expect_str_eq(file_text(path), "a week's work");
    succeeded(SHELL("ln -s elsewhere.c link.c"));
    EXPECT_REFUSED(DESC("new", "link"), "already exists");
    cr_expect_not(file_exists(scratch_path("elsewhere.c")));
}

Test(new, an_odd_name_is_quoted_in_the_advice_and_kept_out_of_the_source) {
    EXPECT_HAS(succeeded(DESC("new", "ideas/*/it's new")).out, "'ideas/*/it'\\''s new.c'");
    cr_expect_str_eq(file_text(scratch_path("ideas/*/it's new.c")),
                     file_text(source_path("strategies/examples/template.c")));
}

Test(new, refuses_what_is_no_name) {
    EXPECT_REFUSED(DESC("new", ""), "no name");
    EXPECT_REFUSED(DESC("new", "ideas/"), "no name");
    EXPECT_REFUSED(DESC("new", "mine.rs"), "share/desc/examples");
}
