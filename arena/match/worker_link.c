#include "arena/match/worker_link.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/personality.h>
#include <sys/socket.h>
#include <sys/types.h>
#include <sys/wait.h>
#include <unistd.h>

#include <desc-private/interpreter.h>

#include "arena/base/interrupt.h"
#include "arena/base/path.h"
#include "arena/match/protocol/messages.h"
#include "arena/match/protocol/worker_kind.h"
#include "arena/match/sandbox/shell_limits.h"
#include "arena/match/wall_clock.h"

/* Python hashes None, and most objects, by their address. So for sets of them to keep their order
 * from run to run, its worker goes without address randomisation where the system allows that. The
 * setting is this thread's, and is inherited. Returns the one to restore. */
static unsigned long fix_addresses(worker_kind kind) {
    const unsigned long query = 0xFFFFFFFF;
    unsigned long usual = (unsigned long)personality(query);
    personality(kind == WORKER_NATIVE ? usual : usual | ADDR_NO_RANDOMIZE);
    return usual;
}

/* `files[i]` becomes the worker's descriptor i + 1, up to LANDLOCK_FD. `environment` may be NULL.
 * Returns an errno. */
static int worker_spawn(pid_t *worker, worker_kind kind, const int *files,
                        char *const *environment) {
    static char *const none[] = {NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    /* By way of higher numbers, in case one of the files already has another's. */
    int spare = LANDLOCK_FD;
    for (int i = 0; i < LANDLOCK_FD; i++) {
        spare = files[i] > spare ? files[i] : spare;
    }
    for (int i = 0; i < LANDLOCK_FD; i++) {
        posix_spawn_file_actions_adddup2(&actions, files[i], spare + 1 + i);
    }
    for (int i = 0; i < LANDLOCK_FD; i++) {
        posix_spawn_file_actions_adddup2(&actions, spare + 1 + i, 1 + i);
    }
    posix_spawn_file_actions_addclosefrom_np(&actions, LANDLOCK_FD + 1);
    posix_spawn_file_actions_addopen(&actions, 0, "/dev/null", O_RDONLY, 0);

    /* In a group of its own, a match does not take the terminal's Ctrl-C for a crash. */
    posix_spawnattr_t attributes;
    sigset_t signals;
    posix_spawnattr_init(&attributes);
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK |
                                              POSIX_SPAWN_SETSIGDEF);

    char *path = installed_path("lib/desc/desc-worker");
    char *host = kind == WORKER_NATIVE ? NULL : installed_path(PYTHON_HOST);
    unsigned long usual = fix_addresses(kind);
    int failure =
        posix_spawn(worker, path, &actions, &attributes, (char *[]){"desc-worker", host, NULL},
                    environment ? environment : none);
    personality(usual);
    free(host);
    free(path);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

typedef struct worker {
    pid_t process; /* 0 until it is first needed */
    int control;
    digest plugin; /* the one that it has */
} worker;

/* Only one of the workers is busy at a time, so they share the sheet and the pipe. */
struct worker_link {
    const sandbox *box;
    worker workers[WORKER_KINDS];
    int output[2], sheet_file;
    match_sheet *sheet;
    size_t sheet_capacity, sheet_used;
    const atomic_bool *cancel;
    const worker *signalled; /* whose process group gets OUTPUT_SIGNAL */
    capture printed;
};

static bool fail_system(const char *step, int cause, desc_error *error) {
    return desc_fail(error, "cannot run a match: %s: %s", step, shell_limit_or_error(cause).text);
}

static bool fail_lost(worker_link *link, desc_error *error) {
    desc_bytes said = capture_take(&link->printed);
    bool limited = shell_hard_limit(RLIMIT_CPU) < INT64_MAX;
    desc_error_set(
        error, "a worker process died unexpectedly%s%s%s%.500s", limited ? ", perhaps at " : "",
        limited ? shell_limit_words(RLIMIT_CPU).text : "", said.size ? ": " : "", said.data);
    free(said.data);
    return false;
}

/* Meanwhile drains the output, so that a plugin that floods it is never held up, and enforces the
 * wall limit. */
static bool await_report(worker_link *link, const worker *busy, int64_t wall_us,
                         worker_report *report, desc_error *error) {
    wall_clock clock = wall_clock_start(busy->process, !link->box->native.setup.self_stop.length);
    bool over_wall = false;
    struct pollfd watched[] = {{busy->control, POLLIN, 0}, {link->output[0], POLLIN, 0}};
    while (!watched[0].revents) {
        if (interrupted() || (link->cancel && *link->cancel)) {
            return desc_fail(error, "interrupted");
        }
        if (poll(watched, COUNT_OF(watched), SAMPLE_PERIOD_US / US_PER_MS) > 0 &&
            watched[1].revents) {
            capture_read(&link->printed, link->output[0]);
        }
        if (link->sheet && !watched[0].revents) {
            wall_clock_update(&clock, link->sheet->process, link->printed.total);
        }
        if (clock.counted_us >= wall_us - 3LL * SAMPLE_PERIOD_US &&
            busy != &link->workers[WORKER_NATIVE] && !watched[0].revents) {
            kill(-busy->process, DESC_STACK_SIGNAL);
        }
        if (clock.counted_us >= wall_us) {
            over_wall = true;
            kill(busy->process, END_MATCH_SIGNAL);
        }
    }
    /* poll looks at the pipe second, so if that was empty the dead process left nothing in it. */
    while (watched[1].revents && capture_read(&link->printed, link->output[0])) {
    }
    if (recv(busy->control, report, sizeof *report, 0) != sizeof *report) {
        return fail_lost(link, error);
    }
    report->held_up_us = wall_clock_held_up_us(&clock);
    report->over_wall = over_wall && WIFSIGNALED(report->status);
    report->maybe_over_wall =
        !over_wall && report->wall_us >= wall_us && wall_clock_at_most_us(&clock) >= wall_us;
    return !report->failure || fail_system(report->failed_step, report->failure, error);
}

static bool start_worker(worker_link *link, worker_kind kind, desc_error *error) {
    worker *started = &link->workers[kind];
    const confinement_rules *rules = sandbox_rules_for(link->box, kind);
    int control[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, control) != 0) {
        return fail_system("starting desc-worker", errno, error);
    }
    const int files[] = {link->output[1], link->output[1], control[1], link->sheet_file,
                         rules->setup.landlock ? rules->landlock : link->output[1]};
    int failure = worker_spawn(&started->process, kind, files, link->box->environment.items);
    started->control = control[0];
    close(control[1]);
    if (failure) {
        close(control[0]);
        return fail_system("starting desc-worker", failure, error);
    }
    worker_setup setup = rules->setup;
    setup.kind = kind;
    setup.sanitized = link->box->sanitized;
    send(started->control, &setup, sizeof setup, MSG_NOSIGNAL); /* or the wait tells why not */
    worker_report ready;
    return await_report(link, started, INT64_MAX, &ready, error);
}

