#include "arena/match/worker_link.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "arena/base/interrupt.h"
#include "arena/base/path.h"
#include "arena/match/capture.h"
#include "arena/match/sandbox/shell_limits.h"
#include "arena/match/wall_clock.h"

struct worker_link {
    pid_t worker;
    int control, output, sheet_file;
    match_sheet *sheet;
    size_t sheet_capacity;
    digest plugin; /* the one that the worker has */
    bool filtered;
    const atomic_bool *cancel;
    capture printed;
};

static bool fail_system(const char *step, int cause, desc_error *error) {
    return desc_fail(error, "cannot run a match: %s: %s", step, shell_limit_or_error(cause).text);
}

/* `files[i]` becomes the worker's descriptor i + 1. Returns an errno. */
static int spawn(pid_t *worker, const int *files, char *const *environment) {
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
    int failure = posix_spawn(worker, path, &actions, &attributes, (char *[]){"desc-worker", NULL},
                              environment ? environment : none);
    free(path);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

static bool start_worker(worker_link *link, const sandbox *box, desc_error *error) {
    int control[2] = {-1, -1};
    int output[2] = {-1, -1};
    link->sheet_file = memfd_create("desc-sheet", MFD_CLOEXEC);
    bool ok = link->sheet_file >= 0 &&
              socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, control) == 0 &&
              pipe2(output, O_CLOEXEC) == 0 && fcntl(output[0], F_SETFL, O_NONBLOCK) == 0;
    const int files[] = {output[1], output[1], control[1], link->sheet_file,
                         box->setup.landlock ? box->landlock_rules : output[1]};
    int failure = ok ? spawn(&link->worker, files, box->environment.items) : errno;
    link->control = control[0];
    link->output = output[0];
    close(control[1]);
    close(output[1]);
    return !failure || fail_system("starting desc-worker", failure, error);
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
static bool await_report(worker_link *link, int64_t wall_us, worker_report *report,
                         desc_error *error) {
    wall_clock clock = wall_clock_start(link->worker, !link->filtered);
    bool over_wall = false;
    struct pollfd watched[] = {{link->control, POLLIN, 0}, {link->output, POLLIN, 0}};
    while (!watched[0].revents) {
        if (interrupted() || (link->cancel && *link->cancel)) {
            return desc_fail(error, "interrupted");
        }
        if (poll(watched, COUNT_OF(watched), SAMPLE_PERIOD_US / US_PER_MS) > 0 &&
            watched[1].revents) {
            capture_read(&link->printed, link->output);
        }
        if (link->sheet && !watched[0].revents) {
            wall_clock_update(&clock, link->sheet->process, link->printed.total);
        }
        if (clock.counted_us >= wall_us) {
            over_wall = true;
            kill(link->worker, END_MATCH_SIGNAL);
        }
    }
    /* poll looks at the pipe second, so if that was empty the dead process left nothing in it. */
    while (watched[1].revents && capture_read(&link->printed, link->output)) {
    }
    if (recv(link->control, report, sizeof *report, 0) != sizeof *report) {
        return fail_lost(link, error);
    }
    report->over_wall = over_wall && WIFSIGNALED(report->status);
    report->maybe_over_wall =
        !over_wall && report->wall_us >= wall_us && wall_clock_at_most_us(&clock) >= wall_us;
    return !report->failure || fail_system(report->failed_step, report->failure, error);
}

worker_link *link_open(const sandbox *box, const atomic_bool *cancel, desc_error *error) {
    worker_link *link = allocate(1, sizeof *link);
    link->cancel = cancel;
    link->filtered = box->setup.self_stop.length > 0;
    worker_report ready;
    bool ok = start_worker(link, box, error);
    if (ok) { /* if this is not sent, the wait tells why */
        send(link->control, &box->setup, sizeof box->setup, MSG_NOSIGNAL);
    }
    if (!ok || !await_report(link, INT64_MAX, &ready, error)) {
        link_close(link);
        return NULL;
    }
    return link;
}

void link_close(worker_link *link) {
    if (!link) {
        return;
    }
    if (link->worker > 0) {
        kill(-link->worker, SIGKILL);
        while (waitpid(link->worker, NULL, 0) < 0 && errno == EINTR) {
        }
    }
    if (link->sheet) {
        munmap(link->sheet, link->sheet_capacity);
    }
    close(link->control);
    close(link->output);
    close(link->sheet_file);
    free(link);
}

void link_pin(const worker_link *link, int core) {
    cpu_set_t only;
    CPU_ZERO(&only);
    CPU_SET(core, &only);
    sched_setaffinity(0, sizeof only, &only);
    sched_setaffinity(link->worker, sizeof only, &only);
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
     * the first few are always used, and are cheaper to clear than to fault in again. */
    enum { KEPT_BYTES = 8 << 10 };
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size_t kept = KEPT_BYTES > page ? KEPT_BYTES : page;
    size = (size + page - 1) / page * page;
    if ((size > link->sheet_capacity && !grow_sheet(link, size)) ||
        fallocate(link->sheet_file, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, (off_t)kept,
                  (off_t)link->sheet_capacity) != 0) {
        fail_system("making its log", errno, error);
        return NULL;
    }
    return memset(link->sheet, 0, kept);
}

static bool send_order(worker_link *link, const plugin_image *plugin, worker_order order,
                       desc_error *error) {
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))] = {0};
    struct msghdr message = {.msg_iov = &(struct iovec){&order, sizeof order}, .msg_iovlen = 1};
    order.executable_stack = plugin_needs_executable_stack(&plugin->bytes);
    int file = -1;
    if (strcmp(plugin->identity.hex, link->plugin.hex) != 0) {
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
        link->plugin = plugin->identity;
    }
    bool sent = sendmsg(link->control, &message, MSG_NOSIGNAL) > 0;
    if (file >= 0) {
        close(file);
    }
    return sent || fail_lost(link, error);
}

bool link_run(worker_link *link, const plugin_image *plugin, const worker_order *order,
              worker_report *report, desc_bytes *output, desc_error *error) {
    if (!send_order(link, plugin, *order, error) ||
        !await_report(link, order->wall_us, report, error)) {
        return false;
    }
    *output = capture_take(&link->printed);
    return true;
}
