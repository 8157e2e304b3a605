#include "arena/views/lab/text_plot.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "arena/base/console.h"
#include "arena/base/utf8.h"
#include "arena/views/lab/axes.h"
#include "arena/views/terminal/utf8_locale.h"

/* The plot is a little smaller than its room, so that every tick falls on a whole character. */
enum { ROOM_WIDE = 64, ROOM_HIGH = 16, MARGIN = 7, DOTS_WIDE = 2, DOTS_HIGH = 4 };
enum { BRAILLE_BLANK = 0x2800, UPPER_DOTS = 0x1B, LOWER_DOTS = 0xE4 };

static const char *const COLOURS[] = {"\033[36m", "\033[33m", "\033[35m"};

typedef struct character {
    uint8_t dots;
    char symbol; /* hides the dots */
    int colour;
} character;

typedef struct plot {
    FILE *out;
    plot_style style;
    axis x, y;
    int last_col, last_row;
    character canvas[ROOM_HIGH + 1][ROOM_WIDE + 1];
} plot;

/* In dots from the top left corner. */
static desc_pos dot_at(const plot *drawn, double x, double y) {
    double row = (1 - axis_place(&drawn->y, y)) * drawn->last_row + 0.5;
    double col = axis_place(&drawn->x, x) * drawn->last_col + 0.5;
    return (desc_pos){(int32_t)(row * DOTS_HIGH), (int32_t)(col * DOTS_WIDE)};
}

static character *character_at(plot *drawn, desc_pos dot) {
    return &drawn->canvas[dot.row / DOTS_HIGH][dot.col / DOTS_WIDE];
}

static void draw_line(plot *drawn, desc_pos from, desc_pos to, int colour) {
    static const uint8_t bits[DOTS_HIGH][DOTS_WIDE] = {{1, 8}, {2, 16}, {4, 32}, {64, 128}};
    int steps = MAX(MAX(abs(to.row - from.row), abs(to.col - from.col)), 1);
    for (int i = 0; i <= steps; i++) {
        double along = (double)i / steps;
        desc_pos dot = {from.row + (int32_t)lround(along * (to.row - from.row)),
                        from.col + (int32_t)lround(along * (to.col - from.col))};
        character *at = character_at(drawn, dot);
        at->dots |= bits[dot.row % DOTS_HIGH][dot.col % DOTS_WIDE];
        at->colour = at->symbol ? at->colour : colour;
    }
}

/* An interval shows as a bar where it reaches past the point's own character. */
static void draw_point(plot *drawn, double x, estimate y, const series *of) {
    desc_pos dot = dot_at(drawn, x, y.value);
    if (!isnan(y.low)) {
        int bottom = dot_at(drawn, x, y.low).row;
        for (desc_pos bar = dot_at(drawn, x, y.high); bar.row <= bottom; bar.row++) {
            if (abs(bar.row - dot.row) >= DOTS_HIGH && !character_at(drawn, bar)->symbol) {
                *character_at(drawn, bar) = (character){.symbol = '|', .colour = of->colour};
            }
        }
    }
    *character_at(drawn, dot) = (character){.symbol = of->symbol, .colour = of->colour};
}

static void draw_series(plot *drawn, const finding *found, size_t index) {
    const series *of = &found->asked->series[index];
    for (size_t i = 0; i < found->point_count; i++) {
        const point *at = &found->points[i], *before = i > 0 ? at - 1 : at;
        draw_line(drawn, dot_at(drawn, before->x, before->y[index].value),
                  dot_at(drawn, at->x, at->y[index].value), of->colour);
        draw_point(drawn, at->x, at->y[index], of);
    }
}

static int ascii_for(uint8_t dots) {
    return !(dots & UPPER_DOTS) ? '.' : !(dots & LOWER_DOTS) ? '\'' : ':';
}

