#include "arena/views/terminal/screen.h"

#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <locale.h>
#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <term.h>
#include <unistd.h>

#include "arena/base/clock.h"
#include "arena/base/console.h"
#include "arena/base/interrupt.h"
#include "arena/base/memory.h"
#include "arena/views/terminal/utf8_locale.h"

/* A signal that comes just before a wait does not end it, so no wait is longer than this. */
enum { LONGEST_WAIT_US = 100 * US_PER_MS };
/* How long the rest of a key's escape sequence may take to arrive. */
enum { ESCAPE_WAIT_MS = 100 };

struct screen {
    SCREEN *curses;
    FILE *keyboard; /* standard input, or the null device */
    char *locale_before;
    struct sigaction suspension_before;
    canvas page;
};

/* ---- Suspension ---- */

static volatile sig_atomic_t asked_to_suspend;

static void on_suspension(int signal_number) {
    (void)signal_number;
    asked_to_suspend = true;
}

/* ncurses would suspend by itself, but with interrupts still deferred: the job could not be killed
 * until it was brought back. */
static void catch_suspension(screen *terminal) {
    sigaction(SIGTSTP, NULL, &terminal->suspension_before);
    if (terminal->suspension_before.sa_handler == SIG_DFL) {
        sigaction(SIGTSTP, &(struct sigaction){.sa_handler = on_suspension}, NULL);
    }
}

static void suspend(screen *terminal) {
    asked_to_suspend = false;
    endwin();
    sigaction(SIGTSTP, &terminal->suspension_before, NULL);
    interrupt_resume();
    raise(SIGTSTP);
    reset_prog_mode(); /* after `bg`, this stops the job again until it has the terminal */
    interrupt_defer();
    catch_suspension(terminal);
    refresh();
}

/* ---- Opening and closing ---- */

/* A background job would be stopped as soon as it set the terminal's modes. */
static bool is_in_background(void) {
    pid_t foreground = tcgetpgrp(STDOUT_FILENO);
    return foreground > 0 && foreground != getpgrp();
}

static bool enter_utf8_locale(void) {
    const char *name = utf8_locale_name();
    return name && setlocale(LC_CTYPE, name);
}

/* ncurses would obey an exported LINES or COLUMNS even after a resize. */
static void prefer_real_size(void) {
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0) {
        unsetenv("LINES");
        unsetenv("COLUMNS");
    }
}

static bool can_move_cursor(void) {
    int reason;
    if (setupterm(NULL, STDOUT_FILENO, &reason) != OK) {
        return false;
    }
    bool can = cursor_address != NULL;
    del_curterm(cur_term);
    return can;
}

screen *screen_open(void) {
    if (!console_is_terminal(stdout) || is_in_background() || !can_move_cursor()) {
        return NULL;
    }
    fflush(stdout);
    interrupt_defer();
    screen *terminal = allocate(1, sizeof *terminal);
    terminal->locale_before = string_copy(setlocale(LC_CTYPE, NULL));
    terminal->page.unicode = enter_utf8_locale();
    terminal->keyboard = isatty(STDIN_FILENO) ? stdin : fopen("/dev/null", "re");
    catch_suspension(terminal);
    prefer_real_size();
    terminal->curses = terminal->keyboard ? newterm(NULL, stdout, terminal->keyboard) : NULL;
    if (!terminal->curses) {
        screen_close(terminal);
        return NULL;
    }
    terminal->page.colour = console_has_colour(stdout) && has_colors() && start_color() == OK;
    if (terminal->page.colour) {
        use_default_colors();
    }
    cbreak();
    noecho();
    curs_set(0);
    typeahead(-1); /* a frame is drawn whole even if keys are waiting */
    set_escdelay(ESCAPE_WAIT_MS);
    keypad(stdscr, true);
    nodelay(stdscr, true);
    leaveok(stdscr, true);
    return terminal;
}

void screen_close(screen *terminal) {
    if (terminal->curses) {
        endwin();
        delscreen(terminal->curses);
    }
    if (terminal->keyboard && terminal->keyboard != stdin) {
        fclose(terminal->keyboard);
    }
    sigaction(SIGTSTP, &terminal->suspension_before, NULL);
    setlocale(LC_CTYPE, terminal->locale_before);
    free(terminal->locale_before);
    canvas_free(&terminal->page);
    free(terminal);
    interrupt_resume();
}

