/* The part of memory.h that deals with the operating system. */
#include "arena/base/memory.h"

#include <jansson.h>
#include <malloc.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/resource.h>

#include "arena/base/status.h"

static bool is_limited(void) {
    struct rlimit space, data;
    return getrlimit(RLIMIT_AS, &space) == 0 && getrlimit(RLIMIT_DATA, &data) == 0 &&
           (space.rlim_cur != RLIM_INFINITY || data.rlim_cur != RLIM_INFINITY);
}

void out_of_memory(void) {
    fputs(is_limited()
              ? "desc: out of memory under the shell's limit (`ulimit -v` or `ulimit -d`)\n"
              : "desc: out of memory\n",
          stderr);
    exit(STATUS_ERROR);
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