worker_link *link_open(const sandbox *box, const atomic_bool *cancel, desc_error *error) {
    worker_link *link = allocate(1, sizeof *link);
    link->box = box;
    link->cancel = cancel;
    link->output[0] = link->output[1] = -1;
    link->sheet_file = memfd_create("desc-sheet", MFD_CLOEXEC);
    if (link->sheet_file < 0 || pipe2(link->output, O_CLOEXEC) != 0 ||
        fcntl(link->output[0], F_SETSIG, OUTPUT_SIGNAL) != 0 ||
        fcntl(link->output[0], F_SETFL, O_NONBLOCK | O_ASYNC) != 0) {
        fail_system("starting desc-worker", errno, error);
        link_close(link);
        return NULL;
    }
    return link;
}

void link_close(worker_link *link) {
    if (!link) {
        return;
    }
    for (const worker *each = link->workers; each < link->workers + WORKER_KINDS; each++) {
        if (each->process > 0) {
            kill(-each->process, SIGKILL);
            while (waitpid(each->process, NULL, 0) < 0 && errno == EINTR) {
            }
            close(each->control);
        }
    }
    if (link->sheet) {
        munmap(link->sheet, link->sheet_capacity);
    }
    close(link->output[0]);
    close(link->output[1]);
    close(link->sheet_file);
    free(link);
}

