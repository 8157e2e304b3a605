#include "arena/base/progress.h"

#include <inttypes.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "arena/base/clock.h"
#include "arena/base/console.h"
#include "arena/base/interrupt.h"
#include "arena/base/memory.h"

enum { BAR_WIDTH = 20, FIRST_DRAW_US = 500000, REDRAW_US = 100000 };

progress progress_start(const char *unit, int64_t total) {
    int64_t now = clock_now_us();
    return (progress){.unit = unit,
                      .total = total,
                      .started_us = now,
                      .next_draw_us = now + FIRST_DRAW_US,
                      .enabled = total > 0 && console_is_terminal(stderr)};
}

static int terminal_width(void) {
    struct winsize size;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

void progress_update(progress *bar, int64_t done) {
    int64_t now = bar->enabled ? clock_now_us() : 0;
    if (now < bar->next_draw_us) {
        return;
    }
    int filled = (int)(BAR_WIDTH * done / bar->total);
    char *line = string_format("[%-*.*s] ", BAR_WIDTH, filled, "####################");
    double rate = (double)done * US_PER_SECOND / (double)(now - bar->started_us);
    if (!bar->unit) {
        string_append(&line, "%" PRId64 "%%", 100 * done / bar->total);
    } else {
        string_append(&line, "%" PRId64 "/%" PRId64 " %s", done, bar->total, bar->unit);
    }
    if (done > 0 && bar->unit) {
        string_append(&line, "  %.*f/s", rate < 10, rate);
    }
    if (done > 0) {
        long left = (long)((double)(bar->total - done) / rate) + 1;
        string_append(&line, "  %ld:%02ld left", left / 60, left % 60);
    }
    fprintf(stderr, "\r%.*s\033[K", terminal_width() - 1, line);
    free(line);
    bar->next_draw_us = now + REDRAW_US;
    bar->drawn = true;
    interrupt_ends_line(true);
}

void progress_clear(progress *bar) {
    if (bar->drawn) {
        fputs("\r\033[K", stderr);
        interrupt_ends_line(false);
    }
    bar->drawn = false;
}
