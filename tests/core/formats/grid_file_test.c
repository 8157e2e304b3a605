#include <criterion/criterion.h>
#include <string.h>

#include "core/formats/grid_file.h"
#include "core/game/grid.h"
#include "tests/support/files.h"

/* The grid as it would be written, or the message that refuses it. */
static const char *reading(const char *bytes, size_t size) {
    desc_text text;
    desc_grid grid = {0};
    desc_error error;
    bool ok = desc_text_decode("g", bytes, size, &text, &error) &&
              desc_grid_parse(&text, DESC_GRID_FOR_GAME, &grid, &error);
    const char *said = ok ? until_test_ends(desc_grid_format(&grid)) : text_of("%s", error.message);
    desc_grid_free(&grid);
    desc_text_free(&text);
    return said;
}
#define READING(literal) reading(literal, sizeof(literal) - 1)

Test(grid_file, reads_the_same_however_it_was_saved) {
    const char *clean = "..*\n#..\n";
    cr_expect_str_eq(READING("; title\n..*\n; between\n#.."), clean);
    cr_expect_str_eq(READING("..*\r\n#..\r\n\x1A"), clean);
    cr_expect_str_eq(READING("..*\r#..\r"), clean);
    cr_expect_str_eq(READING("\xEF\xBB\xBF..*\n#..\n"), clean);
    cr_expect_str_eq(READING("\n\n  ..*  \n\n\t#..\xC2\xA0\n \n"), clean);
    cr_expect_str_eq(READING("; caf\xE9\n..*\n#..\n"), clean);
    cr_expect_str_eq(READING("\xFF\xFE.\0.\0*\0\r\0\n\0#\0.\0.\0"), clean);
    cr_expect_str_eq(READING("\xFE\xFF\0.\0.\0*\0\n\0#\0.\0."), clean);
}

static void expect_refusal(const char *said, const char *where, const char *cause) {
    cr_expect(strstr(said, where) == said && strstr(said, cause), "%s", said);
}

Test(grid_file, refusals_give_place_and_cause) {
    expect_refusal(READING("...\n\n..\n"), "g:3: ", "has 2 cells, but the first (line 1) has 3");
    expect_refusal(READING("...\r\n .x.\r\n"), "g:2:3: ", "'x' is not a cell");
    expect_refusal(READING("My grid\n...\n"), "g:1:1: ", "start a title or comment with ';'");
    expect_refusal(READING("... ; row\n"), "g:1:4: ", "a line of its own");
    expect_refusal(READING("..\xE2\x80\xA6\n"), "g:1:3: ", "U+2026");
    expect_refusal(READING(";\n#..\n"), "g:2:1: ", "a wall on a start cell");
    expect_refusal(READING(".*.\n"), "g:1:2: ", "spam on a start cell");
    expect_refusal(READING(".\n.\n"), "g:1: ", "at least 2 columns");
    expect_refusal(READING(""), "g:1: ", "empty");
    expect_refusal(READING("; only this\n"), "g:1: ", "empty");
    expect_refusal(READING("...\n\177ELF\2\1\1\0"), "g:2: ", "binary");
}

Test(grid_file, may_be_2048_on_a_side_and_no_more) {
    static char text[3 * 2049];
    memset(text, '.', sizeof text);
    cr_expect_eq(strlen(reading(text, 2048)), 2049);
    expect_refusal(reading(text, 2049), "g:1: ", "too many columns");
    for (size_t i = 2; i < sizeof text; i += 3) {
        text[i] = '\n';
    }
    cr_expect_eq(strlen(reading(text, sizeof text - 3)), sizeof text - 3);
    expect_refusal(reading(text, sizeof text), "g:2049: ", "too many rows");
}

Test(grid_file, an_endless_file_and_a_folder_are_refused) {
    desc_grid grid;
    desc_error error;
    cr_assert_not(desc_grid_read("/dev/zero", DESC_GRID_FOR_GAME, &grid, &error));
    expect_refusal(error.message, "/dev/zero: ", "limit of 32 MiB");
    cr_assert_not(desc_grid_read(".", DESC_GRID_FOR_GAME, &grid, &error));
    expect_refusal(error.message, ".: ", "folder");
}
