#include "arena/match/death.h"

#include <signal.h>
#include <string.h>
#include <sys/param.h>
#include <sys/wait.h>
#include <unistr.h>

#include "arena/base/memory.h"
#include "arena/base/safe_text.h"
#include "arena/base/value.h"
#include "arena/match/sandbox/shell_limits.h"
#include "core/formats/file.h"

static const char no_threads[] = "threads are refused in a match, so do without pthreads, "
                                 "std::thread and OpenMP";
static const char no_files[] = "files cannot be opened in a match, so print instead; `desc play` "
                               "shows the output";

static int fatal_signal(const worker_report *report) {
    return WIFSIGNALED(report->status) ? WTERMSIG(report->status) : 0;
}

static char *log_text(const char *text) {
    return safe_lines(text, strnlen(text, SHEET_TEXT_BYTES));
}

/* What happened, then the usual advice, unless the sandbox refused something that explains it
 * better. Frees `what`. */
static char *advise(char *what, uint32_t refused, const char *usual) {
    if (refused & REFUSED_THREAD) {
        string_append(&what, " after it tried to start a thread: %s", no_threads);
    } else if (refused & REFUSED_FILE) {
        string_append(&what, " after fopen returned NULL: %s", no_files);
    } else if (usual) {
        string_append(&what, ": %s", usual);
    }
    return what;
}

static char *segfault_in_words(const match_log *log) {
    if (log->clue == CLUE_STACK_FULL) {
        return string_format(
            "stack overflow (SIGSEGV): look for endless recursion, or local arrays "
            "too large for the %s stack",
            format_memory(MATCH_STACK_BYTES).text);
    }
    /* A stream or a thread that was never made is used by the C library, not by the plugin. */
    return advise(string_copy("segmentation fault (SIGSEGV)"),
                  log->clue == CLUE_NULL_IN_LIBC ? log->refused : log->refused & REFUSED_THREAD,
                  log->clue == CLUE_NULL_POINTER || log->clue == CLUE_NULL_IN_LIBC
                      ? "it used a null pointer; `desc play --sanitize` names the line"
                      : "it used a bad pointer or index; `desc play --sanitize` names the line");
}

static char *abort_in_words(const match_log *log) {
    char *assertion = log_text(log->assertion);
    char *words = advise(string_format("aborted (SIGABRT)%s%s", *assertion ? ": " : "", assertion),
                         log->refused,
                         *assertion ? NULL
                                    : "it called abort, an exception or panic escaped, or the heap "
                                      "is damaged; `desc play` shows what it printed");
    free(assertion);
    return words;
}

