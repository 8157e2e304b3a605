#include "arena/views/terminal/panel.h"

#include "tests/support/process.h"

static canvas page = {.unicode = true, .colour = true};

static void free_page(void) {
    canvas_free(&page);
}

TestSuite(canvas, .fini = free_page);

static const char *written(int cols, const char *text) {
    canvas_reset(&page, 1, cols);
    canvas_write(&page, (area){0, 0, 1, 100}, STYLE_PLAIN, text);
    return until_test_ends(canvas_text(&page));
}

Test(canvas, spells_out_control_codes_and_malformed_bytes) {
    cr_expect_str_eq(written(40, "a\033[2J\a\xff\xc2\x9b"), "a\\x1b[2J\\x07\\xff\\u009b\n");
}

Test(canvas, gives_a_wide_character_two_columns_and_an_accent_none) {
    cr_expect_str_eq(written(5, "日本語"), "日本\n");
    cr_expect_str_eq(written(2, "e\u0301e\u0301e"), "e\u0301e\u0301\n");
}

Test(canvas, never_keeps_half_a_wide_character) {
    written(6, "日本語");
    canvas_write(&page, (area){0, 1, 1, 2}, STYLE_PLAIN, "ab");
    cr_expect_str_eq(until_test_ends(canvas_text(&page)), " ab 語\n");
}

Test(canvas, is_ascii_without_unicode) {
    page.unicode = false;
    cr_expect_str_eq(written(9, "aé日e\u0301"), "a???e\n");
}

Test(canvas, panel_wraps_at_spaces_breaks_long_words_and_stops_at_its_foot) {
    canvas_reset(&page, 5, 12);
    panel words = {.page = &page, .place = {0, 1, 4, 8}};
    panel_text(&words, STYLE_PLAIN, "one two three abcdefghijk and the rest");
    cr_expect_str_eq(until_test_ends(canvas_text(&page)),
                     " one two\n three\n abcdefgh\n ijk and\n\n");
}

static tile banded_tile(const void *context, desc_pos cell) {
    (void)context;
    return (tile){.dot = cell.row == 1 ? INK_GREEN : INK_RED};
}

Test(canvas, small_cells_share_a_character_between_two_rows) {
    board cells = {3, 1, banded_tile, NULL};
    viewport sight = {0};
    area place = {0, 0, 2, 1};
    canvas_reset(&page, 2, 1);
    viewport_fit(&sight, &page, &cells, ZOOM_SMALL, place);
    board_draw(&page, place, &cells, ZOOM_SMALL, &sight);
    cr_expect_str_eq(until_test_ends(canvas_text(&page)), "▀\n▀\n");
    cr_expect(page.glyphs[0].look.fore == INK_RED && page.glyphs[0].look.back == INK_GREEN);
    cr_expect(page.glyphs[1].look.fore == INK_RED && page.glyphs[1].look.back == INK_DEFAULT);
}
