#include "arena/base/interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#include "arena/base/status.h"

static atomic_int deferrals;
static atomic_bool pending;
static _Atomic(const char *) half_written;

static void on_interrupt(int signal_number) {
    (void)signal_number;
    pending = true;
    if (deferrals == 0) {
        const char *path = half_written;
        if (path) {
            unlink(path);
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
