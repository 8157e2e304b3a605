#include "arena/match/sandbox/sandbox.h"

#include <stdatomic.h>

#include "arena/base/console.h"
#include "arena/match/sandbox/filter.h"
#include "arena/match/sandbox/landlock.h"

/* What the loader needs for a plugin's C, C++ or Rust runtime, and Python's libraries. The plugin
 * itself is a memfd. */
static const char *const readable[] = {"/lib",       "/lib64",         "/usr/lib",
                                       "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache"};

static const char *shortfall(bool has_landlock, bool has_seccomp) {
    if (has_landlock) {
        return has_seccomp ? NULL
                           : "this kernel lacks seccomp, so plugins can start processes, open "
                             "sockets, send signals and escape their limits";
    }
    return has_seccomp ? "this kernel lacks Landlock, so your files can be read by a plugin while "
                         "it loads, and by the compiler of a .c entrant"
                       : "this kernel lacks seccomp and Landlock, so plugins can do all that you "
                         "can, and only their time and memory are limited";
}

static void allow_libraries(confinement_rules *rules, landlock_grant grant) {
    rules->landlock = landlock_create();
    rules->setup.landlock = rules->landlock >= 0;
    for (size_t i = 0; rules->setup.landlock && i < COUNT_OF(readable); i++) {
        landlock_allow(rules->landlock, readable[i], grant);
    }
}

bool sandbox_prepare(sandbox *box, sandbox_mode mode, desc_error *error) {
    *box = (sandbox){0};
    if (mode == SANDBOX_OFF) {
        return true;
    }
    allow_libraries(&box->native, GRANT_READ);
    allow_libraries(&box->interpreted, GRANT_LIST);
    box->interpreted.setup.kind = WORKER_PYTHON;
    bool has_seccomp = filter_is_supported();
    const char *missing =
        shortfall(box->native.setup.landlock && box->interpreted.setup.landlock, has_seccomp);
    if (missing && mode == SANDBOX_REQUIRED) {
        return desc_fail(error, "sandbox = required, but %s; set it to auto to run anyway",
                         missing);
    }
    static atomic_flag has_warned = ATOMIC_FLAG_INIT;
    if (missing && !atomic_flag_test_and_set(&has_warned)) {
        console_warn("%s", missing);
    }
    return !has_seccomp || (filter_compile(&box->native.setup, error) &&
                            filter_compile(&box->interpreted.setup, error));
}

void sandbox_free(sandbox *box) {
    if (box->native.setup.landlock) {
        close(box->native.landlock);
    }
    if (box->interpreted.setup.landlock) {
        close(box->interpreted.landlock);
    }
    string_list_free(&box->environment);
    *box = (sandbox){0};
}
