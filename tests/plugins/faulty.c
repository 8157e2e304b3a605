/* Goes east, and after `when` steps fails in the way that `how` names. */
#include <assert.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <threads.h>
#include <unistd.h>

#include "tests/plugins/faults.h"
#include "tests/plugins/plugin.h"

enum { CHUNK = 1 << 20 };

/* Out of sight of the compiler and the analyser, which would remove or refuse these bugs. */
static volatile int zero, forever = 1;
static char *volatile nowhere;
static char *volatile latest;

static int recurse(int depth) {
    volatile char frame[256] = {(char)depth};
    return forever ? recurse(depth + 1) + frame[0] : 0;
}

static void allocate_endlessly(fault how) {
    while (forever) {
        char *chunk = latest = malloc(CHUNK);
        if (how == UNTOUCHED_ALLOCATION && !chunk) {
            abort();
        }
        if (how == ENDLESS_ALLOCATION || (how == SPIN_ON_REFUSED_ALLOCATION && chunk)) {
            memset(latest, 1, CHUNK);
        }
    }
}

static void spin_with_signals_blocked(void) {
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, NULL);
    while (forever) {
    }
}

__attribute__((noinline)) static int use_huge_array(void) {
    volatile char cells[1 << 30];
    cells[zero] = 1;
    return cells[zero];
}

static void misuse_file(fault how) {
    FILE *volatile log = fopen("log.txt", "w");
    if (how == EXIT_ON_REFUSED_FILE && !log) {
        exit(1);
    }
    fprintf(log, "%d", how == NULL_POINTER_AFTER_REFUSED_FILE ? *nowhere : 0);
}

static void *finish_waiting(void *unused) {
    forever = 0;
    return unused;
}

static int do_nothing(void *unused) {
    return unused != NULL;
}

static void wait_for_thread(fault how) {
    pthread_t thread;
    if (how == EXIT_ON_REFUSED_THREAD && thrd_create(&thread, do_nothing, NULL) != thrd_success) {
        exit(1);
    }
    pthread_create(&thread, NULL, finish_waiting, NULL);
    while (forever) {
        if (how == SLEEP_ON_REFUSED_THREAD) {
            sleep(1);
        }
    }
}

static void sleep_often(fault how) {
    while (forever) {
        printf("%*s", how == PRINT_AND_SLEEP ? 100000 : 0, "");
        usleep(how == PRINT_AND_SLEEP ? 10000 : 100);
    }
}

static desc_move fail(const desc_view *view) {
    fault how = (fault)view->params[0];
    printf("last words");
    switch (how) {
    case NULL_POINTER:
        return *nowhere;
    case FAILED_ASSERT:
        assert(zero);
        abort();
    case DIVISION_BY_ZERO:
        return raise(SIGFPE); /* not every processor traps on it */
    case ENDLESS_RECURSION:
        return recurse(0);
    case EXIT_ZERO:
        exit(0);
    case SPIN_WITH_SIGNALS_BLOCKED:
        spin_with_signals_blocked();
        break;
    case SLEEP:
        return (desc_move)sleep(1000);
    case STOP_ITSELF:
        return raise(SIGSTOP);
    case ENDLESS_ALLOCATION:
    case UNTOUCHED_ALLOCATION:
    case SPIN_ON_REFUSED_ALLOCATION:
        allocate_endlessly(how);
        break;
    case MOVE_NORTH:
        return desc_move_of(DESC_HEAD_A, DESC_NORTH);
    case MOVE_INTO_ITSELF:
        return desc_move_of(DESC_HEAD_A, DESC_WEST);
    case NONSENSE_MOVE:
        return 42;
    case HUGE_LOCAL_ARRAY:
        return use_huge_array();
    case WRITE_TO_REFUSED_FILE:
    case EXIT_ON_REFUSED_FILE:
    case NULL_POINTER_AFTER_REFUSED_FILE:
        misuse_file(how);
        break;
    case SPIN_ON_REFUSED_THREAD:
    case SLEEP_ON_REFUSED_THREAD:
    case EXIT_ON_REFUSED_THREAD:
        wait_for_thread(how);
        break;
    case SHORT_SLEEPS:
    case PRINT_AND_SLEEP:
        sleep_often(how);
        break;
    }
    return DESC_STOP;
}

static void *start(const desc_view *view) {
    if (view->params[1] == IN_START) {
        fail(view);
    }
    return NULL;
}

static desc_move move(void *state, const desc_view *view) {
    return view->steps == (int64_t)view->params[1] ? fail(view) : go_east(state, view);
}

static void finish(void *state, const desc_view *view) {
    (void)state;
    if (view->params[1] == IN_FINISH) {
        fail(view);
    }
}

static const desc_param params[] = {INTEGER_PARAM("how", 0, LAST_FAULT),
                                    INTEGER_PARAM("when", 2, IN_FINISH)};
PLUGIN(.move = move, .start = start, .finish = finish, WITH_PARAMS(params));
