#include "arena/base/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

#include "arena/base/interrupt.h"

/* The file holds "QUOTA PERIOD" in microseconds, or "max PERIOD". */
static long cores_in_quota(void) {
    char line[64] = "";
    FILE *file = fopen("/sys/fs/cgroup/cpu.max", "re");
    if (file) {
        line[fread(line, 1, sizeof line - 1, file)] = '\0';
        fclose(file);
    }
    char *rest;
    long quota = strtol(line, &rest, 10);
    long period = strtol(rest, NULL, 10);
    return quota > 0 && period > 0 ? (quota + period - 1) / period : MAX_THREADS;
}

int usable_cores(void) {
    cpu_set_t allowed;
    long cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    long quota = cores_in_quota();
    return (int)MIN(MIN(cores, quota), MAX_THREADS);
}

typedef struct work {
    parallel_job *job;
    void *context;
    size_t count;
    atomic_size_t next_index;
    atomic_int next_thread;
} work;

static void take_jobs(work *shared, int thread) {
    for (size_t index; !interrupted() && (index = shared->next_index++) < shared->count;) {
        shared->job(shared->context, index, thread);
    }
}

static void *help(void *argument) {
    work *shared = argument;
    take_jobs(shared, ++shared->next_thread);
    return NULL;
}

void parallel_for(size_t count, int threads, parallel_job *job, void *context) {
    work shared = {.job = job, .context = context, .count = count};
    pthread_t helpers[MAX_THREADS];
    size_t wanted = MIN(count, (size_t)MIN(threads, MAX_THREADS));
    size_t started = 0;
    /* If a thread cannot be had, the others do its share. */
    while (started + 1 < wanted && pthread_create(&helpers[started], NULL, help, &shared) == 0) {
        started++;
    }
    take_jobs(&shared, 0);
    while (started > 0) {
        pthread_join(helpers[--started], NULL);
    }
}
