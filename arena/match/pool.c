#include "arena/match/pool.h"

#include <pthread.h>
#include <sched.h>
#include <string.h>
#include <sys/param.h>

#include "arena/base/interrupt.h"

enum { POLL_US = 20000 };

/* A thread is pinned after so many short jobs in a row, and until so many. */
enum { SHORT_JOB_US = 2000, PIN_AFTER = 8, LET_GO_AFTER = 256, NO_CORE = -1 };

typedef struct affinity {
    int core, short_jobs;
    bool is_fixed;
} affinity;

struct pool {
    const sandbox *box;
    size_t size, started;
    pthread_t *threads;
    cpu_set_t cores; /* those that the process may use */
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
    sched_getaffinity(0, sizeof workers->cores, &workers->cores); /* or else none is used */
    workers->free_cores = workers->cores;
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

/* The core that the thread is on, or with `any` another, if no thread is pinned to it. */
static int free_core(const pool *workers, bool any) {
    int here = sched_getcpu();
    if (here >= 0 && CPU_ISSET(here, &workers->free_cores)) {
        return here;
    }
    for (int core = 0; any && core < CPU_SETSIZE; core++) {
        if (CPU_ISSET(core, &workers->free_cores)) {
            return core;
        }
    }
    return NO_CORE;
}

/* Returns the core, if there is one to be had. */
static int pin(pool *workers, const worker_link *link, bool any) {
    int core = free_core(workers, any);
    if (core != NO_CORE) {
        cpu_set_t only;
        CPU_ZERO(&only);
        CPU_SET(core, &only);
        CPU_CLR(core, &workers->free_cores);
        link_set_cores(link, &only);
    }
    return core;
}

/* With the lock held. Once a batch has work for every core, each thread keeps to its own. Otherwise
 * the kernel moves workers whenever a core falls idle, which doubles the time of a small batch.
 *
 * With cores to spare, a short match would spend a third of its time in waking them. So there a
 * thread keeps to its core while jobs are short, but lets go now and then in case the core is busy.
 */
static void set_affinity(pool *workers, const worker_link *link, affinity *own, int64_t job_us) {
    size_t cores = (size_t)CPU_COUNT(&workers->cores);
    own->is_fixed |= workers->size == cores && workers->work->count >= cores;
    own->short_jobs = job_us < SHORT_JOB_US ? (own->short_jobs + 1) % LET_GO_AFTER : 0;
    bool pins = own->is_fixed || (workers->size < cores && own->short_jobs >= PIN_AFTER);
    if (!pins && own->core != NO_CORE) {
        CPU_SET(own->core, &workers->free_cores);
        own->core = NO_CORE;
        link_set_cores(link, &workers->cores);
    } else if (pins && own->core == NO_CORE) {
        own->core = pin(workers, link, own->is_fixed);
    }
}

static void *serve(void *argument) {
    pool *workers = argument;
    worker_link *link = NULL;
    affinity own = {.core = NO_CORE};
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
        int64_t started = clock_now_us();
        bool ok = do_job(workers, index, &link, &error);
        pthread_mutex_lock(&workers->lock);
        if (!ok) {
            cancel_with(workers, &error);
        } else {
            set_affinity(workers, link, &own, clock_now_us() - started);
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
