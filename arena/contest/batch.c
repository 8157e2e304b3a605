#include "arena/contest/batch.h"

#include <pthread.h>
#include <string.h>
#include <sys/param.h>

#include "arena/base/interrupt.h"
#include "arena/base/progress.h"

enum { WAKE_US = 50000, DELIVER_US = 300000, MAX_WAITING_BYTES = 16 << 20 };

/* What the lanes, a thread for each worker, share with the caller's thread. */
typedef struct shared {
    const batch *work;
    atomic_size_t next_index;
    atomic_bool cancel;
    pthread_mutex_t lock; /* guards all below */
    pthread_cond_t wake_caller, wake_lanes;
    finished_match *waiting;
    size_t waiting_count, waiting_bytes, done;
    int lanes_running;
    desc_error failure; /* the first, if `cancel` is set */
} shared;

static void cancel_with(shared *all, const desc_error *failure) {
    pthread_mutex_lock(&all->lock);
    if (!all->cancel) {
        all->failure = *failure;
        all->cancel = true;
    }
    pthread_cond_broadcast(&all->wake_lanes);
    pthread_mutex_unlock(&all->lock);
}

/* Blocks while too much is waiting, which bounds the memory when the disk is slow. */
static void hand_in(shared *all, size_t index, const match_result *result) {
    pthread_mutex_lock(&all->lock);
    *APPEND(all->waiting, all->waiting_count) = (finished_match){index, *result};
    all->waiting_bytes +=
        sizeof *result + (size_t)result->steps + result->commentary.size + result->output.size;
    all->done++;
    while (all->waiting_bytes > MAX_WAITING_BYTES && !all->cancel) {
        pthread_cond_signal(&all->wake_caller);
        pthread_cond_wait(&all->wake_lanes, &all->lock);
    }
    pthread_mutex_unlock(&all->lock);
}

static void *run_lane(void *argument) {
    shared *all = argument;
    const batch *work = all->work;
    desc_error error;
    worker_link *link = link_open(work->box, &all->cancel, &error);
    bool ok = link != NULL;
    for (size_t index; ok && (index = all->next_index++) < work->count;) {
        match_order order = work->order(work->context, index);
        match_result result;
        ok = match_play(link, &order, &result, &error);
        if (ok) {
            hand_in(all, index, &result);
        }
    }
    if (!ok) {
        cancel_with(all, &error);
    }
    link_close(link);
    pthread_mutex_lock(&all->lock);
    all->lanes_running--;
    pthread_cond_signal(&all->wake_caller);
    pthread_mutex_unlock(&all->lock);
    return NULL;
}

static void deliver_waiting(shared *all) {
    pthread_mutex_lock(&all->lock);
    finished_match *matches = all->waiting;
    size_t count = all->waiting_count;
    all->waiting = NULL;
    all->waiting_count = all->waiting_bytes = 0;
    pthread_cond_broadcast(&all->wake_lanes);
    pthread_mutex_unlock(&all->lock);

    desc_error error;
    if (count > 0 && !all->work->deliver(all->work->context, matches, count, &error)) {
        cancel_with(all, &error);
    }
    for (size_t i = 0; i < count; i++) {
        result_free(&matches[i].result);
    }
    free(matches);
}

static void supervise(shared *all) {
    progress bar = progress_start("matches", (int64_t)all->work->count);
    int64_t due = clock_now_us() + DELIVER_US;
    for (bool running = true; running;) {
        pthread_mutex_lock(&all->lock);
        if (all->lanes_running > 0 && all->waiting_bytes <= MAX_WAITING_BYTES) {
            struct timespec until = timespec_of_us(clock_read_us(CLOCK_REALTIME) + WAKE_US);
            pthread_cond_timedwait(&all->wake_caller, &all->lock, &until);
        }
        running = all->lanes_running > 0;
        bool full = all->waiting_bytes > MAX_WAITING_BYTES;
        size_t done = all->done;
        pthread_mutex_unlock(&all->lock);

        if (!running || full || clock_now_us() >= due) {
            deliver_waiting(all);
            due = clock_now_us() + DELIVER_US;
        }
        progress_update(&bar, (int64_t)done);
    }
    progress_clear(&bar);
}

bool batch_play(const batch *work, desc_error *error) {
    shared all = {.work = work,
                  .lock = PTHREAD_MUTEX_INITIALIZER,
                  .wake_caller = PTHREAD_COND_INITIALIZER,
                  .wake_lanes = PTHREAD_COND_INITIALIZER};
    size_t wanted = MIN(work->count, (size_t)work->jobs);
    pthread_t *lanes = allocate(wanted, sizeof *lanes);
    size_t started = 0;
    int failure = 0;
    interrupt_defer();
    pthread_mutex_lock(&all.lock);
    while (started < wanted && !(failure = pthread_create(&lanes[started], NULL, run_lane, &all))) {
        started++;
    }
    all.lanes_running = (int)started;
    pthread_mutex_unlock(&all.lock);

    supervise(&all);
    for (size_t i = 0; i < started; i++) {
        pthread_join(lanes[i], NULL);
    }
    interrupt_resume();
    free(lanes);
    if (failure && started == 0) {
        return desc_fail(error, "cannot start a thread: %s", strerror(failure));
    }
    if (interrupted()) {
        return desc_fail(error, "interrupted");
    }
    return !all.cancel || desc_fail(error, "%s", all.failure.message);
}