static void print_character(const plot *drawn, character shown) {
    char text[UTF8_MAX + 1] = {shown.symbol};
    if (!shown.symbol && !shown.dots) {
        putc(' ', drawn->out);
        return;
    }
    if (!shown.symbol) {
        utf8_encode(drawn->style.unicode ? BRAILLE_BLANK + shown.dots : ascii_for(shown.dots),
                    text);
    }
    if (drawn->style.colour) {
        fprintf(drawn->out, "%s%s\033[m", COLOURS[shown.colour], text);
    } else {
        fputs(text, drawn->out);
    }
}

static const char *frame(const plot *drawn, const char *unicode, const char *ascii) {
    return drawn->style.unicode ? unicode : ascii;
}

static void print_legend(const plot *drawn, const question *asked) {
    fprintf(drawn->out, "%*s %s%s", MARGIN, "", asked->y_label,
            asked->is_logarithmic ? ", log scale" : "");
    for (size_t i = 0; asked->series_count > 1 && i < asked->series_count; i++) {
        const series *of = &asked->series[i];
        if (of->symbol) {
            fputs("   ", drawn->out);
            print_character(drawn, (character){.symbol = of->symbol, .colour = of->colour});
            fprintf(drawn->out, " %s", of->name.label);
        }
    }
    putc('\n', drawn->out);
}

static void print_row(const plot *drawn, int row) {
    int spacing = drawn->last_row / drawn->y.intervals, height = drawn->last_row - row;
    if (height % spacing == 0) {
        fprintf(drawn->out, "%*s %s", MARGIN, axis_label(&drawn->y, height / spacing).text,
                frame(drawn, "┤", "+"));
    } else {
        fprintf(drawn->out, "%*s %s", MARGIN, "", frame(drawn, "│", "|"));
    }
    const character *cells = drawn->canvas[row];
    int end = drawn->last_col + 1;
    while (end > 0 && !cells[end - 1].symbol && !cells[end - 1].dots) {
        end--;
    }
    for (int col = 0; col < end; col++) {
        print_character(drawn, cells[col]);
    }
    putc('\n', drawn->out);
}

static void print_x_axis(const plot *drawn, const char *label) {
    int spacing = drawn->last_col / drawn->x.intervals;
    fprintf(drawn->out, "%*s %s", MARGIN, "", frame(drawn, "└", "+"));
    for (int col = 0; col <= drawn->last_col; col++) {
        fputs(col % spacing == 0 ? frame(drawn, "┬", "+") : frame(drawn, "─", "-"), drawn->out);
    }
    putc('\n', drawn->out);
    for (int tick = 0, printed = 0; tick <= drawn->x.intervals; tick++) {
        tick_label number = axis_label(&drawn->x, tick);
        int end = MARGIN + 3 + tick * spacing + (int)strlen(number.text) / 2;
        printed += fprintf(drawn->out, "%*s", end - printed, number.text);
    }
    fprintf(drawn->out, "\n%*s\n", MARGIN + 3 + (drawn->last_col + (int)strlen(label)) / 2, label);
}

plot_style plot_style_for(FILE *out) {
    return (plot_style){console_is_terminal(out) && utf8_locale_name(), console_has_colour(out)};
}

void text_plot_print(FILE *out, const finding *found, plot_style style) {
    plot drawn = {.out = out, .style = style, .x = axis_of_x(found), .y = axis_of_y(found)};
    drawn.last_col = ROOM_WIDE - ROOM_WIDE % drawn.x.intervals;
    drawn.last_row = ROOM_HIGH - ROOM_HIGH % drawn.y.intervals;
    for (size_t i = 0; i < found->asked->series_count; i++) {
        if (found->asked->series[i].symbol) {
            draw_series(&drawn, found, i);
        }
    }
    print_legend(&drawn, found->asked);
    for (int row = 0; row <= drawn.last_row; row++) {
        print_row(&drawn, row);
    }
    print_x_axis(&drawn, found->asked->x.label);
}
