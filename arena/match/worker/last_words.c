#include "arena/match/worker/last_words.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { NULL_REACH = 64 << 10, STACK_REACH = 128 << 20, PROBE_BYTES = 256 << 10 };

static volatile match_log *current_log;
static uintptr_t stack_top;

static bool memory_is_full(void) {
    return errno == ENOMEM ||
           mmap(NULL, PROBE_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) == MAP_FAILED;
}

static death_clue clue_for(int signal_number, const siginfo_t *info) {
    bool is_fault = signal_number == SIGSEGV && info->si_code > 0 && info->si_code != SI_KERNEL;
    uintptr_t address = (uintptr_t)info->si_addr;
    if (is_fault && address < stack_top && stack_top - address < STACK_REACH) {
        return CLUE_STACK_FULL;
    }
    if (signal_number != SIGFPE && memory_is_full()) {
        return CLUE_MEMORY_FULL;
    }
    return is_fault && address < NULL_REACH ? CLUE_NULL_POINTER : CLUE_PLAIN;
}

static void on_crash(int signal_number, siginfo_t *info, void *context) {
    (void)context;
    if (current_log) {
        current_log->clue = clue_for(signal_number, info);
    }
    raise(signal_number);
}

static void on_exit_call(void) {
    if (current_log) {
        current_log->clue = memory_is_full() ? CLUE_MEMORY_FULL : CLUE_PLAIN;
    }
}

void last_words_prepare(void) {
    static char spare_stack[64 << 10];
    static const int fatal[] = {SIGSEGV, SIGBUS, SIGABRT, SIGILL, SIGFPE, SIGTRAP};
    stack_top = (uintptr_t)__builtin_frame_address(0);
    sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    struct sigaction action = {.sa_sigaction = on_crash,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND | SA_NODEFER};
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++) {
        sigaction(fatal[i], &action, NULL);
    }
    atexit(on_exit_call);
}

void last_words_go_to(match_log *log) {
    current_log = log;
}
