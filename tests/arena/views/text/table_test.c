#include "arena/base/safe_text.h"
#include "arena/views/text/table.h"
#include "tests/support/process.h"

static const char *printed(output_format format, const char *name) {
    static const column columns[] = {{"name", COLUMN_TEXT}, {"score", COLUMN_NUMBER}};
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    table *rows = table_start(out, format, columns, 2);
    table_add_text(rows, name);
    table_add_integer(rows, -12);
    table_finish(rows);
    fclose(out);
    return until_test_ends(text);
}

Test(table, csv_follows_rfc_4180_and_runs_no_formula) {
    cr_expect_str_eq(printed(FORMAT_CSV, "bfs"), "name,score\r\nbfs,-12\r\n");
    cr_expect_str_eq(printed(FORMAT_CSV, "a,\"b\""), "name,score\r\n\"a,\"\"b\"\"\",-12\r\n");
    cr_expect_str_eq(printed(FORMAT_CSV, "=1+1"), "name,score\r\n\"'=1+1\",-12\r\n");
    cr_expect_str_eq(printed(FORMAT_CSV, " -x"), "name,score\r\n\"' -x\",-12\r\n");
}

Test(table, markdown_shows_markup_as_text) {
    EXPECT_HAS(printed(FORMAT_MARKDOWN, "*a*|<b>[c](d) _e_ f_g"),
               "| \\*a\\*\\|\\<b\\>\\[c\\](d) \\_e\\_ f_g |   -12 |\n");
}

Test(table, columns_line_up_by_display_width) {
    cr_expect_str_eq(printed(FORMAT_TABLE, "\u00e9\u86c7\u86c7"),
                     "name   score\n\u00e9\u86c7\u86c7    -12\n");
    cr_expect_eq(text_width("e\u0301"), 1);
    cr_expect_eq(text_width("\u1112\u1161\u11ab"), 2); /* one Korean syllable, as macOS spells it */
}

Test(table, control_codes_and_bad_bytes_are_spelled_out) {
    EXPECT_HAS(printed(FORMAT_TABLE, "\033[2J\n\xC2\x9B\xFF"), "\\x1b[2J\\x0a\\u009b\\xff");
    EXPECT_HAS(printed(FORMAT_TABLE, "\xC0\xA9 \xED\xB0\xB1 \xF4\x90\x80\x80 \xE2\x82"),
               "\\xc0\\xa9 \\xed\\xb0\\xb1 \\xf4\\x90\\x80\\x80 \\xe2\\x82");
    json_t *rows = json_of(printed(FORMAT_JSON, "\"\xFF"));
    cr_expect_str_eq(string_at(rows, "0.name"), "\"\\xff");
    cr_expect_eq(integer_at(rows, "0.score"), -12);
}

Test(table, a_shell_reads_a_quoted_word_back) {
    const char *name = "it's $(a) `b` \"c\" *";
    cr_expect_str_eq(SHELL("printf %%s %s", (char *)until_test_ends(shell_word(name))).out, name);
}
