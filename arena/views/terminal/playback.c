#include "arena/views/terminal/playback.h"

#include <stdio.h>
#include <string.h>

#include "arena/base/clock.h"
#include "arena/base/memory.h"
#include "arena/views/terminal/controls.h"
#include "arena/views/terminal/screen.h"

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
        controls_draw_live_status(page, play, film->live_keys);
    } else {
        controls_draw_status(page, play, screen_has_keyboard(terminal));
    }
    if (play->helping) {
        controls_draw_help(page, film);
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
