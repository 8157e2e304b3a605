/* A cached build is one file: a checksum of the rest, the compiler's messages, a NUL, and the
 * plugin. The checksum does the work of a lock or a rename: a file that another arena is still
 * writing, or that a crash or a full disk cut short, is simply not found. */
#include "arena/compile/cache.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "arena/base/clock.h"
#include "arena/base/path.h"

#define CACHED_ENDING ".build"

static char *cached_path(const digest *key) {
    const char *base = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (base && base[0] == '/') {
        return string_format("%s/desc/%s" CACHED_ENDING, base, key->hex);
    }
    return home && home[0] == '/' ? string_format("%s/.cache/desc/%s" CACHED_ENDING, home, key->hex)
                                  : NULL;
}

static bool unpack(const desc_bytes *cached, job_result *build) {
    if (cached->size <= sizeof(digest)) {
        return false;
    }
    const char *body = cached->data + sizeof(digest);
    size_t size = cached->size - sizeof(digest), said = strlen(body);
    digest checksum = digest_of(body, size);
    if (said == size || memcmp(&checksum, cached->data, sizeof checksum) != 0) {
        return false;
    }
    size_t product = size - said - 1;
    *build =
        (job_result){.ending = product ? JOB_SUCCEEDED : JOB_FAILED,
                     .said = {string_copy(body), said},
                     .product = {product ? bytes_copy(body + said + 1, product) : NULL, product}};
    return true;
}

bool cache_load(const digest *key, job_result *build) {
    char *path = cached_path(key);
    desc_bytes cached = {0};
    desc_error ignored;
    struct stat status;
    /* Code that another user left there is not to be run. */
    bool found = path && lstat(path, &status) == 0 && S_ISREG(status.st_mode) &&
                 status.st_uid == geteuid() &&
                 desc_file_read(path, CACHE_MAX_MIB * DESC_MIB, &cached, &ignored) &&
                 unpack(&cached, build);
    if (found) {
        utimensat(AT_FDCWD, path, NULL, 0);
    }
    free(cached.data);
    free(path);
    return found;
}

static void write_cached(const char *path, const job_result *build) {
    size_t said = strlen(build->said.data) + 1;
    size_t size = sizeof(digest) + said + build->product.size;
    char *cached = allocate(size, 1), *body = cached + sizeof(digest);
    memcpy(body, build->said.data, said);
    if (build->product.data) {
        memcpy(body + said, build->product.data, build->product.size);
    }
    digest checksum = digest_of(body, size - sizeof checksum);
    memcpy(cached, &checksum, sizeof checksum);
    unlink(path);
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file >= 0) {
        if (write(file, cached, size) != (ssize_t)size) {
            unlink(path);
        }
        close(file);
    }
    free(cached);
}

typedef struct cached_use {
    const char *path;
    int64_t used_us;
    size_t size;
} cached_use;

static int latest_first(const void *a, const void *b) {
    int64_t first = ((const cached_use *)a)->used_us, second = ((const cached_use *)b)->used_us;
    return (first < second) - (first > second);
}

static void prune(const char *folder, size_t max_builds) {
    string_list paths = {0};
    desc_error ignored;
    folder_list(folder, &paths, &ignored);
    cached_use *uses = allocate(paths.count, sizeof *uses);
    size_t count = 0;
    for (size_t i = 0; i < paths.count; i++) {
        struct stat status;
        if (path_has_ending(paths.items[i], CACHED_ENDING) && lstat(paths.items[i], &status) == 0) {
            int64_t used_us = status.st_mtim.tv_sec * US_PER_SECOND + status.st_mtim.tv_nsec / 1000;
            uses[count++] = (cached_use){paths.items[i], used_us, (size_t)status.st_size};
        }
    }
    qsort(uses, count, sizeof *uses, latest_first);
    for (size_t i = 0, total = 0; i < count; i++) {
        total += uses[i].size;
        if (i >= max_builds || total > CACHE_MAX_MIB * DESC_MIB) {
            unlink(uses[i].path);
        }
    }
    free(uses);
    string_list_free(&paths);
}

/* Pruning reads the whole folder, so after the first time it waits for more to have been added. */
static bool is_time_to_prune(size_t added_bytes) {
    enum { LEAST_BYTES = 16 * 1024, PERIOD_BYTES = 1000 * LEAST_BYTES };
    static atomic_size_t added;
    size_t size = added_bytes > LEAST_BYTES ? added_bytes : LEAST_BYTES;
    size_t before = atomic_fetch_add(&added, size);
    return before == 0 || before / PERIOD_BYTES != (before + size) / PERIOD_BYTES;
}

void cache_store(const digest *key, const job_result *build) {
    char *path = cached_path(key);
    char *folder = path ? path_folder(path) : NULL;
    desc_error ignored;
    if (folder && folder_create(folder, &ignored)) {
        write_cached(path, build);
        if (is_time_to_prune(build->product.size)) {
            prune(folder, CACHE_MAX_BUILDS);
        }
    }
    free(folder);
    free(path);
}

void cache_clear(void) {
    char *path = cached_path(&(digest){""});
    char *folder = path ? path_folder(path) : NULL;
    if (folder) {
        prune(folder, 0);
    }
    free(folder);
    free(path);
}
