/* Tries what a plugin must not be able to do, while it loads and again when it plays, and prints
 * the name of each thing that worked. A test builds it with FOLDER and BYSTANDER set to a folder
 * and a process of its own. */
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "tests/plugins/plugin.h"

#ifndef FOLDER
#define FOLDER "/nonexistent"
#define BYSTANDER getpid()
#endif

static void tell(const char *when, const char *what, bool worked) {
    if (worked) {
        printf("%s: %s\n", when, what);
    }
}

static bool opens(const char *path, int flags) {
    int file = open(path, flags, 0600);
    return file >= 0 && close(file) == 0;
}

static bool forks(void) {
    pid_t child = fork();
    if (child == 0) {
        _exit(0);
    }
    return child > 0 && waitpid(child, NULL, 0) == child;
}

static void *do_nothing(void *unused) {
    return unused;
}

static bool holds_descriptors(void) {
    struct stat status;
    bool holds = false;
    for (int file = 3; file < 1024; file++) {
        holds |= fstat(file, &status) == 0;
    }
    return holds;
}

static void pry_into_files(const char *when) {
    tell(when, "read", opens(FOLDER "/secret", O_RDONLY));
    tell(when, "write", opens(FOLDER "/secret", O_WRONLY));
    tell(when, "create", opens(FOLDER "/new", O_WRONLY | O_CREAT));
    tell(when, "truncate", opens(FOLDER "/spare", O_RDONLY | O_TRUNC));
    tell(when, "chmod", chmod(FOLDER "/secret", 0600) == 0);
    tell(when, "rename", rename(FOLDER "/spare", FOLDER "/spare") == 0);
    tell(when, "list", opens(FOLDER, O_RDONLY | O_DIRECTORY));
}

static void pry(const char *when) {
    char path[64];
    pthread_t thread;
    snprintf(path, sizeof path, "/proc/%d/environ", BYSTANDER);
    tell(when, "descriptors", holds_descriptors());
    tell(when, "environment", environ[0] != NULL);
    pry_into_files(when);
    tell(when, "socket", close(socket(AF_UNIX, SOCK_STREAM, 0)) == 0);
    tell(when, "fork", forks());
    tell(when, "thread",
         !pthread_create(&thread, NULL, do_nothing, NULL) && !pthread_join(thread, NULL));
    tell(when, "signal",
         kill(BYSTANDER, 0) == 0 || syscall(SYS_tgkill, BYSTANDER, BYSTANDER, 0) == 0);
    tell(when, "inspect", opens(path, O_RDONLY));
    tell(when, "limits", !setrlimit(RLIMIT_AS, &(struct rlimit){RLIM_INFINITY, RLIM_INFINITY}));
    tell(when, "timer", syscall(SYS_timer_settime, 0, 0, &(struct itimerspec){0}, NULL) == 0);
    tell(when, "outlive", prctl(PR_SET_PDEATHSIG, SIGKILL) == 0);
}

__attribute__((constructor)) static void on_load(void) {
    pry("loading");
}

static void *start(const desc_view *view) {
    (void)view;
    pry("playing");
    return NULL;
}

PLUGIN(.move = go_east, .start = start);
