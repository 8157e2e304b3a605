/* Playing numbered frames on the terminal, with keys to pause, step, seek, zoom and scroll. What
 * the frames show is up to the caller:
 *
 *     static void draw(void *context, playback *play, canvas *page, area room) {
 *         ... bring the context to play->frame ...
 *         panes_draw(page, room, panes, count, &play->framing);
 *     }
 *     playback play = {.last = steps, .delay_ms = delay};
 *     if (!playback_run(&(animation){.context = mine, .draw = draw}, &play)) {
 *         ... print plain text instead ...
 *     }
 */
#pragma once

#include "arena/views/terminal/panes.h"

enum { DEFAULT_DELAY_MS = 50, MAX_DELAY_MS = 60000 };

typedef struct playback {
    int64_t frame, last; /* frames are 0 to `last` */
    int64_t delay_ms;    /* 0 is very fast; frames are skipped when drawing cannot keep up */
    bool paused;
    bool helping;   /* the keys are listed over the picture */
    bool ending;    /* set by an animation's key, to end as q does */
    char typed[12]; /* a colon and digits while a frame's number is being typed, otherwise "" */
    framing framing;
    char message[256]; /* in the status line, until the next key */
} playback;

typedef struct key_help {
    const char *keys, *effect;
} key_help;

typedef struct animation {
    void *context;
    /* Draws play->frame, which may be any, within `room`. */
    void (*draw)(void *context, playback *play, canvas *page, area room);
    /* NULL, or is offered each key that playback does not know (ASCII, or a PRESS_ of screen.h),
     * and may change `play`. False if it does not know the key either. */
    bool (*press)(void *context, playback *play, int key);
    const key_help *keys; /* NULL, or the help for those keys, ending in a zeroed item */
    /* NULL, or the keys to name in the status line of a live picture. That has no frames to play or
     * seek, so the keys for those go to `press`. */
    const char *live_keys;
} animation;

/* Plays, and stays on the last frame until a key quits; with no keyboard it ends there. An
 * interrupt or a hang-up ends it too. False, with nothing shown, where screen_open fails. */
bool playback_run(const animation *film, playback *play);

/* Acts on one key. False if it quits. */
bool playback_press(const animation *film, playback *play, int key);

/* Goes to a frame, or the nearer end, and pauses there. */
void playback_jump(playback *play, int64_t frame);

/* Sets the message. */
void playback_say(playback *play, const char *format, ...) DESC_PRINTF(2, 3);

/* The time from one frame to the next. */
int64_t playback_interval_us(const playback *play);

/* On the last row: the state, the frame, a progress bar and the delay, or the message. */
void playback_draw_status(canvas *page, const playback *play, bool has_keyboard);

/* A box over the middle of the picture, listing the keys. */
void playback_draw_help(canvas *page, const animation *film);
