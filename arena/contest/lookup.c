#include "arena/contest/lookup.h"

#include <inttypes.h>
#include <string.h>

#include "arena/base/path.h"
#include "arena/store/recall.h"
#include "arena/store/results.h"

static bool is_file(const char *operand) {
    return path_exists(operand) && !path_is_folder(operand);
}

static bool is_mere_name(const char *strategy) {
    return !path_exists(strategy) && !strstr(strategy, "@previous");
}

static bool load_grid(tournament *games, const char *name, desc_error *error) {
    bool ok = is_file(name) || recall_grid(games->db, name, &games->grids, error);
    return ok && (games->grids.count > 0 || grid_set_load_one(name, &games->grids, error));
}

static bool find_by_contents(tournament *games, const wanted_match *wanted, match_place *place,
                             desc_error *error) {
    games->database_knows = true;
    if (!load_grid(games, wanted->grid, error) || !single_enter(games, wanted->strategy, error)) {
        return false;
    }
    match_query query = {.run = wanted->run,
                         .same_build = &games->entrants.items[0],
                         .grid_hash = &games->grids.items[0].hash,
                         .repeat = games->only_repeat};
    if (wanted->own_settings) {
        return true;
    }
    if (!recall_match(games->db, &query, place, error)) {
        return false;
    }
    /* A repeat that was not played is played as the first one was. */
    match_place first = {0};
    query.repeat = 0;
    return place->run || (recall_match(games->db, &query, &first, error) &&
                          recall_settings(games->db, first.run, &games->config.settings, error));
}

bool lookup_match(tournament *games, const wanted_match *wanted, match_place *place,
                  desc_error *error) {
    match_query by_names = {.run = wanted->run,
                            .entrant_name = wanted->strategy,
                            .grid_name = wanted->grid,
                            .repeat = games->only_repeat};
    bool are_names = wanted->run || (is_mere_name(wanted->strategy) && !is_file(wanted->grid));
    *place = (match_place){0};
    if (!tournament_open_store(games, error) ||
        (are_names && !wanted->own_settings && !recall_match(games->db, &by_names, place, error)) ||
        (!place->run && !find_by_contents(games, wanted, place, error))) {
        return false;
    }
    if (place->run) {
        return true;
    }
    if (wanted->run) {
        return desc_fail(error, "run %" PRId64 " has no match of %s on %s with repeat %" PRId64,
                         wanted->run, wanted->strategy, wanted->grid, games->only_repeat);
    }
    bool ok = tournament_play(games, error);
    *place = (match_place){.run = games->run, .repeat = games->only_repeat};
    return ok;
}

bool lookup_rival(tournament *games, const char *strategy, const replay *first, int64_t run,
                  replay *rival, desc_error *error) {
    *rival = (replay){0};
    desc_grid grid;
    if (!tournament_open_store(games, error) || !desc_grid_copy(&grid, &first->grid, error)) {
        return false;
    }
    grid_set_free(&games->grids);
    grid_set_add(&games->grids, first->grid_name, grid);
    games->only_repeat = first->repeat;
    games->config.settings.rules = first->rules;
    games->database_knows = true;

    match_query query = {.run = run,
                         .entrant_name = strategy,
                         .grid_hash = &games->grids.items[0].hash,
                         .repeat = first->repeat};
    match_place place = {0};
    if (run && (!recall_match(games->db, &query, &place, error) ||
                !recall_settings(games->db, run, &games->config.settings, error))) {
        return false;
    }
    if (place.run && !is_file(strategy)) {
        return results_replay(games->db, &place, rival, error);
    }
    return single_enter(games, strategy, error) && single_play(games, rival, error);
}
