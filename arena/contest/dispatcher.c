#include "arena/contest/dispatcher.h"

#include <sys/param.h>

#include "arena/base/console.h"
#include "arena/base/interrupt.h"
#include "arena/intake/entrants/params.h"
#include "arena/match/debug.h"
#include "arena/match/match.h"
#include "arena/match/sandbox/shell_limits.h"

/* So many are looked up under one lock of the database. */
enum { LOOKUP_ORDERS = 2048 };

void dispatcher_init(dispatcher *self, dispatcher_options options) {
    *self = (dispatcher){.options = options, .unsaved = WRITE_BUFFER_EMPTY};
    shell_limits_raise();
}

void dispatcher_free(dispatcher *self) {
    pool_free(self->workers);
    sandbox_free(&self->box);
    store_close(self->db);
}

bool dispatcher_open_store(dispatcher *self, desc_error *error) {
    self->db = self->db ? self->db : store_open(self->options.db_path, self->options.access, error);
    return self->db != NULL;
}

bool dispatcher_open_workers(dispatcher *self, desc_error *error) {
    dispatcher_options *options = &self->options;
    if (self->workers) {
        return true;
    }
    bool ok = sandbox_prepare(
        &self->box, options->build == BUILD_PLAIN ? options->settings->limits.sandbox : SANDBOX_OFF,
        error);
    self->box.sanitized = options->build == BUILD_SANITIZED;
    options->jobs = shell_limits_workers(options->jobs);
    self->workers = pool_create(&self->box, options->jobs);
    return ok;
}

/* One call of dispatcher_play. */
typedef struct dispatch {
    dispatcher *self;
    const batch *wanted;
    uint32_t *to_play; /* indices of orders */
    size_t to_play_count;
    atomic_size_t played;
    progress bar;
} dispatch;

static order order_at(const batch *wanted, size_t index) {
    return wanted->orders ? wanted->orders[index] : wanted->order_at(wanted->context, index);
}

/* Its `params` is the caller's to free. */
static match_key key_of(const dispatcher *self, const order *next) {
    const entrant *player = next->entrant;
    return (match_key){
        .plugin = &player->plugin,
        .params = next->params ? params_format(player->description, next->params)
                               : string_copy(player->params_text),
        .settings = &self->key,
        .grid = next->grid,
        .repeat = next->repeat,
        .seed = match_seed(self->options.settings->seed, &next->grid->hash, next->repeat)};
}

/* ---- Reusing ---- */

static bool asks_for_unsaved(const dispatch *work) {
    bool found = work->wanted->count > LOOKUP_ORDERS; /* then saving costs less than looking */
    for (size_t i = 0; !found && i < work->wanted->count; i++) {
        order next = order_at(work->wanted, i);
        match_key key = key_of(work->self, &next);
        found = write_buffer_holds(&work->self->unsaved, &key);
        free((char *)key.params);
    }
    return found;
}

static bool reuse(const dispatch *work, size_t index) {
    dispatcher *self = work->self;
    order next = order_at(work->wanted, index);
    match_key key = key_of(self, &next);
    int64_t match = record_find(self->db, &key, &next.place);
    free((char *)key.params);
    if (match && next.place.run) {
        write_buffer_add(&self->unsaved, &(buffered_match){.place = next.place, .reused = match});
    }
    if (match && work->wanted->results) {
        work->wanted->results[index] = record_result(self->db, match);
    }
    return match != 0;
}

static bool reuse_stored(dispatch *work, desc_error *error) {
    dispatcher *self = work->self;
    bool ok = !asks_for_unsaved(work) || write_buffer_flush(&self->unsaved, self->db, error);
    for (size_t i = 0; ok && i < work->wanted->count && !interrupted();) {
        record_begin_reading(self->db);
        for (size_t end = MIN(i + LOOKUP_ORDERS, work->wanted->count); i < end; i++) {
            if (!reuse(work, i)) {
                *APPEND(work->to_play, work->to_play_count) = (uint32_t)i;
            }
        }
        ok = record_commit(self->db, error) &&
             write_buffer_flush_if_due(&self->unsaved, self->db, error);
    }
    return ok;
}

