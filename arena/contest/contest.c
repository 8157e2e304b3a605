#include "arena/contest/contest.h"

#include "arena/base/console.h"
#include "arena/base/parallel.h"
#include "arena/base/progress.h"
#include "arena/contest/versions.h"
#include "arena/store/stored_grids.h"
#include "core/bound/bound.h"

void contest_free(contest *games) {
    dispatcher_free(&games->dispatcher);
    roster_free(&games->entrants);
    grid_set_free(&games->grids);
    config_free(&games->config);
}

bool contest_load_grids(contest *games, desc_error *error) {
    bool ok = games->drawn.count > 0 ||
              grids_load(&games->config.grids, games->grids_db, &games->grids, error);
    for (int64_t i = 0; ok && i < games->drawn.count; i++) {
        ok = suite_draw(&games->drawn, i, &games->grids, error);
    }
    return ok;
}

static bool fetch_version(contest *games, entrant *each, desc_error *error) {
    dispatcher *matches = &games->dispatcher;
    if (!dispatcher_open_store(matches, error) ||
        !version_fetch(matches->db, &games->entrants, each, &games->config, error)) {
        return false;
    }
    return matches->options.build != BUILD_SANITIZED || each->only_checked ||
           desc_fail(error,
                     "--sanitize rebuilds a strategy, so it needs the source of %s; `desc "
                     "history` writes that with -o",
                     each->name);
}

static bool fetch_versions(contest *games, roster_scope scope, desc_error *error) {
    roster *all = &games->entrants;
    for (entrant *each = all->items; each < all->items + all->count; each++) {
        if (each->origin == FROM_FILE || fetch_version(games, each, error)) {
            continue;
        }
        if (!each->only_checked) {
            return false;
        }
        /* The version that an unused section names may be the one that this run makes. */
        console_warn("[strategy %s]: %s", each->name, error->message);
        each->rejection = (rejection){REJECTED_FILE, string_copy(error->message)};
    }
    roster_show_versions(all, scope);
    return true;
}

static bool load_entrants(contest *games, roster_scope scope, desc_error *error) {
    dispatcher *matches = &games->dispatcher;
    roster_loading how = {matches->workers,           &games->config.settings.limits,
                          &games->config.submissions, matches->options.build,
                          matches->options.jobs,      &matches->box.environment,
                          &games->config.decisions};
    return roster_build(&games->entrants, &how, error) && fetch_versions(games, scope, error) &&
           roster_vet(&games->entrants, &how, error);
}

/* A tournament's report says this itself. */
static void mention_left_out(const roster *all) {
    for (const entrant *each = all->items; each < all->items + all->accepted; each++) {
        char *note = submission_left_out_note(&each->submitted);
        if (note) {
            console_note("desc: %s: %s", each->name, note);
        }
        free(note);
    }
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
              dispatcher_open_workers(&games->dispatcher, error) &&
              load_entrants(games, scope, error);
    if (ok && scope != FIND_MANY_IN_FOLDERS) {
        mention_left_out(&games->entrants);
    }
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
    named_grid *grids;
    const desc_rules *rules;
    progress bar;
} bounding;

static void bound_grid(void *context, size_t index, int thread) {
    bounding *work = context;
    named_grid *each = &work->grids[index];
    if (!each->has_bound) {
        each->has_bound = desc_bound(&each->grid, work->rules, &each->bound);
    }
    if (thread == 0) {
        progress_update(&work->bar, (int64_t)index);
    }
}

bool contest_find_bounds(contest *games, named_grid *grids, size_t count, desc_error *error) {
    const settings *under = &games->config.settings;
    if (!dispatcher_open_store(&games->dispatcher, error) ||
        !recall_bounds(games->dispatcher.db, under, &(grid_set){grids, count}, error)) {
        return false;
    }
    bounding work = {grids, &under->rules.game, progress_start("bounds", (int64_t)count)};
    parallel_for(count, games->dispatcher.options.jobs, bound_grid, &work);
    progress_clear(&work.bar);
    for (size_t i = 0; under->rank_by == RANK_BY_SHARE && i < count; i++) {
        if (!grids[i].has_bound) {
            return desc_fail(error,
                             "rank_by = share (or --by share) needs a bound for every grid, and %s "
                             "is too large for one (over %d cells); rank by total",
                             grids[i].name, DESC_BOUND_MAX_CELLS);
        }
    }
    return true;
}
