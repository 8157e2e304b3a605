/* Finding out which entrants can play. */
#include "arena/inputs/entrants/roster.h"

#include <string.h>

#include "arena/base/parallel.h"
#include "arena/inputs/entrants/params.h"
#include "arena/match/debug.h"
#include "arena/match/match.h"

typedef struct vetting {
    roster *all;
    const roster_loading *how;
    atomic_size_t next;
    atomic_bool failed;
    desc_error *error;
} vetting;

static bool describe(worker_link *link, entrant *each, const roster_loading *how,
                     desc_error *error) {
    each->description = allocate(1, sizeof *each->description);
    if (how->build == BUILD_DEBUG && !each->only_checked) {
        return debug_load(&each->plugin, &each->loaded, each->description, &each->rejection, error);
    }
    return match_describe(link, &each->plugin, how->limits, each->description, &each->rejection,
                          error);
}

/* Each job is a lane with a worker of its own, so that a constructor that hangs holds up no other.
 */
static void describe_some(void *context, size_t lane, int thread) {
    (void)lane;
    (void)thread;
    vetting *work = context;
    worker_link *link = NULL;
    desc_error error;
    bool ok = true;
    for (size_t i; ok && (i = work->next++) < work->all->count;) {
        entrant *each = &work->all->items[i];
        if (each->rejection) {
            continue;
        }
        if (!link && (work->how->build != BUILD_DEBUG || each->only_checked)) {
            ok = (link = link_open(work->how->box, NULL, &error)) != NULL;
        }
        ok = ok && describe(link, each, work->how, &error);
    }
    link_close(link);
    if (!ok && !atomic_exchange(&work->failed, true)) {
        *work->error = error;
    }
}

/* Keeps the order within the accepted and within the rejected. */
static void put_accepted_first(roster *all) {
    entrant *rejected = allocate(all->count, sizeof *rejected);
    size_t rejected_count = 0;
    all->accepted = 0;
    for (size_t i = 0; i < all->count; i++) {
        entrant *each = &all->items[i];
        if (each->only_checked) {
            entrant_free(each);
        } else if (each->rejection) {
            rejected[rejected_count++] = *each;
        } else {
            all->items[all->accepted++] = *each;
        }
    }
    memcpy(all->items + all->accepted, rejected, rejected_count * sizeof *rejected);
    all->count = all->accepted + rejected_count;
    free(rejected);
}

bool roster_vet(roster *all, const roster_loading *how, desc_error *error) {
    vetting work = {.all = all, .how = how, .error = error};
    size_t lanes = how->build == BUILD_DEBUG ? 1 : all->count;
    parallel_for(lanes, how->jobs, describe_some, &work);
    for (size_t i = 0; i < all->count && !work.failed; i++) {
        work.failed = !all->items[i].rejection && !params_settle(&all->items[i], error);
    }
    put_accepted_first(all);
    return !work.failed;
}
