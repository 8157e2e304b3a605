#include "arena/views/terminal/panel.h"

#include <string.h>

#include "arena/base/memory.h"
#include "arena/base/safe_text.h"
#include "arena/base/utf8.h"

enum { LABEL_COLS = 9, LEGEND_COLS = 11 };

static area rest_of_line(const panel *words) {
    return (area){words->place.top + words->row, words->place.left + words->col,
                  words->place.rows - words->row, words->place.cols - words->col};
}

void panel_end_line(panel *words) {
    words->row += words->col > 0;
    words->col = 0;
}

void panel_gap(panel *words) {
    panel_end_line(words);
    words->row += panel_is_roomy(words);
}

/* Moves on by `space`, or to the next line if `width` would then not fit. */
static void make_room(panel *words, int space, int width) {
    if (words->col > 0 && words->col + space + width <= words->place.cols) {
        words->col += space;
    } else {
        panel_end_line(words);
    }
}

/* The bytes of safe text that fit in `cols`, or else of its first character. */
static size_t fitting_length(const char *text, int cols) {
    size_t length = 0;
    while (text[length]) {
        uint32_t character;
        size_t size = utf8_decode(text + length, strnlen(text + length, UTF8_MAX), &character);
        cols -= character_width(character);
        if (cols < 0 && length > 0) {
            break;
        }
        length += size;
    }
    return length;
}

/* A word wider than the panel is broken. */
static void write_word(panel *words, style look, const char *word) {
    while (*word && words->row < words->place.rows) {
        char *part = bytes_copy(word, fitting_length(word, words->place.cols));
        int width = text_width(part);
        make_room(words, 1, width);
        canvas_write(words->page, rest_of_line(words), look, part);
        words->col += width;
        word += strlen(part);
        free(part);
    }
}

static char *safe_format(const char *format, va_list values) DESC_PRINTF(1, 0);
static char *safe_format(const char *format, va_list values) {
    char *text = string_format_list(format, values);
    char *safe = safe_line(text);
    free(text);
    return safe;
}

void panel_text(panel *words, style look, const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *text = safe_format(format, values);
    va_end(values);
    for (char *rest = text; rest;) {
        write_word(words, look, strsep(&rest, " "));
    }
    free(text);
}

void panel_field(panel *words, const char *label, style look, const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *value = safe_format(format, values);
    va_end(values);
    int label_cols = text_width(label) + 1;
    if (panel_is_roomy(words)) {
        panel_end_line(words);
        label_cols = greatest(label_cols, LABEL_COLS);
    } else {
        make_room(words, 2, label_cols + text_width(value));
    }
    canvas_write(words->page, rest_of_line(words), STYLE_FAINT, label);
    words->col += label_cols;
    words->col += canvas_write(words->page, rest_of_line(words), look, value);
    free(value);
}

static int count_lines(const char *text) {
    int count = 1;
    for (; (text = strchr(text, '\n')); text++) {
        count++;
    }
    return count;
}

void panel_lines(panel *words, const char *label, const char *text) {
    char *spaced = string_replace(text, strlen(text), "\t", "    ");
    panel_end_line(words);
    words->col = canvas_write(words->page, rest_of_line(words), STYLE_FAINT, label) + 1;
    int label_row = words->row;
    if (panel_is_roomy(words) &&
        (strchr(spaced, '\n') || words->col + text_width(spaced) > words->place.cols)) {
        panel_end_line(words);
    }
    for (const char *rest = spaced; *rest && words->row < words->place.rows;
         words->row++, words->col = 0) {
        char *part = bytes_copy(rest, strcspn(rest, "\n"));
        part[fitting_length(part, words->place.cols - words->col)] = '\0';
        const char *next = rest + strlen(part) + (rest[strlen(part)] == '\n');
        area row = rest_of_line(words);
        if (*next && words->row == words->place.rows - 1 && words->row > label_row + 1) {
            int count = count_lines(rest);
            canvas_print(words->page, &row, STYLE_FAINT, "(%d more line%s)", count, plural(count));
        } else {
            canvas_write(words->page, row, STYLE_PLAIN, part);
        }
        rest = next;
        free(part);
    }
    free(spaced);
}

void panel_legend(panel *words, const legend_entry *entries, int count) {
    int across = greatest(1, (words->place.cols + 1) / LEGEND_COLS);
    int first_row = words->place.rows - (count + across - 1) / across;
    panel_gap(words);
    if (!panel_is_roomy(words) || first_row < words->row) {
        return;
    }
    for (int i = 0; i < count; i++) {
        words->row = first_row + i / across;
        words->col = i % across * LEGEND_COLS;
        tile_draw(words->page, rest_of_line(words), entries[i].sample, words->scale);
        words->col += words->scale == ZOOM_SQUARE ? 3 : 2;
        canvas_write(words->page, rest_of_line(words), STYLE_FAINT, entries[i].meaning);
    }
}
