/* A screenful of styled characters in memory. Views draw on a canvas and know nothing of where it
 * goes: screen.c puts it on a terminal, cast.c in a recording, and tests read it as text. */
#pragma once

#include <stdint.h>

#include "core/base/error.h"

typedef enum ink {
    INK_DEFAULT, /* the terminal's own, for text or for its background */
    INK_BLACK,
    INK_NIGHT, /* two near-blacks, for a chequered floor */
    INK_DUSK,
    INK_GREY,
    INK_PAPER,
    INK_WHITE,
    INK_RED,
    INK_ORANGE,
    INK_YELLOW,
    INK_OLIVE,
    INK_GREEN,
    INK_CYAN,
    INK_TEAL,
    INK_BLUE,
    INK_PINK, /* five magentas, from light to dark */
    INK_MAGENTA,
    INK_ORCHID,
    INK_PURPLE,
    INK_PLUM,
} ink;

/* Its number on a terminal with that many colours, or -1 for the terminal's own. */
int ink_number(ink which, int colours);

/* `fore` and `back` are inks. Zeroed, it is plain text. */
typedef struct style {
    uint8_t fore, back;
    bool bold, reverse;
} style;

#define STYLE_PLAIN ((style){0})
#define STYLE_BOLD ((style){.bold = true})
#define STYLE_FAINT ((style){.fore = INK_GREY})

typedef struct glyph {
    uint32_t character; /* 0 in the second column of a wide one */
    uint32_t accent;    /* a combining character, or 0 */
    style look;
} glyph;

typedef struct area {
    int top, left, rows, cols;
} area;

typedef struct canvas {
    int rows, cols;
    bool unicode; /* without it, all that is not ASCII is written as '?' */
    bool colour;  /* without it, inks are ignored on the way out */
    glyph *glyphs;
} canvas;

/* Sets the size and blanks every glyph. Zero a canvas, but for its two flags, before the first. */
void canvas_reset(canvas *page, int rows, int cols);
void canvas_free(canvas *page);

/* Whether pictures are drawn with lines and blocks, rather than in plain ASCII. */
static inline bool canvas_is_rich(const canvas *page) {
    return page->unicode && page->colour;
}

static inline const char *canvas_pick(const canvas *page, const char *rich, const char *ascii) {
    return canvas_is_rich(page) ? rich : ascii;
}

static inline glyph *canvas_at(const canvas *page, int row, int col) {
    return &page->glyphs[row * page->cols + col];
}

/* Writes in the top row of `place`, as far as it and the canvas reach, and returns the columns
 * written. Any bytes will do: control codes are spelled out, as by safe_line. */
int canvas_write(canvas *page, area place, style look, const char *text);

/* The same for a format, moving `place`'s left edge past what was written. */
void canvas_print(canvas *page, area *place, style look, const char *format, ...) DESC_PRINTF(4, 5);

/* Repeats a symbol of one column over all of `place`. */
void canvas_fill(canvas *page, area place, style look, const char *symbol);

/* Writes a glyph as UTF-8 with a NUL after it, and returns its length. */
enum { GLYPH_TEXT_SIZE = 9 };
int glyph_text(const glyph *which, char text[GLYPH_TEXT_SIZE]);

/* The characters alone, a line to a row without its trailing spaces. The caller frees it. */
char *canvas_text(const canvas *page);

static inline int least(int a, int b) {
    return a < b ? a : b;
}

static inline int greatest(int a, int b) {
    return a > b ? a : b;
}
