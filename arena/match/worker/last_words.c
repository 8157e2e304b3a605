#include "arena/match/worker/last_words.h"

#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>

enum { NULL_REACH = 64 << 10, STACK_REACH = 128 << 20, PROBE_BYTES = 256 << 10 };

static volatile match_log *current_log;
static bool is_confined;
static uintptr_t stack_top;

typedef struct registers {
    uintptr_t stack, code;
} registers;

static registers registers_at(const ucontext_t *fault) {
#if defined __x86_64__
    const greg_t *all = fault->uc_mcontext.gregs;
    return (registers){(uintptr_t)all[REG_RSP], (uintptr_t)all[REG_RIP]};
#elif defined __aarch64__
    return (registers){fault->uc_mcontext.sp, fault->uc_mcontext.pc};
#else
    (void)fault;
    return (registers){stack_top, (uintptr_t)strtol};
#endif
}

static bool is_in_libc(uintptr_t code) {
    Dl_info place, libc;
    return dladdr((void *)code, &place) && /* NOLINT(performance-no-int-to-ptr) */
           dladdr((void *)strtol, &libc) && place.dli_fbase == libc.dli_fbase;
}

static uint32_t site_of(uintptr_t code) {
    Dl_info place;
    bool is_known = dladdr((void *)code, &place); /* NOLINT(performance-no-int-to-ptr) */
    return is_known && !is_in_libc(code) ? (uint32_t)(code - (uintptr_t)place.dli_fbase) : 0;
}

/* A large local array takes the stack pointer far past the stack's end in one step. */
static bool is_past_stack(uintptr_t address, uintptr_t stack_pointer) {
    return address < stack_top &&
           address + NULL_REACH > MIN(stack_pointer, stack_top - STACK_REACH);
}

/* The probe is writable, since `ulimit -d` counts nothing else. */
static bool memory_is_full(void) {
    return errno == ENOMEM || mmap(NULL, PROBE_BYTES, PROT_READ | PROT_WRITE,
                                   MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) == MAP_FAILED;
}

static death_clue clue_for(const siginfo_t *info, registers at, bool no_memory) {
    bool is_fault = info->si_signo == SIGSEGV && info->si_code > 0 && info->si_code != SI_KERNEL;
    uintptr_t address = (uintptr_t)info->si_addr;
    if (is_fault && is_past_stack(address, at.stack)) {
        return CLUE_STACK_FULL;
    }
    if (no_memory) {
        return CLUE_MEMORY_FULL;
    }
    if (is_fault && address < NULL_REACH) {
        return is_in_libc(at.code) ? CLUE_NULL_IN_LIBC : CLUE_NULL_POINTER;
    }
    return CLUE_PLAIN;
}

static void on_crash(int signal_number, siginfo_t *info, void *context) {
    if (current_log) {
        bool no_memory = signal_number != SIGFPE && memory_is_full();
        current_log->refused |= no_memory ? REFUSED_MEMORY : 0;
        registers at = registers_at(context);
        current_log->clue = clue_for(info, at, no_memory);
        /* A stack fills up wherever the recursion happens to be. */
        if (current_log->clue != CLUE_STACK_FULL && !is_in_libc(at.code)) {
            current_log->crash_site = site_of(at.code);
        }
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

void last_words_go_to(match_log *log, bool confined) {
    current_log = log;
    is_confined = confined;
}

void last_words_refused(uint32_t what) {
    if (is_confined) {
        current_log->refused |= what;
    }
}

void last_words_assertion(const char *test, const char *file, unsigned line) {
    if (current_log) {
        snprintf((char *)current_log->assertion, sizeof current_log->assertion,
                 "%.50s:%u: Assertion `%.170s' failed", basename(file), line, test);
    }
}

void last_words_given_up_at(const void *return_address) {
    if (current_log) {
        current_log->crash_site = site_of((uintptr_t)return_address);
    }
}

void last_words_read_clock(void) {
    if (current_log) {
        current_log->read_clock = true;
    }
}

/* A frame is written as `  File "mine.py", line 4 in move`. Only the entrant's own files have
 * relative names. */
static bool note_place(const char *line) {
    static const char before[] = "  File \"", between[] = "\", line ";
    const char *file = line + strlen(before), *end = strstr(line, between);
    if (strncmp(line, before, strlen(before)) != 0 || !end || strchr("/<", *file)) {
        return false;
    }
    const char *number = end + strlen(between);
    char place[SHEET_TEXT_BYTES] = "";
    char *next = stpcpy(mempcpy(place, file, (size_t)(end - file)), ":");
    memcpy(next, number, strcspn(number, " "));
    memcpy((char *)current_log->last_place, place, sizeof place);
    return true;
}

void last_words_stack(const char *text, size_t size) {
    static char line[SHEET_TEXT_BYTES];
    static size_t length;
    static bool is_placed;
    for (size_t i = 0; current_log && i < size; i++) {
        if (text[i] == '\n') {
            line[length] = '\0';
            length = 0;
            is_placed = line[0] == ' ' && (is_placed || note_place(line)); /* else a heading */
        } else if (length < sizeof line - 1) {
            line[length++] = text[i];
        }
    }
}
