/* desc-worker: forks a process for each order, and reports how it ended. See messages.h. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "arena/base/clock.h"
#include "arena/match/worker/confine.h"
#include "arena/match/worker/host.h"
#include "arena/match/worker/interpreter.h"
#include "arena/match/worker/last_words.h"
#include "arena/match/worker/output.h"
#include "arena/match/worker/virtual_clock.h"

static volatile sig_atomic_t running_match;

static void end_match(int signal_number) {
    (void)signal_number;
    if (running_match > 0) {
        kill(running_match, SIGKILL);
    }
}

/* False once the arena has hung up. */
static bool receive_order(worker_order *order) {
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
    struct msghdr message = {.msg_iov = &(struct iovec){order, sizeof *order},
                             .msg_iovlen = 1,
                             .msg_control = control,
                             .msg_controllen = sizeof control};
    if (recvmsg(CONTROL_FD, &message, 0) != sizeof *order) {
        return false;
    }
    const struct cmsghdr *attached = CMSG_FIRSTHDR(&message);
    if (attached) {
        int plugin; /* it arrives as LANDLOCK_FD, the lowest that is free */
        memcpy(&plugin, CMSG_DATA(attached), sizeof plugin);
        require(dup2(plugin, PLUGIN_FD) == PLUGIN_FD && close(plugin) == 0, "dup2");
    }
    return true;
}

static void carry_out_brief(const desc_strategy *plugin, match_sheet *sheet) {
    if (sheet->brief.describe_only) {
        host_describe(plugin, (void *)((char *)sheet + sheet_layout_of(&sheet->brief).commentary));
        sheet->log.phase = PHASE_DONE;
    } else {
        host_play(plugin, sheet, 0);
    }
}

/* As the loader did before glibc 2.41; see plugin_file.h. Any plugin could do this for itself. */
static bool make_stack_executable(void) {
    char *frame = __builtin_frame_address(0);
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    return mprotect(frame - (uintptr_t)frame % page, page,
                    PROT_READ | PROT_WRITE | PROT_EXEC | PROT_GROWSDOWN) == 0;
}

static const desc_strategy *confine_and_load(confinement *confined, const worker_order *order,
                                             match_sheet *sheet) {
    const char *sources = NULL;
    if (confined->setup.kind != WORKER_NATIVE) {
        sources = mmap(NULL, order->plugin_size, PROT_READ, MAP_PRIVATE, PLUGIN_FD, 0);
        require(sources != MAP_FAILED, "mapping the sources");
    }
    confine_match(confined, order);
    desc_surroundings where =
        confined->setup.after_load.length ? DESC_NO_FILES_IN_PLAY : DESC_ORDINARY;
    errno = 0;
    return sources ? interpreter_load(sources, order->plugin_size, where, sheet)
                   : host_load(confined->plugin_path, &sheet->log);
}

static _Noreturn void be_match_process(confinement *confined, const worker_order *order) {
    match_sheet *sheet =
        mmap(NULL, order->sheet_size, PROT_READ | PROT_WRITE, MAP_SHARED, SHEET_FD, 0);
    require(sheet != MAP_FAILED, "mapping the log");
    last_words_go_to(&sheet->log, confined->setup.inherited.length > 0);
    watch_output();
    virtual_clock_start(&sheet->log);
    if (order->executable_stack && !make_stack_executable()) {
        strcpy(sheet->log.load_error, NO_EXECUTABLE_STACK);
        _exit(0);
    }
    const desc_strategy *plugin = confine_and_load(confined, order, sheet);
    if (plugin) {
        confine_loaded_match(confined);
        carry_out_brief(plugin, sheet);
    }
    _exit(0);
}

static int64_t us_of(struct timeval time) {
    return (int64_t)time.tv_sec * US_PER_SECOND + time.tv_usec;
}

static worker_report run_match(confinement *confined, const worker_order *order) {
    int64_t started = clock_now_us();
    pid_t match =
        _Fork(); /* with one thread there are no locks to reset, which costs page faults */
    require(match >= 0, "fork");
    if (match == 0) {
        be_match_process(confined, order);
    }
    running_match = match;
    require(pwrite(SHEET_FD, &match, sizeof match, offsetof(match_sheet, process)) > 0, "pwrite");
    worker_report report = {.low_limits = confinement_low_limits(confined, order)};
    struct rusage used;
    require(wait4(match, &report.status, 0, &used) == match, "wait4");
    running_match = 0;
    report.wall_us = clock_now_us() - started;
    report.cpu_us = us_of(used.ru_utime) + us_of(used.ru_stime);
    report.peak_bytes = MAX((int64_t)used.ru_maxrss * 1024 - confined->interpreter_bytes, 0);
    return report;
}

int main(int count, char **words) {
    static confinement confined;
    if (recv(CONTROL_FD, &confined.setup, sizeof confined.setup, 0) != sizeof confined.setup) {
        fputs("desc-worker is started by desc, from the same installation\n", stderr);
        return 2;
    }
    /* Unbuffered, so that what a plugin printed is kept however it dies. */
    setvbuf(stdout, NULL, _IONBF, 0);
    if (!confined.setup.sanitized) {
        last_words_prepare();
    }
    if (confined.setup.kind != WORKER_NATIVE && count > 1) {
        require(chdir("/") == 0, "chdir");  /* Python may ask for its folder */
        signal(DESC_STACK_SIGNAL, SIG_IGN); /* unless the host takes it */
        interpreter_start(words[1], confined.setup.kind);
    }
    /* Sets the heap up, which every match would otherwise do for itself. */
    void *volatile first = malloc(1);
    free(first);
    sigaction(END_MATCH_SIGNAL,
              &(struct sigaction){.sa_handler = end_match, .sa_flags = SA_RESTART}, NULL);
    confine_worker(&confined);

    worker_report report = {0};
    worker_order order;
    while (send(CONTROL_FD, &report, sizeof report, MSG_NOSIGNAL) > 0 && receive_order(&order)) {
        report = run_match(&confined, &order);
    }
    return 0;
}
