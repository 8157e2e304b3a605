#include "arena/views/terminal/cast.h"

#include <inttypes.h>
#include <string.h>

#include "arena/base/clock.h"
#include "arena/base/json.h"
#include "arena/base/memory.h"
#include "arena/base/output_file.h"
#include "arena/base/progress.h"
#include "arena/views/terminal/playback.h"

enum { MIN_ROWS = 24, MIN_COLS = 80, MAX_ROWS = 56, MAX_COLS = 168, COLOURS = 256 };

/* The terminal that will play the recording, as the events so far leave it. */
typedef struct recorder {
    canvas shown;
    style pen;
    int row, col; /* of the cursor */
} recorder;

static bool same_style(style a, style b) {
    return a.fore == b.fore && a.back == b.back && a.bold == b.bold && a.reverse == b.reverse;
}

static bool same_glyph(const glyph *a, const glyph *b) {
    return a->character == b->character && a->accent == b->accent && same_style(a->look, b->look);
}

/* `layer` is 3 for the text and 4 for its background. */
static void send_ink(FILE *out, int layer, ink which) {
    if (which == INK_DEFAULT) {
        fprintf(out, "\033[%d9m", layer);
    } else {
        fprintf(out, "\033[%d8;5;%dm", layer, ink_number(which, COLOURS));
    }
}

static void send_style(FILE *out, style *pen, style look) {
    if (look.bold != pen->bold) {
        fputs(look.bold ? "\033[1m" : "\033[22m", out);
    }
    if (look.reverse != pen->reverse) {
        fputs(look.reverse ? "\033[7m" : "\033[27m", out);
    }
    if (look.fore != pen->fore) {
        send_ink(out, 3, look.fore);
    }
    if (look.back != pen->back) {
        send_ink(out, 4, look.back);
    }
    *pen = look;
}

static void send_changes(FILE *out, recorder *tape, const canvas *page) {
    for (int row = 0; row < page->rows; row++) {
        for (int col = 0; col < page->cols; col++) {
            const glyph *wanted = canvas_at(page, row, col);
            glyph *shown = canvas_at(&tape->shown, row, col);
            if (wanted->character && !same_glyph(wanted, shown)) {
                char text[GLYPH_TEXT_SIZE];
                glyph_text(wanted, text);
                if (row != tape->row || col != tape->col) {
                    fprintf(out, "\033[%d;%dH", row + 1, col + 1);
                }
                send_style(out, &tape->pen, wanted->look);
                fputs(text, out);
                tape->row = row;
                tape->col = col + 1;
            }
            *shown = *wanted;
        }
    }
}

static void write_event(FILE *file, recorder *tape, const canvas *page, const playback *play) {
    char *codes = NULL;
    size_t size = 0;
    FILE *out = must(open_memstream(&codes, &size));
    if (play->frame == 0) {
        fputs("\033[0m\033[2J\033[H\033[?25l", out);
    }
    send_changes(out, tape, page);
    if (play->frame == play->last) {
        fprintf(out, "\033[0m\033[%d;1H\033[?25h", page->rows + 1);
    }
    if (fclose(out) != 0) {
        out_of_memory();
    }
    int64_t us = play->frame * playback_interval_us(play);
    fprintf(file, "[%" PRId64 ".%05" PRId64 ", \"o\", ", us / US_PER_SECOND,
            us % US_PER_SECOND / 10);
    json_print_inline(file, must(json_stringn(codes, size)));
    fputs("]\n", file);
    free(codes);
}

static void write_header(FILE *file, const char *title, int rows, int cols) {
    json_print_inline(file,
                      must(json_pack("{sisisisos{ss}}", "version", 2, "width", cols, "height", rows,
                                     "title", json_text(title), "env", "TERM", "xterm-256color")));
    fputc('\n', file);
}

bool cast_write(const cast_setup *setup, const animation *film, playback *play, desc_error *error) {
    output_file file;
    if (!output_open(&file, setup->path, error)) {
        return false;
    }
    /* Under the picture is the status line, and under that a row for the prompt that follows. */
    int rows = greatest(MIN_ROWS, least(setup->picture.rows + 2, MAX_ROWS));
    int cols = greatest(MIN_COLS, least(setup->picture.cols, MAX_COLS));
    write_header(file.stream, setup->title, rows, cols);

    canvas page = {.unicode = true, .colour = true};
    recorder tape = {0};
    canvas_reset(&tape.shown, rows - 1, cols);
    progress bar = progress_start("frames", play->last + 1);
    for (play->frame = 0; play->frame <= play->last && !ferror(file.stream); play->frame++) {
        canvas_reset(&page, rows - 1, cols);
        film->draw(film->context, play, &page, (area){0, 0, rows - 2, cols});
        playback_draw_status(&page, play, false);
        write_event(file.stream, &tape, &page, play);
        progress_update(&bar, play->frame);
    }
    play->frame = play->last;
    progress_clear(&bar);
    canvas_free(&page);
    canvas_free(&tape.shown);
    return output_commit(&file, error);
}
