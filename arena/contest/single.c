#include "arena/contest/single.h"

#include "arena/store/results.h"

bool single_store(contest *games, int64_t repeat, batch_mode mode, match_place *place,
                  desc_error *error) {
    dispatcher *matches = &games->dispatcher;
    games->config.settings.repeats = repeat + 1; /* so that it is the run's last match */
    run_plan plan = {"play", &games->config.settings, &games->entrants, &games->grids,
                     .shard = {1, 1}};
    *place = (match_place){.repeat = repeat};
    if (!dispatcher_open_store(matches, error) ||
        !record_run(matches->db, &plan, &place->run, error)) {
        return false;
    }
    order only = {games->entrants.items, .grid = games->grids.items, .repeat = repeat,
                  .place = *place};
    return dispatcher_play(matches, &(batch){mode, 1, .orders = &only}, error) &&
           dispatcher_save(matches, error);
}

bool single_play(contest *games, int64_t repeat, batch_mode mode, replay *match,
                 desc_error *error) {
    *match = (replay){0};
    if (games->dispatcher.options.build == BUILD_PLAIN) {
        match_place place;
        return single_store(games, repeat, mode, &place, error) &&
               results_replay(games->dispatcher.db, &place, match, error);
    }
    order only = {games->entrants.items, .grid = games->grids.items, .repeat = repeat};
    *match = (replay){.strategy = string_copy(only.entrant->name),
                      .grid_name = string_copy(only.grid->name),
                      .repeat = repeat,
                      .rules = games->config.settings.rules};
    return desc_grid_copy(&match->grid, &only.grid->grid, error) &&
           dispatcher_play(&games->dispatcher,
                           &(batch){PLAY_UNSTORED, 1, &only, .results = &match->result}, error);
}
