/* The part of memory.h that deals with the operating system. */
#include "arena/base/memory.h"

#include <jansson.h>
#include <malloc.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <unistd.h>

#include "arena/base/status.h"

static int64_t shell_limit(int resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur < INT64_MAX ? (int64_t)limit.rlim_cur
                                                                          : INT64_MAX;
}

static bool is_limited(void) {
    return MIN(shell_limit(RLIMIT_AS), shell_limit(RLIMIT_DATA)) < INT64_MAX;
}

void out_of_memory(void) {
    fputs(is_limited()
              ? "desc: out of memory under the shell's limit (`ulimit -v` or `ulimit -d`)\n"
              : "desc: out of memory\n",
          stderr);
    exit(STATUS_ERROR);
}

/* INT64_MAX if the file is not there, or says "max". */
static int64_t limit_in(const char *path) {
    char text[32] = "";
    FILE *file = fopen(path, "re");
    int64_t limit = file && fgets(text, sizeof text, file) ? strtoll(text, NULL, 10) : 0;
    if (file) {
        fclose(file);
    }
    return limit > 0 ? limit : INT64_MAX;
}

int64_t memory_total(void) {
    static int64_t total;
    if (total == 0) {
        const int64_t limits[] = {limit_in("/sys/fs/cgroup/memory.max"),
                                  limit_in("/sys/fs/cgroup/memory/memory.limit_in_bytes"),
                                  shell_limit(RLIMIT_AS), shell_limit(RLIMIT_DATA)};
        total = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
        for (size_t i = 0; i < COUNT_OF(limits); i++) {
            total = MIN(total, limits[i]);
        }
    }
    return total;
}

static void *must_malloc(size_t size) {
    return must(malloc(size));
}

void memory_prepare(void) {
    /* Jansson's parser does not give up when an allocation fails, but tries again for each byte. */
    json_set_alloc_funcs(must_malloc, free);

    /* Each thread would reserve 8 MiB of stack and 64 MiB of heap, which `ulimit` counts. */
    pthread_attr_t threads;
    if (is_limited()) {
        mallopt(M_ARENA_MAX, 1);
        pthread_attr_init(&threads);
        pthread_attr_setstacksize(&threads, 1 << 20);
        pthread_setattr_default_np(&threads);
        pthread_attr_destroy(&threads);
    }
}
