#include "arena/contest/contest.h"

#include "arena/base/parallel.h"
#include "arena/base/progress.h"
#include "arena/store/earlier_builds.h"
#include "core/bound/bound.h"

void contest_free(contest *games) {
    dispatcher_free(&games->dispatcher);
    roster_free(&games->entrants);
    grid_set_free(&games->grids);
    config_free(&games->config);
}

static bool fetch_earlier_builds(contest *games, desc_error *error) {
    roster *all = &games->entrants;
    bool ok = true;
    for (size_t i = 0; ok && i < all->count; i++) {
        ok =
            all->items[i].origin == FROM_FILE ||
            (dispatcher_open_store(&games->dispatcher, error) &&
             earlier_build_fetch(games->dispatcher.db, all, &all->items[i], &games->config, error));
    }
    return ok;
}

static bool load_entrants(contest *games, desc_error *error) {
    const dispatcher *matches = &games->dispatcher;
    roster_loading how = {matches->workers, &games->config.settings.limits, matches->options.build,
                          matches->options.jobs};
    return roster_build(&games->entrants, &how, error) && fetch_earlier_builds(games, error) &&
           roster_vet(&games->entrants, &how, error);
}

bool contest_enter(contest *games, char *const *names, int count, roster_scope scope,
                   desc_error *error) {
    mention_list named = {0};
    for (int i = 0; i < count; i++) {
        mention_list_add(&named, names[i], ".", NULL);
    }
    roster_free(&games->entrants);
    bool ok = roster_find(count > 0 ? &named : &games->config.strategies, &games->config, scope,
                          &games->entrants, error) &&
              dispatcher_open_workers(&games->dispatcher, error) && load_entrants(games, error);
    mention_list_free(&named);
    return ok;
}

bool contest_enter_all(contest *games, char *const *names, int count, roster_scope scope,
                       desc_error *error) {
    const roster *all = &games->entrants;
    return contest_enter(games, names, count, scope, error) &&
           (all->accepted == all->count ||
            desc_fail(error, "%s cannot play: %s", all->items[all->accepted].name,
                      all->items[all->accepted].rejection.text));
}

typedef struct bounding {
    contest *games;
    progress bar;
} bounding;

static void bound_grid(void *context, size_t index, int thread) {
    bounding *work = context;
    named_grid *each = &work->games->grids.items[index];
    if (!each->has_bound) {
        each->has_bound =
            desc_bound(&each->grid, &work->games->config.settings.rules.game, &each->bound);
    }
    if (thread == 0) {
        progress_update(&work->bar, (int64_t)index);
    }
}

bool contest_find_bounds(contest *games, desc_error *error) {
    if (!recall_bounds(games->dispatcher.db, &games->config.settings, &games->grids, error)) {
        return false;
    }
    bounding work = {games, progress_start("bounds", (int64_t)games->grids.count)};
    parallel_for(games->grids.count, games->dispatcher.options.jobs, bound_grid, &work);
    progress_clear(&work.bar);
    return true;
}
