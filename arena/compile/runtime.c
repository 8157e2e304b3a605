#include "arena/compile/runtime.h"

#include <dlfcn.h>
#include <gnu/libc-version.h>
#include <string.h>

#include "arena/base/path.h"
#include "arena/compile/symbols.h"

/* The system's copy lies beside its C library. $LD_LIBRARY_PATH, which a compiler's set-up often
 * leads to its own, does not reach a match. */
static desc_bytes read_system_library(const char *name) {
    Dl_info libc = {.dli_fname = "/usr/lib/libc.so"};
    dladdr(gnu_get_libc_version(), &libc);
    char *folder = path_folder(libc.dli_fname), *path = path_join(folder, name);
    desc_bytes library = {0};
    desc_error missing;
    desc_file_read(path, 128 * DESC_MIB, &library, &missing);
    free(path);
    free(folder);
    return library;
}

static bool lacks_any(const char *name, const string_list *versions) {
    desc_bytes library = read_system_library(name);
    bool lacks = !library.data;
    for (size_t i = 0; !lacks && i < versions->count; i++) {
        const char *version = versions->items[i];
        lacks = !memmem(library.data, library.size, version, strlen(version) + 1);
    }
    free(library.data);
    return lacks;
}

bool runtime_is_too_old(const desc_bytes *plugin) {
    static const char *const libraries[] = {"libstdc++.so.6", "libgcc_s.so.1"};
    bool is_old = false;
    for (size_t i = 0; i < COUNT_OF(libraries); i++) {
        string_list versions = elf_versions_needed(plugin, libraries[i]);
        is_old |= versions.count > 0 && lacks_any(libraries[i], &versions);
        string_list_free(&versions);
    }
    return is_old;
}
