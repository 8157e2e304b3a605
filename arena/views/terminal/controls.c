#include "arena/views/terminal/controls.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { MIN_BAR_COLS = 8, HELP_COLS = 58, HELP_KEY_COLS = 12 };

static void draw_bar(canvas *page, area place, const playback *play) {
    area done = place;
    done.cols = play->last > 0 ? (int)(place.cols * play->frame / play->last) : place.cols;
    canvas_fill(page, place, STYLE_FAINT, canvas_pick(page, "─", "."));
    canvas_fill(page, done, (style){.fore = INK_ORCHID}, canvas_pick(page, "━", "="));
}

void controls_draw_status(canvas *page, const playback *play, bool has_keyboard) {
    bool ended = play->frame == play->last;
    const char *state = ended ? "end" : play->paused ? "paused" : "playing";
    const char *space = ended ? "again" : play->paused ? "play " : "pause";
    int digits = snprintf(NULL, 0, "%" PRId64, play->last);
    area line = {page->rows - 1, 0, 1, page->cols};
    canvas_print(page, &line, (style){.bold = true, .reverse = true}, " %-7s ", state);
    canvas_print(page, &line, STYLE_PLAIN, " %*" PRId64 "/%" PRId64 " ", digits, play->frame,
                 play->last);
    if (*play->message) {
        canvas_print(page, &line, STYLE_BOLD, " %s", play->message);
        return;
    }
    char hints[80] = "";
    if (has_keyboard) {
        snprintf(hints, sizeof hints, " %4" PRId64 " ms  space %s  ? help  q quit", play->delay_ms,
                 space);
    }
    int bar_cols = line.cols - (int)strlen(hints) - 1;
    if (bar_cols >= MIN_BAR_COLS) {
        draw_bar(page, (area){line.top, line.left, 1, bar_cols}, play);
        line.left += bar_cols;
    }
    canvas_write(page, line, STYLE_FAINT, hints);
}

void controls_draw_live_status(canvas *page, const playback *play, const char *keys) {
    area line = {page->rows - 1, 0, 1, page->cols};
    canvas_print(page, &line, (style){.bold = true, .reverse = true}, " by hand ");
    canvas_print(page, &line, *play->message ? STYLE_BOLD : STYLE_FAINT, " %s",
                 *play->message ? play->message : keys);
}

static const key_help playing_keys[] = {{"space", "pause, play, or play again"},
                                        {"Left Right", "one step back, forward (also , and .)"},
                                        {"PgUp PgDn", "a tenth back, forward (also < and >)"},
                                        {"Home End", "the start, the end (also g and G)"},
                                        {"+ -", "faster, slower (also Up and Down)"},
                                        {": N Enter", "go to step N"},
                                        {0}};
static const key_help view_keys[] = {
    {"z", "zoom in or out"}, {"h j k l", "scroll left, down, up, right"}, {0}};
static const key_help last_keys[] = {{"?", "this help; any key closes it"}, {"q", "quit"}, {0}};

static int count_keys(const key_help *keys) {
    int count = 0;
    while (keys && keys[count].keys) {
        count++;
    }
    return count;
}

static void draw_box(canvas *page, area box) {
    int bottom = box.top + box.rows - 1;
    int right = box.left + box.cols - 1;
    canvas_fill(page, box, STYLE_FAINT, canvas_pick(page, "─", "-"));
    canvas_fill(page, (area){box.top + 1, box.left, box.rows - 2, box.cols}, STYLE_FAINT,
                canvas_pick(page, "│", "|"));
    canvas_fill(page, (area){box.top + 1, box.left + 1, box.rows - 2, box.cols - 2}, STYLE_PLAIN,
                " ");
    static const char *const corners[] = {"┌", "┐", "└", "┘"};
    for (int i = 0; i < 4; i++) {
        area corner = {i < 2 ? box.top : bottom, i % 2 ? right : box.left, 1, 1};
        canvas_write(page, corner, STYLE_FAINT, canvas_pick(page, corners[i], "+"));
    }
}

static void draw_keys(canvas *page, area *list, const key_help *keys) {
    for (int i = 0; i < count_keys(keys); i++, list->top++, list->rows--) {
        area line = *list;
        canvas_print(page, &line, STYLE_BOLD, "%-*s", HELP_KEY_COLS, keys[i].keys);
        canvas_write(page, line, STYLE_PLAIN, keys[i].effect);
    }
}

void controls_draw_help(canvas *page, const animation *film) {
    const key_help *first = film->live_keys ? NULL : playing_keys;
    int count =
        count_keys(first) + count_keys(film->keys) + count_keys(view_keys) + count_keys(last_keys);
    area box = {.rows = least(count + 2, page->rows), .cols = least(HELP_COLS, page->cols)};
    box.top = (page->rows - box.rows) / 2;
    box.left = (page->cols - box.cols) / 2;
    draw_box(page, box);
    canvas_write(page, (area){box.top, box.left + 2, 1, box.cols - 4}, STYLE_BOLD, " Keys ");
    area list = {box.top + 1, box.left + 3, box.rows - 2, box.cols - 4};
    draw_keys(page, &list, first);
    draw_keys(page, &list, film->keys);
    draw_keys(page, &list, view_keys);
    draw_keys(page, &list, last_keys);
}
