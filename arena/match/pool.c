#include "arena/match/pool.h"

#include <pthread.h>
#include <sched.h>
#include <string.h>
#include <sys/param.h>

#include "arena/base/interrupt.h"

enum { POLL_US = 20000 };

struct pool {
    const sandbox *box;
    size_t size, started;
    pthread_t *threads;
    atomic_bool cancel;

    pthread_mutex_t lock; /* guards all below */
    pthread_cond_t has_jobs, is_idle;
    const pool_work *work;
    size_t unclaimed, running;
    desc_error failure; /* the first, if `cancel` is set */
    bool closing;
    cpu_set_t free_cores; /* those that no thread is pinned to */
};

pool *pool_create(const sandbox *box, int size) {
    pool *workers = allocate(1, sizeof *workers);
    *workers = (pool){.box = box,
                      .size = (size_t)size,
                      .threads = allocate((size_t)size, sizeof(pthread_t)),
                      .lock = PTHREAD_MUTEX_INITIALIZER,
                      .has_jobs = PTHREAD_COND_INITIALIZER,
                      .is_idle = PTHREAD_COND_INITIALIZER};
    cpu_set_t *cores = &workers->free_cores;
    if (sched_getaffinity(0, sizeof *cores, cores) != 0 || CPU_COUNT(cores) != size) {
        CPU_ZERO(cores);
    }
    return workers;
}

void pool_free(pool *workers) {
    if (!workers) {
        return;
    }
    pthread_mutex_lock(&workers->lock);
    workers->closing = true;
    pthread_cond_broadcast(&workers->has_jobs);
    pthread_mutex_unlock(&workers->lock);
    for (size_t i = 0; i < workers->started; i++) {
        pthread_join(workers->threads[i], NULL);
    }
    free(workers->threads);
    free(workers);
}

/* With the lock held. */
static void cancel_with(pool *workers, const desc_error *failure) {
    if (!atomic_exchange(&workers->cancel, true)) {
        workers->failure = *failure;
    }
    workers->unclaimed = 0;
}

static bool do_job(pool *workers, size_t index, worker_link **link, desc_error *error) {
    *link = *link ? *link : link_open(workers->box, &workers->cancel, error);
    if (*link && workers->work->job(workers->work->context, index, *link, error)) {
        return true;
    }
    link_close(*link); /* its match may still be running */
    *link = NULL;
    return false;
}

/* With the lock held. Once a batch has work for every core, each thread keeps to its own. Otherwise
 * the kernel moves workers whenever a core falls idle, which doubles the time of a small batch. */
static void pin_to_core(pool *workers, const worker_link *link) {
    for (int core = 0; CPU_COUNT(&workers->free_cores) > 0; core++) {
        if (CPU_ISSET(core, &workers->free_cores)) {
            CPU_CLR(core, &workers->free_cores);
            link_pin(link, core);
            return;
        }
    }
}

static void *serve(void *argument) {
    pool *workers = argument;
    worker_link *link = NULL;
    bool pinned = false;
    desc_error error;
    pthread_mutex_lock(&workers->lock);
    while (!workers->closing) {
        if (workers->unclaimed == 0) {
            pthread_cond_wait(&workers->has_jobs, &workers->lock);
            continue;
        }
        size_t index = workers->work->count - workers->unclaimed--;
        workers->running++;
        pthread_mutex_unlock(&workers->lock);
        bool ok = do_job(workers, index, &link, &error);
        pthread_mutex_lock(&workers->lock);
        if (!ok) {
            cancel_with(workers, &error);
        } else if (!pinned && workers->work->count >= workers->size) {
            pin_to_core(workers, link);
            pinned = true;
        }
        if (--workers->running + workers->unclaimed == 0) {
            pthread_cond_signal(&workers->is_idle);
        }
    }
    pthread_mutex_unlock(&workers->lock);
    link_close(link);
    return NULL;
}

/* If a thread cannot be had, the others do its share. */
static bool start_threads(pool *workers, size_t wanted, desc_error *error) {
    int failure = 0;
    while (workers->started < wanted &&
           !(failure = pthread_create(&workers->threads[workers->started], NULL, serve, workers))) {
        workers->started++;
    }
    return !failure || workers->started > 0 ||
           desc_fail(error, "cannot start a thread: %s", strerror(failure));
}

/* With the lock held. */
static void supervise(pool *workers, const pool_work *work) {
    desc_error error;
    for (bool busy = work->count > 0; busy;) {
        struct timespec until = timespec_of_us(clock_now_us() + POLL_US);
        if (workers->running + workers->unclaimed > 0) {
            pthread_cond_clockwait(&workers->is_idle, &workers->lock, CLOCK_MONOTONIC, &until);
        }
        busy = workers->running + workers->unclaimed > 0;
        pthread_mutex_unlock(&workers->lock);
        bool ok = !work->poll || work->poll(work->context, &error);
        pthread_mutex_lock(&workers->lock);
        if (!ok) {
            cancel_with(workers, &error);
        }
    }
}

bool pool_run(pool *workers, const pool_work *work, desc_error *error) {
    if (!start_threads(workers, MIN(work->count, workers->size), error)) {
        return false;
    }
    interrupt_defer();
    pthread_mutex_lock(&workers->lock);
    workers->cancel = false;
    workers->work = work;
    workers->unclaimed = work->count;
    pthread_cond_broadcast(&workers->has_jobs);
    supervise(workers, work);
    pthread_mutex_unlock(&workers->lock);
    interrupt_resume();
    if (interrupted()) {
        return desc_fail(error, "interrupted");
    }
    return !workers->cancel || desc_fail(error, "%s", workers->failure.message);
}
