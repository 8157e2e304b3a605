#include "arena/match/worker_spawn.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/personality.h>

#include "arena/base/path.h"
#include "arena/match/protocol/messages.h"

/* Python hashes None, and most objects, by their address. So for sets of them to keep their order
 * from run to run, its worker goes without address randomisation where the system allows that. The
 * setting is this thread's, and is inherited. Returns the one to restore. */
static unsigned long fix_addresses(worker_kind kind) {
    const unsigned long query = 0xFFFFFFFF;
    unsigned long usual = (unsigned long)personality(query);
    personality(kind == WORKER_NATIVE ? usual : usual | ADDR_NO_RANDOMIZE);
    return usual;
}

int worker_spawn(pid_t *worker, worker_kind kind, const int *files, char *const *environment) {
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
