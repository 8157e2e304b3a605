#include "arena/contest/tournament.h"

#include <inttypes.h>

#include "arena/store/run_grading.h"

static int64_t match_count(const contest *games, size_t grids) {
    return (int64_t)(games->entrants.accepted * grids) * games->config.settings.repeats;
}

static bool check_size(const contest *games, desc_error *error) {
    const settings *under = &games->config.settings;
    int64_t matches = match_count(games, games->grids.count);
    if (matches > MAX_MATCHES) {
        return desc_fail(error,
                         "%" PRId64 " matches are too many; the limit for a tournament is %d",
                         matches, MAX_MATCHES);
    }
    double span = 0;
    for (size_t i = 0; i < games->grids.count; i++) {
        const desc_grid *grid = &games->grids.items[i].grid;
        span += (double)desc_score_span(&under->rules.game, grid->rows, grid->cols,
                                        desc_grid_count(grid, DESC_SPAM));
    }
    return span * (double)under->repeats < 0x1p62 ||
           desc_fail(error, "a total could overflow 64 bits; use smaller points, a lower "
                            "max_steps, or fewer grids or repeats");
}

typedef struct schedule {
    const contest *games;
    int64_t run;
    size_t first_grid, grid_count;
    uint32_t *numbers; /* of the shard's matches */
    size_t count;
} schedule;

static order order_at(const void *context, size_t index) {
    const schedule *plan = context;
    const contest *games = plan->games;
    int64_t number = plan->numbers[index];
    int64_t repeats = games->config.settings.repeats;
    size_t cell = (size_t)(number / repeats);
    match_place place = {plan->run, cell / plan->grid_count,
                         plan->first_grid + cell % plan->grid_count, number % repeats};
    return (order){.entrant = &games->entrants.items[place.entrant],
                   .grid = &games->grids.items[place.grid],
                   .repeat = place.repeat,
                   .place = place};
}

/* The shard's matches of those entrants that play in this mode. */
static bool play_part(schedule *plan, contest *games, const tournament *wanted, batch_mode mode,
                      desc_error *error) {
    int64_t each = (int64_t)plan->grid_count * games->config.settings.repeats;
    size_t first = plan->count;
    for (int64_t number = 0; number < match_count(games, plan->grid_count); number++) {
        bool is_fresh = wanted->is_fresh && wanted->is_fresh[number / each];
        if (shard_of_match(number, wanted->shard.count) == wanted->shard.index &&
            (is_fresh ? PLAY_FRESH : wanted->mode) == mode) {
            *APPEND(plan->numbers, plan->count) = (uint32_t)number;
        }
    }
    schedule part = *plan;
    part.numbers = plan->count > first ? plan->numbers + first : NULL;
    batch matches = {mode, plan->count - first, .order_at = order_at, .context = &part};
    return matches.count == 0 || dispatcher_play(&games->dispatcher, &matches, error);
}

static bool play_run(contest *games, const tournament *wanted, int64_t run, size_t first_grid,
                     desc_error *error) {
    schedule plan = {games, run, first_grid, .grid_count = games->grids.count - first_grid};
    bool ok = play_part(&plan, games, wanted, PLAY_NEW, error) &&
              play_part(&plan, games, wanted, PLAY_FRESH, error) &&
              dispatcher_save(&games->dispatcher, error);
    if (plan.count > 1) {
        dispatcher_note_interruption(&games->dispatcher, wanted->mode);
    }
    free(plan.numbers);
    return ok;
}

bool tournament_extend(contest *games, const tournament *wanted, results *all, desc_error *error) {
    run_plan plan = {wanted->label,     &games->config.settings, &games->entrants,
                     &games->grids,     wanted->shard,           games->tag,
                     wanted->max_grids, &games->config.scale,    wanted->max_cells};
    int64_t run = all->run;
    size_t first = all->grid_count;
    results_free(all);
    return check_size(games, error) &&
           contest_find_bounds(games, games->grids.items + first, games->grids.count - first,
                               error) &&
           (run ? record_more_grids(games->dispatcher.db, &plan, run, first, error)
                : record_run(games->dispatcher.db, &plan, &run, error) &&
                      run_grading_record(games->dispatcher.db, run, &games->config, error)) &&
           play_run(games, wanted, run, first, error) &&
           results_load(games->dispatcher.db, run, all, error);
}

bool tournament_play(contest *games, const tournament *wanted, results *all, desc_error *error) {
    *all = (results){0};
    return tournament_extend(games, wanted, all, error);
}
