#include "arena/base/interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#include "arena/base/status.h"

static atomic_int deferrals;
static atomic_bool pending, line_is_open;
static _Atomic(const char *) half_written;

static void on_interrupt(int signal_number) {
    (void)signal_number;
    pending = true;
    if (deferrals == 0) {
        const char *path = half_written;
        if (path) {
            unlink(path);
        }
        if (line_is_open && write(STDERR_FILENO, "\n", 1) < 0) {
            line_is_open = false;
        }
        _exit(STATUS_INTERRUPTED);
    }
}

void interrupt_install(void) {
    struct sigaction action = {.sa_handler = on_interrupt};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    /* Under nohup a hang-up stays ignored. */
    struct sigaction before;
    if (sigaction(SIGHUP, NULL, &before) == 0 && before.sa_handler != SIG_IGN) {
        sigaction(SIGHUP, &action, NULL);
    }
}

void interrupt_defer(void) {
    deferrals++;
}

void interrupt_resume(void) {
    deferrals--;
}

bool interrupted(void) {
    return pending;
}

void interrupt_removes(const char *path) {
    half_written = path;
}

void interrupt_ends_line(bool open) {
    line_is_open = open;
}
