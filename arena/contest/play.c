/* Playing a tournament's matches into the database. */
#include "arena/contest/tournament.h"

#include <inttypes.h>
#include <string.h>

#include "arena/base/console.h"
#include "arena/base/interrupt.h"
#include "arena/base/parallel.h"
#include "arena/base/progress.h"
#include "arena/contest/batch.h"
#include "core/bound/bound.h"

typedef struct playing {
    tournament *games;
    recorder *run;
    uint32_t *to_play; /* match numbers */
    size_t count;
} playing;

static int64_t match_count(const tournament *games) {
    return (int64_t)(games->entrants.accepted * games->grids.count) *
           games->config.settings.repeats;
}

static bool check_size(const tournament *games, desc_error *error) {
    const settings *under = &games->config.settings;
    if (games->only_repeat != EVERY_REPEAT) {
        return true;
    }
    if (match_count(games) > MAX_MATCHES) {
        return desc_fail(error,
                         "%" PRId64 " matches are too many; the limit for a tournament is %d",
                         match_count(games), MAX_MATCHES);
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

typedef struct bounding {
    tournament *games;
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

static bool find_bounds(tournament *games, desc_error *error) {
    const settings *under = &games->config.settings;
    bool needed = under->rank_by == RANK_BY_SHARE && games->only_repeat == EVERY_REPEAT;
    if (!needed && strcmp(games->command, "run") != 0) {
        return true;
    }
    if (!recall_bounds(games->db, under, &games->grids, error)) {
        return false;
    }
    bounding work = {games, progress_start("bounds", (int64_t)games->grids.count)};
    parallel_for(games->grids.count, games->jobs, bound_grid, &work);
    progress_clear(&work.bar);
    for (size_t i = 0; needed && i < games->grids.count; i++) {
        if (!games->grids.items[i].has_bound) {
            return desc_fail(error,
                             "rank_by = share needs a bound for every grid, and %s is too large "
                             "for one (over %d cells); rank by total",
                             games->grids.items[i].name, DESC_BOUND_MAX_CELLS);
        }
    }
    return true;
}

static match_place place_of(const tournament *games, int64_t number) {
    int64_t repeats = games->config.settings.repeats;
    size_t cell = (size_t)(number / repeats);
    return (match_place){games->run, cell / games->grids.count, cell % games->grids.count,
                         number % repeats};
}

static bool record_plan(playing *work, desc_error *error) {
    tournament *games = work->games;
    bool single = games->only_repeat != EVERY_REPEAT;
    run_plan plan = {single ? "play" : games->command, &games->config.settings, &games->entrants,
                     &games->grids, games->shard};
    record_begin(games->db);
    work->run = record_run(games->db, &plan);
    games->run = recorder_run(work->run);
    for (int64_t number = single ? games->only_repeat : 0; number < match_count(games); number++) {
        match_place place = place_of(games, number);
        if (shard_of_match(number, games->shard.count) == games->shard.index &&
            (games->fresh || !record_reuse(work->run, &place))) {
            *APPEND(work->to_play, work->count) = (uint32_t)number;
        }
    }
    return record_commit(games->db, error);
}

static match_order order_at(void *context, size_t index) {
    const playing *work = context;
    match_place place = place_of(work->games, work->to_play[index]);
    return tournament_order(work->games, &place);
}

static bool store_matches(void *context, finished_match *matches, size_t count, desc_error *error) {
    const playing *work = context;
    record_begin(work->games->db);
    for (size_t i = 0; i < count; i++) {
        match_place place = place_of(work->games, work->to_play[matches[i].index]);
        record_match(work->run, &place, &matches[i].result);
    }
    return record_commit(work->games->db, error);
}

bool tournament_play(tournament *games, desc_error *error) {
    if (games->only_repeat != EVERY_REPEAT) { /* so that it is the run's last match */
        games->config.settings.repeats = games->only_repeat + 1;
    }
    playing work = {.games = games};
    bool ok =
        check_size(games, error) && tournament_open_store(games, error) &&
        find_bounds(games, error) && record_plan(&work, error) &&
        batch_play(&(batch){&games->box, games->jobs, work.count, &work, order_at, store_matches},
                   error);
    if (interrupted() && work.count > 1 && !store_is_temporary(games->db)) {
        console_note(
            "Interrupted. The finished matches are kept; the same command %sgoes on from here.",
            games->fresh ? "without --fresh " : "");
    }
    recorder_free(work.run);
    free(work.to_play);
    return ok;
}
