/* Ends a test that hangs, with the processes that it started. Criterion's own --timeout passes over
 * a test that has no timeout of its own, and leaves its processes running.
 *
 * The limit is far above what a sanitized test needs on a loaded machine. $DESC_TEST_TIMEOUT sets
 * another, in seconds. */
#include <criterion/criterion.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static unsigned seconds = 600;

static void *watch(void *unused) {
    (void)unused;
    sleep(seconds);
    const struct criterion_test *test = criterion_current_test;
    dprintf(STDERR_FILENO, "%s timed out after %u s\n", test ? test->name : "a test", seconds);
    kill(0, SIGKILL);
    return NULL;
}

/* Criterion starts this program again for each test, and marks that process with BXFI_MAP. */
__attribute__((constructor)) static void start_watching(void) {
    if (!getenv("BXFI_MAP")) {
        return;
    }
    const char *wanted = getenv("DESC_TEST_TIMEOUT");
    seconds = wanted ? (unsigned)strtoul(wanted, NULL, 10) : seconds;
    setpgid(0, 0);
    /* The thread blocks every signal, so that it takes none that is meant for the test. */
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_t watcher;
    if (getpgrp() != getpid() || pthread_create(&watcher, NULL, watch, NULL) != 0) {
        abort();
    }
    pthread_detach(watcher);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}