/* ---- Playing ---- */

static match_order match_order_of(const dispatcher *self, const order *next) {
    const settings *under = self->options.settings;
    return (match_order){.plugin = &next->entrant->plugin,
                         .params = next->params ? next->params : next->entrant->params,
                         .grid = &next->grid->grid,
                         .rules = next->rules ? next->rules : &under->rules,
                         .limits = next->cutoff ? next->cutoff : &under->limits,
                         .told_cpu_us = under->limits.cpu_us,
                         .seed = match_seed(under->seed, &next->grid->hash, next->repeat),
                         .sanitized = self->options.build == BUILD_SANITIZED};
}

/* `link` is NULL under --debug. */
static bool play_one(void *context, size_t job, worker_link *link, desc_error *error) {
    dispatch *work = context;
    size_t index = work->wanted->mode == PLAY_NEW ? work->to_play[job] : job;
    order next = order_at(work->wanted, index);
    match_order match = match_order_of(work->self, &next);
    match_result result;
    if (!link) {
        debug_play(next.entrant->loaded, &match, &result);
    } else if (!match_play(link, &match, &result, error)) {
        return false;
    }
    work->played++;
    if (work->wanted->results) {
        work->wanted->results[index] = result_copy(&result);
    }
    if (work->wanted->mode == PLAY_UNSTORED) {
        result_free(&result);
    } else {
        write_buffer_add(&work->self->unsaved,
                         &(buffered_match){next.place, 0, key_of(work->self, &next), result});
        write_buffer_await_room(&work->self->unsaved);
    }
    return true;
}

static bool keep_up(void *context, desc_error *error) {
    dispatch *work = context;
    const batch *wanted = work->wanted;
    progress_update(wanted->bar ? wanted->bar : &work->bar,
                    wanted->done_before + (int64_t)work->played);
    return write_buffer_flush_if_due(&work->self->unsaved, work->self->db, error);
}

static bool play_rest(dispatch *work, desc_error *error) {
    size_t count = work->wanted->mode == PLAY_NEW ? work->to_play_count : work->wanted->count;
    if (build_is_in_process(work->self->options.build)) {
        for (size_t i = 0; i < count; i++) {
            play_one(work, i, NULL, error);
        }
        return true;
    }
    work->bar = progress_start("matches", (int64_t)count);
    bool ok = dispatcher_open_workers(work->self, error) &&
              pool_run(work->self->workers, &(pool_work){count, work, play_one, keep_up}, error);
    progress_clear(&work->bar);
    return ok;
}

bool dispatcher_play(dispatcher *self, const batch *wanted, desc_error *error) {
    if (wanted->mode != PLAY_UNSTORED && !self->key.rules) {
        if (!dispatcher_open_store(self, error)) {
            return false;
        }
        self->key = settings_key_of(self->options.settings);
        interrupt_defer();
    }
    dispatch work = {.self = self, .wanted = wanted};
    bool ok = (wanted->mode != PLAY_NEW || reuse_stored(&work, error)) && play_rest(&work, error);
    free(work.to_play);
    if (!ok) {
        dispatcher_save(self, error);
    }
    return ok;
}

bool dispatcher_save(dispatcher *self, desc_error *error) {
    if (!self->key.rules) {
        return true;
    }
    bool ok = write_buffer_flush(&self->unsaved, self->db, error);
    settings_key_free(&self->key);
    interrupt_resume();
    return ok;
}

void dispatcher_note_interruption(const dispatcher *self, batch_mode mode) {
    if (interrupted() && self->db && !store_is_temporary(self->db)) {
        console_note(
            "Interrupted. The finished matches are kept; the same command %sgoes on from here.",
            mode == PLAY_FRESH ? "without --fresh " : "");
    }
}
