#include "arena/match/death.h"

#include <signal.h>
#include <string.h>
#include <sys/wait.h>

#include "arena/base/memory.h"
#include "arena/base/safe_text.h"
#include "arena/base/value.h"
#include "core/formats/file.h"

static char *signal_in_words(int signal_number, uint32_t clue) {
    if (signal_number == SIGSEGV && clue == CLUE_STACK_FULL) {
        return string_format(
            "stack overflow (SIGSEGV): look for endless recursion, or local arrays "
            "too large for the %s stack",
            format_memory(MATCH_STACK_BYTES).text);
    }
    switch (signal_number) {
    case SIGSEGV:
        return string_format("segmentation fault (SIGSEGV): it used %s; `desc play --sanitize` "
                             "names the line",
                             clue == CLUE_NULL_POINTER ? "a null pointer"
                                                       : "a bad pointer or index");
    case SIGABRT:
        return string_copy("aborted (SIGABRT): an assert failed, an exception or panic escaped, or "
                           "the heap is damaged; `desc play` shows what it printed");
    case SIGFPE:
        return string_copy("arithmetic fault (SIGFPE): look for an integer division by zero");
    case SIGILL:
        return string_copy("illegal instruction (SIGILL): undefined behaviour, or code built for "
                           "another processor");
    case SIGBUS:
        return string_copy("bus error (SIGBUS): a bad pointer, or a plugin file that is cut short");
    default:
        return string_format("killed by signal %d (%s)", signal_number, strsignal(signal_number));
    }
}

/* Without a clue, as when a plugin blocks signals or spins on a refused allocation, a peak at the
 * limit has to tell. */
static bool ran_out_of_memory(const worker_report *report, uint32_t clue, int64_t limit) {
    return clue == CLUE_MEMORY_FULL || (clue == CLUE_NONE && report->peak_bytes > limit &&
                                        report->peak_bytes > 16 * (int64_t)DESC_MIB);
}

static char *memory_in_words(const worker_report *report, const match_limits *limits) {
    value_text limit = format_memory(limits->memory_bytes);
    if (report->short_of_memory) {
        return string_format(
            "ran out of memory before the limit of %s, because the arena itself runs "
            "under a lower one (`ulimit -v`)",
            limit.text);
    }
    return string_format(
        "ran out of memory at the limit of %s: allocate less, or free what each move "
        "allocates",
        limit.text);
}

death death_explain(const worker_report *report, const match_log *log, const match_limits *limits) {
    int signal_number = WIFSIGNALED(report->status) ? WTERMSIG(report->status) : 0;
    bool over_cpu = signal_number == SIGKILL && report->cpu_us + US_PER_MS >= limits->cpu_us;
    if (signal_number == SIGKILL && !over_cpu && report->wall_us >= limits_wall_us(limits)) {
        return (death){DESC_TIMEOUT,
                       string_format("still not done at the wall-clock limit of %s: it slept or "
                                     "waited, or the machine is overloaded",
                                     format_duration(limits_wall_us(limits)).text),
                       true};
    }
    if (ran_out_of_memory(report, log->clue, limits->memory_bytes)) {
        return (death){DESC_MEMORY, memory_in_words(report, limits), report->short_of_memory};
    }
    if (over_cpu) {
        return (death){DESC_TIMEOUT,
                       string_format("used up the CPU limit of %s: look for an endless loop, or "
                                     "think less as view->cpu_left_us runs down",
                                     format_duration(limits->cpu_us).text),
                       false};
    }
    if (signal_number) {
        /* These come from outside: the kernel's out-of-memory killer, a scheduler or a person. */
        bool sent = signal_number == SIGKILL || signal_number == SIGTERM ||
                    signal_number == SIGINT || signal_number == SIGHUP || signal_number == SIGXCPU;
        return (death){DESC_CRASH, signal_in_words(signal_number, log->clue), sent};
    }
    if (log->phase == PHASE_LOADING && log->load_error[0]) {
        return (death){
            DESC_CRASH,
            safe_lines(log->load_error, strnlen(log->load_error, sizeof log->load_error)), false};
    }
    return (death){DESC_CRASH,
                   string_format("called exit(%d): to end the game, return DESC_STOP",
                                 WEXITSTATUS(report->status)),
                   false};
}
