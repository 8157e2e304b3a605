#include "arena/views/terminal/canvas.h"

#include <string.h>

#include "arena/base/memory.h"
#include "arena/base/safe_text.h"
#include "arena/base/utf8.h"

int ink_number(ink which, int colours) {
    enum { OWN = -1, BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE };
    static const struct {
        int of_256, of_8;
    } numbers[] = {
        [INK_DEFAULT] = {OWN, OWN},     [INK_BLACK] = {16, BLACK},
        [INK_NIGHT] = {234, BLACK},     [INK_DUSK] = {235, BLACK},
        [INK_GREY] = {244, OWN},        [INK_PAPER] = {254, WHITE},
        [INK_WHITE] = {231, WHITE},     [INK_RED] = {196, RED},
        [INK_ORANGE] = {208, YELLOW},   [INK_YELLOW] = {220, YELLOW},
        [INK_OLIVE] = {100, YELLOW},    [INK_GREEN] = {40, GREEN},
        [INK_CYAN] = {38, CYAN},        [INK_TEAL] = {23, CYAN},
        [INK_BLUE] = {26, BLUE},        [INK_PINK] = {213, MAGENTA},
        [INK_MAGENTA] = {201, MAGENTA}, [INK_ORCHID] = {164, MAGENTA},
        [INK_PURPLE] = {127, MAGENTA},  [INK_PLUM] = {53, BLACK},
    };
    return colours >= 256 ? numbers[which].of_256 : numbers[which].of_8;
}

void canvas_reset(canvas *page, int rows, int cols) {
    if (!page->glyphs || rows != page->rows || cols != page->cols) {
        free(page->glyphs);
        page->glyphs = allocate((size_t)rows * (size_t)cols, sizeof(glyph));
        page->rows = rows;
        page->cols = cols;
    }
    for (int i = 0; i < rows * cols; i++) {
        page->glyphs[i] = (glyph){.character = ' '};
    }
}

void canvas_free(canvas *page) {
    free(page->glyphs);
    page->glyphs = NULL;
}

/* Half a wide character cannot be shown, so writing over either half blanks the other. */
static void put_glyph(canvas *page, int row, int col, glyph added) {
    glyph *at = canvas_at(page, row, col);
    if (!at->character && added.character) {
        at[-1].character = ' ';
    }
    if (col + 1 < page->cols && !at[1].character) {
        at[1].character = ' ';
    }
    *at = added;
}

/* Boards are made of these, and need not pay for a safe copy. */
static bool is_plain(uint32_t character) {
    return (character >= ' ' && character <= '~') || (character >= 0x2500 && character <= 0x25EF);
}

static bool is_all_plain(const char *text) {
    uint32_t character = 0;
    for (size_t length; *text; text += length) {
        length = utf8_decode(text, strnlen(text, UTF8_MAX), &character);
        if (length == 0 || !is_plain(character)) {
            return false;
        }
    }
    return true;
}

static int write_safe_text(canvas *page, area place, style look, const char *text) {
    int col = place.left;
    glyph *last = NULL;
    while (*text) {
        uint32_t character = 0;
        text += utf8_decode(text, strnlen(text, UTF8_MAX), &character);
        int width = character_width(character);
        if (col + width > place.left + place.cols) {
            break;
        }
        if (width == 0 && last && page->unicode) {
            last->accent = character;
        }
        for (int part = 0; part < width; part++) {
            uint32_t shown = part == 0 ? character : 0;
            put_glyph(page, place.top, col + part,
                      (glyph){page->unicode || character <= '~' ? shown : '?', .look = look});
            last = canvas_at(page, place.top, col);
        }
        col += width;
    }
    return col - place.left;
}

int canvas_write(canvas *page, area place, style look, const char *text) {
    place.cols = least(place.cols, page->cols - place.left);
    if (place.top < 0 || place.top >= page->rows || place.left < 0 || place.rows <= 0) {
        return 0;
    }
    char *safe = is_all_plain(text) ? NULL : safe_line(text);
    int written = write_safe_text(page, place, look, safe ? safe : text);
    free(safe);
    return written;
}

void canvas_print(canvas *page, area *place, style look, const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *text = string_format_list(format, values);
    va_end(values);
    int written = canvas_write(page, *place, look, text);
    place->left += written;
    place->cols -= written;
    free(text);
}

void canvas_fill(canvas *page, area place, style look, const char *symbol) {
    for (int row = 0; row < place.rows; row++) {
        for (int col = 0; col < place.cols; col++) {
            canvas_write(page, (area){place.top + row, place.left + col, 1, 1}, look, symbol);
        }
    }
}

int glyph_text(const glyph *which, char text[GLYPH_TEXT_SIZE]) {
    size_t length = which->character ? utf8_encode(which->character, text) : 0;
    length += which->accent ? utf8_encode(which->accent, text + length) : 0;
    text[length] = '\0';
    return (int)length;
}

char *canvas_text(const canvas *page) {
    char *text = allocate((size_t)page->rows * ((size_t)page->cols + 1) + 1, GLYPH_TEXT_SIZE);
    char *out = text;
    for (int row = 0; row < page->rows; row++) {
        int cols = page->cols;
        while (cols > 0 && canvas_at(page, row, cols - 1)->character == ' ') {
            cols--;
        }
        for (int col = 0; col < cols; col++) {
            out += glyph_text(canvas_at(page, row, col), out);
        }
        *out++ = '\n';
    }
    return text;
}
