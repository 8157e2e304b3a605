/* The terminal on standard output, through ncurses. One may be open at a time. */
#pragma once

#include "arena/views/terminal/canvas.h"

typedef struct screen screen;

/* What screen_wait gives besides ASCII. */
enum {
    PRESS_NOTHING = -1, /* the time is up */
    PRESS_RESIZE = -2,  /* or any other reason to draw again */
    PRESS_GONE = -3,    /* the terminal has hung up, or an interrupt has come: close the screen */
    PRESS_ESCAPE = 27,
    PRESS_UP = 256,
    PRESS_RIGHT,
    PRESS_DOWN,
    PRESS_LEFT,
    PRESS_HOME,
    PRESS_END,
    PRESS_PAGE_UP,
    PRESS_PAGE_DOWN,
    PRESS_ENTER,
    PRESS_BACKSPACE,
    PRESS_OTHER,
};

/* Takes the terminal over, and defers interrupts, until screen_close. It is also given back for the
 * length of a suspension. NULL, with nothing changed, if standard output is no terminal that can be
 * drawn on, or this is a background job. */
screen *screen_open(void);
void screen_close(screen *terminal);

/* False if standard input is not a terminal; it is then never read. */
bool screen_has_keyboard(const screen *terminal);

/* A blank canvas of the terminal's present size and abilities, which the screen owns; and making
 * the terminal match it, by sending only what differs. */
canvas *screen_canvas(screen *terminal);
void screen_update(screen *terminal);

/* The next key. It may give PRESS_NOTHING before the time is up. */
int screen_wait(screen *terminal, int64_t timeout_us);