bool screen_has_keyboard(const screen *terminal) {
    return terminal->keyboard == stdin;
}

/* ---- Drawing ---- */

canvas *screen_canvas(screen *terminal) {
    canvas_reset(&terminal->page, LINES, COLS);
    return &terminal->page;
}

static short pair_for(style look) {
    int pair = alloc_pair(ink_number(look.fore, COLORS), ink_number(look.back, COLORS));
    return (short)greatest(pair, 0);
}

static void draw_glyph(const canvas *page, int row, int col) {
    const glyph *from = canvas_at(page, row, col);
    wchar_t characters[] = {(wchar_t)from->character, (wchar_t)from->accent, 0};
    attr_t attributes = (from->look.bold ? A_BOLD : 0) | (from->look.reverse ? A_REVERSE : 0);
    cchar_t cell;
    if (from->character && setcchar(&cell, characters, attributes,
                                    (short)(page->colour ? pair_for(from->look) : 0), NULL) == OK) {
        mvadd_wch(row, col, &cell);
    }
}

void screen_update(screen *terminal) {
    erase();
    for (int row = 0; row < terminal->page.rows; row++) {
        for (int col = 0; col < terminal->page.cols; col++) {
            draw_glyph(&terminal->page, row, col);
        }
    }
    refresh();
}

/* ---- Keys ---- */

static int read_key(void) {
    static const int presses[][2] = {{ERR, PRESS_NOTHING},
                                     {KEY_RESIZE, PRESS_RESIZE},
                                     {KEY_UP, PRESS_UP},
                                     {'\n', PRESS_ENTER},
                                     {'\r', PRESS_ENTER},
                                     {KEY_ENTER, PRESS_ENTER},
                                     {KEY_BACKSPACE, PRESS_BACKSPACE},
                                     {'\177', PRESS_BACKSPACE},
                                     {KEY_RIGHT, PRESS_RIGHT},
                                     {KEY_DOWN, PRESS_DOWN},
                                     {KEY_LEFT, PRESS_LEFT},
                                     {KEY_HOME, PRESS_HOME},
                                     {KEY_END, PRESS_END},
                                     {KEY_PPAGE, PRESS_PAGE_UP},
                                     {KEY_NPAGE, PRESS_PAGE_DOWN}};
    int key = getch();
    for (size_t i = 0; i < COUNT_OF(presses); i++) {
        if (key == presses[i][0]) {
            return presses[i][1];
        }
    }
    if (key == PRESS_ESCAPE && getch() != ERR) {
        flushinp(); /* the sequence of an unknown key, whose letters are not to be obeyed */
        return PRESS_OTHER;
    }
    if (key == ('L' & 0x1F)) {
        clearok(curscr, true);
        return PRESS_RESIZE;
    }
    return key <= '~' ? key : PRESS_OTHER;
}

int screen_wait(screen *terminal, int64_t timeout_us) {
    if (asked_to_suspend && !interrupted()) {
        suspend(terminal);
        return PRESS_RESIZE;
    }
    int key = interrupted() ? PRESS_GONE : read_key();
    if (key != PRESS_NOTHING) {
        return key;
    }
    /* Waiting here rather than in ncurses tells a hang-up from a pause in the typing. */
    struct pollfd ends[] = {{screen_has_keyboard(terminal) ? STDIN_FILENO : -1, POLLIN, 0},
                            {STDOUT_FILENO, 0, 0}};
    struct timespec limit =
        timespec_of_us(timeout_us < LONGEST_WAIT_US ? timeout_us : LONGEST_WAIT_US);
    ppoll(ends, COUNT_OF(ends), &limit, NULL);
    if (interrupted() || (ends[0].revents | ends[1].revents) & (POLLHUP | POLLERR | POLLNVAL)) {
        return PRESS_GONE;
    }
    key = read_key();
    /* Input that is there but cannot be read means that this job has lost the terminal. */
    return key == PRESS_NOTHING && ends[0].revents && is_in_background() ? PRESS_GONE : key;
}
