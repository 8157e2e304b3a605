#include "arena/intake/submissions/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "arena/base/path.h"

struct scratch {
    pthread_mutex_t lock;
    char *path;        /* NULL until it is made; its folders are numbered from 0 */
    string_list shown; /* what each stands for */
    pid_t remover;
    int lease;
};

scratch *scratch_create(void) {
    scratch *space = allocate(1, sizeof *space);
    pthread_mutex_init(&space->lock, NULL);
    return space;
}

void scratch_free(scratch *space) {
    if (!space) {
        return;
    }
    if (space->path) {
        close(space->lease);
        while (waitpid(space->remover, NULL, 0) < 0 && errno == EINTR) {
        }
    }
    pthread_mutex_destroy(&space->lock);
    string_list_free(&space->shown);
    free(space->path);
    free(space);
}

bool scratch_fail(const char *cause, desc_error *error) {
    char *folder = temporary_path("");
    desc_error_set(error, "cannot unpack submissions in %s: %s; set TMPDIR to another folder",
                   folder, cause);
    free(folder);
    return false;
}

/* Forked from a program with threads, so it neither allocates nor takes a lock. */
static _Noreturn void remove_at_end_of(int pipe, const char *path) {
    setsid();
    dup2(pipe, STDIN_FILENO);
    closefrom(STDIN_FILENO + 1);
    while (poll(&(struct pollfd){.fd = STDIN_FILENO}, 1, -1) < 0) { /* until it hangs up */
    }
    tree_remove(AT_FDCWD, path);
    _exit(EXIT_SUCCESS);
}

static bool start(scratch *space) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return false;
    }
    char *path = temporary_path("desc-submissions-XXXXXX");
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    space->remover = mkdtemp(path) ? fork() : -1;
    if (space->remover == 0) {
        remove_at_end_of(ends[0], path);
    }
    int cause = errno;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    close(ends[0]);
    if (space->remover < 0) {
        close(ends[1]);
        rmdir(path);
        free(path);
        errno = cause;
        return false;
    }
    space->path = path;
    space->lease = ends[1];
    return true;
}

bool scratch_add_folder(scratch *space, const char *shown, char **path, desc_error *error) {
    char *translated = scratch_translate(space, shown);
    pthread_mutex_lock(&space->lock);
    *path = space->path || start(space) ? string_format("%s/%zu", space->path, space->shown.count)
                                        : NULL;
    bool ok = (*path && mkdir(*path, 0700) == 0) || scratch_fail(strerror(errno), error);
    string_list_add(&space->shown, translated);
    pthread_mutex_unlock(&space->lock);
    return ok;
}

int scratch_lease(const scratch *space) {
    return space->lease;
}

char *scratch_translate(scratch *space, const char *text) {
    char *translated = NULL;
    pthread_mutex_lock(&space->lock);
    for (const char *at; space->path && (at = strstr(text, space->path));) {
        char *end = (char *)at + strlen(space->path);
        size_t number = *end == '/' ? strtoul(end + 1, &end, 10) : space->shown.count;
        string_append(&translated, "%.*s%s", (int)(at - text), text,
                      number < space->shown.count ? space->shown.items[number] : "");
        text = end;
    }
    pthread_mutex_unlock(&space->lock);
    string_append(&translated, "%s", text);
    return translated;
}