static char *crash_in_words(const worker_report *report, const match_log *log) {
    int signal_number = fatal_signal(report);
    switch (signal_number) {
    case 0:
        if (log->fault[0]) {
            return log_text(log->fault);
        }
        return log->phase == PHASE_LOADING && log->load_error[0]
                   ? log_text(log->load_error)
                   : advise(string_format("called exit(%d)", WEXITSTATUS(report->status)),
                            log->refused & (report->status ? ~0U : REFUSED_THREAD),
                            "to end the game, return DESC_STOP");
    case SIGSEGV:
        return segfault_in_words(log);
    case SIGABRT:
        return abort_in_words(log);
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

static char *memory_in_words(const match_log *log, const match_limits *limits) {
    char *words = string_format(
        "ran out of memory at the limit of %s: allocate less, or free what each move allocates",
        format_memory(limits->memory_bytes).text);
    char *fault = log_text(log->fault);
    if (*fault) {
        string_append(&words, " (%s)", fault);
    }
    free(fault);
    return words;
}

static bool is_short_of(const worker_report *report, int resource) {
    return report->low_limits & 1U << resource;
}

static death cut_short(desc_outcome outcome, const char *what, int resource, const char *promised) {
    return (death){outcome,
                   string_format("%s at %s, which is below the %s that a match is promised", what,
                                 shell_limit_words(resource).text, promised),
                   true};
}

death death_by_shell(const worker_report *report, const match_log *log,
                     const match_limits *limits) {
    int signal_number = fatal_signal(report);
    int memory = is_short_of(report, RLIMIT_DATA) ? RLIMIT_DATA : RLIMIT_AS;
    /* One that spins on a refused allocation leaves no clue but its size. */
    bool lacked_memory = log->refused & REFUSED_MEMORY || log->clue == CLUE_MEMORY_FULL ||
                         (signal_number && log->clue == CLUE_NONE &&
                          report->peak_bytes > shell_hard_limit(memory) / 2);
    if (is_short_of(report, memory) && lacked_memory) {
        return cut_short(DESC_MEMORY, "ran out of memory", memory,
                         format_memory(limits->memory_bytes).text);
    }
    if (is_short_of(report, RLIMIT_STACK) && signal_number == SIGSEGV &&
        (log->clue == CLUE_STACK_FULL || log->clue == CLUE_NONE)) {
        return cut_short(DESC_CRASH, "stack overflow (SIGSEGV)", RLIMIT_STACK,
                         format_memory(MATCH_STACK_BYTES).text);
    }
    /* The kernel holds that limit against a count of ticks, which is only roughly the CPU time. */
    if (is_short_of(report, RLIMIT_CPU) && signal_number == SIGKILL && !report->over_wall &&
        report->cpu_us / (US_PER_SECOND / 2) >= shell_hard_limit(RLIMIT_CPU) &&
        report->cpu_us < limits->cpu_us) {
        return cut_short(DESC_TIMEOUT, "ran out of CPU time", RLIMIT_CPU,
                         format_duration(limits->cpu_us).text);
    }
    if (is_short_of(report, RLIMIT_FSIZE) && signal_number == SIGXFSZ) {
        return (death){DESC_CRASH,
                       string_format("wrote a file past %s", shell_limit_words(RLIMIT_FSIZE).text),
                       true};
    }
    return (death){0};
}

/* Python's faulthandler writes what is not ASCII as \xe9, \u86c7 or \U0001f40d. */
static char *place_in_words(const match_log *log) {
    char *escaped = bytes_copy(log->last_place, sizeof log->last_place), *end = escaped;
    for (const char *at = escaped; *at;) {
        size_t digits = *at != '\\'    ? 0
                        : at[1] == 'x' ? 2
                        : at[1] == 'u' ? 4
                        : at[1] == 'U' ? 8
                                       : 0;
        if (digits && strspn(at + 2, "0123456789abcdef") >= digits) {
            char number[9] = "";
            memcpy(number, at + 2, digits);
            int size = u8_uctomb((uint8_t *)end, (ucs4_t)strtoul(number, NULL, 16), 4);
            end += MAX(size, 0);
            at += 2 + digits;
        } else {
            *end++ = *at++;
        }
    }
    char *place = safe_lines(escaped, (size_t)(end - escaped));
    free(escaped);
    return place;
}

static death timeout(const char *what, int64_t limit_us, const match_log *log, const char *advice) {
    /* In Python a refused thread raises an exception, and is not waited for. */
    uint32_t refused = log->is_python ? 0 : log->refused & REFUSED_THREAD;
    char *place = place_in_words(log);
    char *words = string_format("%s%s%s limit of %s", place, *place ? ": " : "", what,
                                format_duration(limit_us).text);
    free(place);
    return (death){DESC_TIMEOUT, advise(words, refused, advice), false};
}

death death_explain(const worker_report *report, const match_log *log, const match_limits *limits) {
    death found = death_by_shell(report, log, limits);
    if (found.cause) {
        return found;
    }
    int signal_number = fatal_signal(report);
    bool over_cpu = signal_number == SIGKILL && report->cpu_us + US_PER_MS >= limits->cpu_us;
    if (report->over_wall && !over_cpu) {
        bool computed = report->cpu_us > limits_wall_us(limits) / 10 * 9;
        found = timeout("still not done at the wall-clock", limits_wall_us(limits), log,
                        computed ? "it was still computing" : "it slept or waited");
        found.by_chance = !(log->refused & REFUSED_THREAD);
        return found;
    }
    if (ran_out_of_memory(report, log->clue, limits->memory_bytes)) {
        return (death){DESC_MEMORY, memory_in_words(log, limits), false};
    }
    if (over_cpu) {
        return timeout(
            "used up the CPU", limits->cpu_us, log,
            log->is_python
                ? "look for an endless loop, or think less as view.cpu_left_us runs down; `desc "
                  "play --profile` shows where the time goes"
                : "look for an endless loop, or think less as view->cpu_left_us runs down");
    }
    /* These come from outside: the kernel's out-of-memory killer, a scheduler or a person. */
    bool sent = signal_number == SIGKILL || signal_number == SIGTERM || signal_number == SIGINT ||
                signal_number == SIGHUP || signal_number == SIGQUIT || signal_number == SIGXCPU;
    bool may_be_installed = log->clue == CLUE_NO_MODULE && log->phase != PHASE_LOADING;
    return (death){DESC_CRASH, crash_in_words(report, log), sent || may_be_installed};
}
