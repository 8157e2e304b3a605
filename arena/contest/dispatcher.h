/* The one way to play matches. It takes any list of orders, reuses what is stored and plays the
 * rest. Its workers and its database are opened when first needed and outlive a batch, so many
 * small batches cost little more than one large one. For use from one thread. */
#pragma once

#include "arena/base/progress.h"
#include "arena/store/write_buffer.h"

/* One match that is wanted. */
typedef struct order {
    const entrant *entrant;
    const double *params; /* MAX_PARAMS of them, or NULL for the entrant's own */
    const named_grid *grid;
    int64_t repeat;
    const desc_rule_set *rules; /* NULL for the dispatcher's; others only under PLAY_UNSTORED */
    match_place place;          /* in the run that it is part of, if `place.run` is not 0 */
    /* NULL, or under PLAY_UNSTORED lower limits at which to end it. The plugin is still told of the
     * dispatcher's CPU limit, so it plays as it would have. */
    const match_limits *cutoff;
} order;

typedef enum batch_mode {
    PLAY_NEW,      /* only those that are not stored */
    PLAY_FRESH,    /* all, and store them */
    PLAY_UNSTORED, /* all, without the database */
} batch_mode;

typedef struct batch {
    batch_mode mode;
    size_t count;
    /* The orders. A list too long to hold is given by `order_at`, which any thread may call. */
    const order *orders;
    order (*order_at)(const void *context, size_t index);
    const void *context;
    /* NULL, or a zeroed result for each order, for the caller to free even after a failure. */
    match_result *results;
    /* NULL, or the caller's bar for a longer job, and how much of that job came before. */
    progress *bar;
    int64_t done_before;
} batch;

typedef struct dispatcher_options {
    const settings *settings; /* borrowed */
    int jobs;
    build_kind build; /* only plain builds are confined, and only their matches may be stored */
    const char *db_path;
    store_access access;
} dispatcher_options;

typedef struct dispatcher {
    dispatcher_options options; /* each may change until it is first needed */
    store *db;                  /* NULL until dispatcher_open_store */
    pool *workers;              /* NULL until dispatcher_open_workers */
    sandbox box;
    write_buffer unsaved;
    settings_key key; /* set from the first stored batch until dispatcher_save */
} dispatcher;

void dispatcher_init(dispatcher *self, dispatcher_options options);
/* Safe on a zeroed dispatcher. */
void dispatcher_free(dispatcher *self);

/* Each does nothing the second time. */
bool dispatcher_open_store(dispatcher *self, desc_error *error);
bool dispatcher_open_workers(dispatcher *self, desc_error *error);

/* Matches reach the database a moment later, or by dispatcher_save, which must follow the last
 * stored batch. Until then the settings, entrants and grids stay as they are, and Ctrl-C only makes
 * the next call fail. A call that fails has saved what was finished. */
bool dispatcher_play(dispatcher *self, const batch *wanted, desc_error *error);
bool dispatcher_save(dispatcher *self, desc_error *error);

/* After Ctrl-C, tells the user that the stored matches are not lost, if that is so. */
void dispatcher_note_interruption(const dispatcher *self, batch_mode mode);
