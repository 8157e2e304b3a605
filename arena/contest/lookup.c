#include "arena/contest/lookup.h"

#include <inttypes.h>

#include "arena/base/output_file.h"
#include "arena/base/path.h"
#include "arena/store/recall.h"
#include "arena/store/results.h"

static bool is_file(const char *operand) {
    return path_exists(operand) && !path_is_folder(operand);
}

static bool is_path(const char *name, const void *unused) {
    (void)unused;
    return path_exists(name);
}

/* Whether, parameters aside, the strategy is a path that `fits`. */
static bool names_path(const char *strategy, bool (*fits)(const char *)) {
    typed_name typed = typed_name_parse(strategy, is_path, NULL);
    bool found = fits(typed.head);
    output_protect(typed.head);
    typed_name_free(&typed);
    return found;
}

static bool enter(contest *games, const char *strategy, desc_error *error) {
    return contest_enter_all(games, (char *const *)&strategy, 1, FIND_STORED_TOO, error);
}

static bool load_grid(contest *games, const wanted_match *wanted, desc_error *error) {
    const char *name = wanted->grid;
    if (!is_file(name) && !recall_grid(games->dispatcher.db, name, &games->grids, error)) {
        return false;
    }
    if (games->grids.count > 0 || grid_set_load_one(name, &games->grids, error)) {
        return true;
    }
    if (wanted->run && !is_file(name)) {
        desc_error_set(error,
                       "run %" PRId64 " has no grid '%s'; `desc report %" PRId64
                       " --by-grid` lists those that it has",
                       wanted->run, name, wanted->run);
    }
    return false;
}

static bool find_by_contents(contest *games, const wanted_match *wanted, match_place *place,
                             desc_error *error) {
    if (!load_grid(games, wanted, error) || !enter(games, wanted->strategy, error)) {
        return false;
    }
    match_query query = {.run = wanted->run,
                         .same_build = &games->entrants.items[0],
                         .grid_hash = &games->grids.items[0].hash,
                         .repeat = wanted->repeat};
    if (wanted->own_settings) {
        return true;
    }
    if (!recall_match(games->dispatcher.db, &query, place, error)) {
        return false;
    }
    /* A repeat that was not played is played as the first one was. */
    match_place first = {0};
    query.repeat = 0;
    return place->run ||
           (recall_match(games->dispatcher.db, &query, &first, error) &&
            recall_settings(games->dispatcher.db, first.run, &games->config.settings, error));
}

bool lookup_match(contest *games, const wanted_match *wanted, match_place *place,
                  desc_error *error) {
    match_query by_names = {.run = wanted->run,
                            .strategy = wanted->strategy,
                            .grid_name = wanted->grid,
                            .repeat = wanted->repeat,
                            .as_in_run = wanted->run != 0};
    bool are_names =
        (!names_path(wanted->strategy, path_exists) && !is_file(wanted->grid)) || wanted->run;
    *place = (match_place){0};
    if (!dispatcher_open_store(&games->dispatcher, error) ||
        (are_names && !wanted->own_settings &&
         !recall_match(games->dispatcher.db, &by_names, place, error)) ||
        (!place->run && !find_by_contents(games, wanted, place, error))) {
        return false;
    }
    if (place->run) {
        return true;
    }
    if (wanted->run) {
        return desc_fail(error, "run %" PRId64 " has no match of %s on %s with repeat %" PRId64,
                         wanted->run, wanted->strategy, wanted->grid, wanted->repeat);
    }
    return single_store(games, wanted->repeat, PLAY_NEW, place, error);
}

bool lookup_rival(contest *games, const char *strategy, const replay *first, int64_t run,
                  bool run_was_named, replay *rival, desc_error *error) {
    *rival = (replay){0};
    desc_grid grid;
    if (!dispatcher_open_store(&games->dispatcher, error) ||
        !desc_grid_copy(&grid, &first->grid, error)) {
        return false;
    }
    grid_set_free(&games->grids);
    grid_set_add(&games->grids, first->grid_name, grid);
    games->config.settings.rules = first->rules;

    match_query query = {.run = run,
                         .strategy = strategy,
                         .grid_hash = &games->grids.items[0].hash,
                         .repeat = first->repeat,
                         .as_in_run = run_was_named};
    match_place place = {0};
    if (run && (!recall_match(games->dispatcher.db, &query, &place, error) ||
                !recall_settings(games->dispatcher.db, run, &games->config.settings, error))) {
        return false;
    }
    if (place.run && !names_path(strategy, is_file)) {
        return results_replay(games->dispatcher.db, &place, rival, error);
    }
    return enter(games, strategy, error) &&
           single_play(games, first->repeat, PLAY_NEW, rival, error);
}
