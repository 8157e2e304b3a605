#include "arena/views/terminal/playback.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "arena/base/clock.h"
#include "arena/base/memory.h"
#include "arena/views/terminal/screen.h"

/* ---- The status line and the help ---- */

enum { MIN_BAR_COLS = 8, HELP_COLS = 58, HELP_KEY_COLS = 12 };

static void draw_bar(canvas *page, area place, const playback *play) {
    area done = place;
    done.cols = play->last > 0 ? (int)(place.cols * play->frame / play->last) : place.cols;
    canvas_fill(page, place, STYLE_FAINT, canvas_pick(page, "─", "."));
    canvas_fill(page, done, (style){.fore = INK_ORCHID}, canvas_pick(page, "━", "="));
}

void playback_draw_status(canvas *page, const playback *play, bool has_keyboard) {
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

static void playback_draw_live_status(canvas *page, const playback *play, const char *keys) {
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

void playback_draw_help(canvas *page, const animation *film) {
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

/* ---- Keys and timing ---- */

enum { FASTEST_INTERVAL_US = 10, REDRAW_US = US_PER_SECOND / 60 };

/* Time lost to a suspension or a slow terminal is not made up beyond this. */
enum { LONGEST_CATCH_UP_US = US_PER_SECOND / 4 };

static const int64_t delays_ms[] = {0, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000};

int64_t playback_interval_us(const playback *play) {
    return play->delay_ms > 0 ? play->delay_ms * US_PER_MS : FASTEST_INTERVAL_US;
}

void playback_jump(playback *play, int64_t frame) {
    play->frame = frame < 0 ? 0 : frame > play->last ? play->last : frame;
    play->paused = true;
    play->framing.roaming = false;
}

void playback_say(playback *play, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(play->message, sizeof play->message, format, values);
    va_end(values);
}

/* ---- Keys ---- */

static void toggle_pause(playback *play) {
    if (play->frame == play->last) {
        playback_jump(play, 0);
    }
    play->paused = !play->paused;
    play->framing.roaming = false;
}

static void speed_up(playback *play) {
    size_t i = COUNT_OF(delays_ms) - 1;
    while (i > 0 && delays_ms[i] >= play->delay_ms) {
        i--;
    }
    play->delay_ms = delays_ms[i];
}

static void slow_down(playback *play) {
    for (size_t i = 0; i < COUNT_OF(delays_ms); i++) {
        if (delays_ms[i] > play->delay_ms) {
            play->delay_ms = delays_ms[i];
            return;
        }
    }
}

static bool press_to_seek(playback *play, int key) {
    int64_t tenth = (play->last + 9) / 10;
    const struct {
        int key, other_key;
        int64_t frame;
    } seeks[] = {{PRESS_RIGHT, '.', play->frame + 1},
                 {PRESS_LEFT, ',', play->frame - 1},
                 {PRESS_PAGE_DOWN, '>', play->frame + tenth},
                 {PRESS_PAGE_UP, '<', play->frame - tenth},
                 {PRESS_HOME, 'g', 0},
                 {PRESS_END, 'G', play->last}};
    for (size_t i = 0; i < COUNT_OF(seeks); i++) {
        if (key == seeks[i].key || key == seeks[i].other_key) {
            playback_jump(play, seeks[i].frame);
            return true;
        }
    }
    return false;
}

static bool press_to_frame(framing *wishes, int key) {
    static const char scroll_keys[] = "kljh"; /* by direction */
    for (int32_t direction = DESC_NORTH; direction <= DESC_WEST; direction++) {
        if (key == scroll_keys[direction]) {
            wishes->scroll = desc_neighbor(wishes->scroll, direction);
            wishes->roaming = true;
            return true;
        }
    }
    if (key == 'z') {
        *wishes = (framing){.other_zoom = !wishes->other_zoom};
    }
    return key == 'z';
}

/* Takes every key while a number is being typed. */
static bool press_to_type(playback *play, int key) {
    size_t length = strlen(play->typed);
    if (length == 0 && key != ':') {
        return false;
    }
    if (length == 0 || (key >= '0' && key <= '9' && length + 1 < sizeof play->typed)) {
        play->typed[length] = (char)key;
        play->paused = true;
    } else if (key == PRESS_BACKSPACE) {
        play->typed[length - 1] = '\0';
    } else if (key == PRESS_ENTER || key == PRESS_ESCAPE || key == 'q') {
        if (key == PRESS_ENTER && length > 1) {
            playback_jump(play, strtoll(play->typed + 1, NULL, 10));
        }
        memset(play->typed, 0, sizeof play->typed);
    }
    if (*play->typed) {
        playback_say(play, "go to step %s_  (Enter goes, Esc does not)", play->typed + 1);
    }
    return true;
}

static bool press_to_play(playback *play, int key) {
    if (key == ' ') {
        toggle_pause(play);
    } else if (key == '+' || key == '=' || key == PRESS_UP) {
        speed_up(play);
    } else if (key == '-' || key == PRESS_DOWN) {
        slow_down(play);
    } else {
        return press_to_seek(play, key);
    }
    return true;
}

bool playback_press(const animation *film, playback *play, int key) {
    play->message[0] = '\0';
    if (play->helping) {
        play->helping = false;
    } else if (!film->live_keys && press_to_type(play, key)) {
        return true;
    } else if (key == 'q' || key == PRESS_ESCAPE) {
        return false;
    } else if (key == '?') {
        play->helping = true;
    } else if ((film->live_keys || !press_to_play(play, key)) &&
               !press_to_frame(&play->framing, key) &&
               !(film->press && film->press(film->context, play, key))) {
        playback_say(play, "? lists the keys, q quits");
    }
    return !play->ending;
}

/* ---- The loop ---- */

static bool is_moving(const playback *play) {
    return !play->paused && !play->helping && play->frame < play->last;
}

static void draw(screen *terminal, const animation *film, playback *play) {
    canvas *page = screen_canvas(terminal);
    film->draw(film->context, play, page, (area){0, 0, page->rows - 1, page->cols});
    if (film->live_keys) {
        playback_draw_live_status(page, play, film->live_keys);
    } else {
        playback_draw_status(page, play, screen_has_keyboard(terminal));
    }
    if (play->helping) {
        playback_draw_help(page, film);
    }
    screen_update(terminal);
}

/* Takes the frames that are due since `*shown_us`, the time of the present one. */
static void advance(playback *play, int64_t *shown_us) {
    int64_t now = clock_now_us();
    int64_t interval = playback_interval_us(play);
    if (now - *shown_us > interval + LONGEST_CATCH_UP_US) {
        *shown_us = now - interval - (interval < REDRAW_US ? LONGEST_CATCH_UP_US : 0);
    }
    int64_t due = (now - *shown_us) / interval;
    *shown_us += due * interval;
    play->frame = due < play->last - play->frame ? play->frame + due : play->last;
}

/* Gives PRESS_NOTHING only when another frame is due. */
static int wait_for_event(screen *terminal, const playback *play, int64_t shown_us) {
    int64_t interval = playback_interval_us(play);
    int64_t due_us = shown_us + (interval > REDRAW_US ? interval : REDRAW_US);
    for (;;) {
        int64_t left_us = is_moving(play) ? due_us - clock_now_us() : US_PER_SECOND;
        int key = screen_wait(terminal, left_us > 0 ? left_us : 0);
        if (key != PRESS_NOTHING || left_us <= 0) {
            return key;
        }
    }
}

/* Acts on `key` and on all that wait behind it, so that a held key never runs ahead of the drawing.
 * False to quit. */
static bool take_keys(screen *terminal, const animation *film, playback *play, int key) {
    for (; key != PRESS_NOTHING; key = screen_wait(terminal, 0)) {
        if (key == PRESS_GONE || (key != PRESS_RESIZE && !playback_press(film, play, key))) {
            return false;
        }
    }
    return true;
}

bool playback_run(const animation *film, playback *play) {
    screen *terminal = screen_open();
    if (!terminal) {
        return false;
    }
    int64_t shown_us = clock_now_us();
    for (bool going = true; going;) {
        draw(terminal, film, play);
        if (!screen_has_keyboard(terminal) && !is_moving(play)) {
            break;
        }
        int key = wait_for_event(terminal, play, shown_us);
        if (is_moving(play)) {
            advance(play, &shown_us);
        }
        playback before = *play;
        going = take_keys(terminal, film, play, key);
        if (!is_moving(&before) || before.frame != play->frame ||
            before.delay_ms > play->delay_ms) {
            shown_us = clock_now_us();
        }
    }
    screen_close(terminal);
    return true;
}