void link_set_cores(const worker_link *link, const cpu_set_t *cores) {
    sched_setaffinity(0, sizeof *cores, cores);
    for (size_t kind = 0; kind < WORKER_KINDS; kind++) { /* those started later inherit it */
        sched_setaffinity(link->workers[kind].process, sizeof *cores, cores);
    }
}

static bool grow_sheet(worker_link *link, size_t size) {
    void *grown = ftruncate(link->sheet_file, (off_t)size) == 0
                      ? mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, link->sheet_file, 0)
                      : MAP_FAILED;
    if (grown == MAP_FAILED) {
        return false;
    }
    if (link->sheet) {
        munmap(link->sheet, link->sheet_capacity);
    }
    link->sheet = grown;
    link->sheet_capacity = size;
    return true;
}

match_sheet *link_blank_sheet(worker_link *link, size_t size, desc_error *error) {
    /* A plugin may have written anywhere. Dropping pages costs nothing where there are none, but
     * those that are likely to be used are cheaper to clear than to allocate again. */
    enum { KEPT_BYTES = 8 << 10 };
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size_t kept = MAX(MAX(KEPT_BYTES, page), link->sheet_used / page * page);
    link->sheet_used = 0;
    size = (size + page - 1) / page * page;
    if ((size > link->sheet_capacity && !grow_sheet(link, size)) ||
        fallocate(link->sheet_file, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, (off_t)kept,
                  (off_t)link->sheet_capacity) != 0) {
        fail_system("making its log", errno, error);
        return NULL;
    }
    return memset(link->sheet, 0, kept);
}

void link_note_sheet_used(worker_link *link, size_t size) {
    link->sheet_used = size;
}

static bool send_order(worker_link *link, worker *to, const plugin_image *plugin,
                       worker_order order, desc_error *error) {
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))] = {0};
    struct msghdr message = {.msg_iov = &(struct iovec){&order, sizeof order}, .msg_iovlen = 1};
    order.plugin_size = plugin->bytes.size;
    order.executable_stack = plugin_needs_executable_stack(&plugin->bytes);
    int file = -1;
    if (strcmp(plugin->identity.hex, to->plugin.hex) != 0) {
        file = plugin_file_create(&plugin->bytes, error);
        if (file < 0) {
            return false;
        }
        message.msg_control = control;
        message.msg_controllen = sizeof control;
        struct cmsghdr *attached = CMSG_FIRSTHDR(&message);
        *attached = (struct cmsghdr){
            .cmsg_len = CMSG_LEN(sizeof file), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
        memcpy(CMSG_DATA(attached), &file, sizeof file);
        to->plugin = plugin->identity;
    }
    bool sent = sendmsg(to->control, &message, MSG_NOSIGNAL) > 0;
    if (file >= 0) {
        close(file);
    }
    return sent || fail_lost(link, error);
}

static bool direct_output_signal(worker_link *link, const worker *to, desc_error *error) {
    if (link->signalled != to && fcntl(link->output[0], F_SETOWN, -to->process) != 0) {
        return fail_system("watching its output", errno, error);
    }
    link->signalled = to;
    return true;
}

capture *link_run(worker_link *link, const plugin_image *plugin, const worker_order *order,
                  worker_report *report, desc_error *error) {
    worker_kind kind = plugin_worker_kind(&plugin->bytes);
    worker *chosen = &link->workers[kind];
    if ((!chosen->process && !start_worker(link, kind, error)) ||
        !direct_output_signal(link, chosen, error) ||
        !send_order(link, chosen, plugin, *order, error) ||
        !await_report(link, chosen, order->wall_us, report, error)) {
        return NULL;
    }
    return &link->printed;
}
