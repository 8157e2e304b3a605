#include "arena/match/sandbox/sandbox.h"

#include "arena/base/console.h"
#include "arena/match/sandbox/filter.h"
#include "arena/match/sandbox/landlock.h"

/* What the loader needs for a plugin's C, C++ or Rust runtime. The plugin itself is a memfd. */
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

bool sandbox_prepare(sandbox *box, sandbox_mode mode, desc_error *error) {
    *box = (sandbox){0};
    if (mode == SANDBOX_OFF) {
        return true;
    }
    box->landlock_rules = landlock_create();
    box->setup.landlock = box->landlock_rules >= 0;
    for (size_t i = 0; box->setup.landlock && i < COUNT_OF(readable); i++) {
        landlock_allow(box->landlock_rules, readable[i], GRANT_READ);
    }
    bool has_seccomp = filter_is_supported();
    const char *missing = shortfall(box->setup.landlock, has_seccomp);
    if (missing && mode == SANDBOX_REQUIRED) {
        return desc_fail(error, "sandbox = required, but %s; set it to auto to run anyway",
                         missing);
    }
    if (missing) {
        console_warn("%s", missing);
    }
    return !has_seccomp || filter_compile(&box->setup, error);
}

void sandbox_free(sandbox *box) {
    if (box->setup.landlock) {
        close(box->landlock_rules);
    }
    string_list_free(&box->environment);
    *box = (sandbox){0};
}
