#include "arena/contest/tune/tune.h"

#include <string.h>
#include <sys/param.h>

#include "arena/base/clock.h"
#include "arena/base/interrupt.h"
#include "arena/base/value.h"
#include "arena/contest/tournament.h"
#include "arena/contest/tune/holdout.h"
#include "arena/inputs/entrants/params.h"
#include "core/base/numbers.h"

/* Drawn grids for the check: one for so many of the search's matches, within these limits. */
enum { MATCHES_PER_CHECK_GRID = 20, MIN_CHECK_GRIDS = 16, MAX_CHECK_GRIDS = 400 };

/* `text` names the entrant. Any assignments at its end give way to the values of all the parameters
 * that were assigned or tuned. */
static char *with_values(const char *text, const entrant *player, const ranges *tuned) {
    const plugin_description *plugin = player->description;
    bool shown[MAX_PARAMS] = {false};
    for (size_t j = 0; j < tuned->count; j++) {
        shown[tuned->params[j]] = true;
    }
    char *name = string_copy(text);
    for (size_t i = 0; i < player->assignments.count; i++) {
        const char *assignment = player->assignments.items[i].text;
        char *key = bytes_copy(assignment, strcspn(assignment, "="));
        shown[params_find(plugin, key, &(desc_error){0}) - plugin->params] = true;
        free(key);
        char *last = strrchr(name, ':');
        if (last && strchr(last, '=')) {
            *last = '\0';
        }
    }
    for (size_t i = 0; i < plugin->param_count; i++) {
        if (shown[i]) {
            string_append(&name, ":%s=%s", plugin->params[i].name,
                          format_real(player->params[i]).text);
        }
    }
    return name;
}

/* Both sides are the build that was tuned, even if its source has been edited meanwhile. */
static bool check(contest *games, const tuning_plan *plan, grid_set grids, tuning *found,
                  desc_error *error) {
    const roster entrants = games->entrants;
    const grid_set all_grids = games->grids;
    entrant pair[] = {entrants.items[0], entrants.items[0]};
    entrant *tuned = &pair[1];
    point params = trials_params(tuned, &plan->tuned, &found->best.values);
    memcpy(tuned->params, params.at, sizeof tuned->params);
    tuned->params_text = params_format(tuned->description, tuned->params);
    tuned->overrides = tuned->params_text;
    tuned->name = with_values(tuned->name, tuned, &plan->tuned);
    found->strategy = with_values(plan->strategy, tuned, &plan->tuned);
    found->is_unchanged = strcmp(pair[0].params_text, tuned->params_text) == 0;

    size_t count = strcmp(pair[0].name, tuned->name) == 0 ? 1 : 2;
    games->entrants = (roster){.items = pair, .count = count, .accepted = count};
    games->grids = grids;
    bool ok = tournament_play(games, &(tournament){"tune", plan->mode, .shard = {1, 1}},
                              &found->run, error);
    games->entrants = entrants;
    games->grids = all_grids;
    free(tuned->params_text);
    free(tuned->name);
    if (ok) {
        found->check = head_to_head_of(&found->run);
    }
    return ok && head_to_head_find_regressions(&found->check, games->dispatcher.db, error);
}

static bool search(contest *games, const tuning_plan *plan, grid_set training, tuning *found,
                   desc_error *error) {
    trials matches = {.games = games,
                      .tuned = &plan->tuned,
                      .training = training,
                      .mode = plan->mode,
                      .max_matches = plan->max_matches,
                      .deadline_us = plan->max_us ? clock_now_us() + plan->max_us : 0,
                      .error = error};
    interrupt_defer();
    trials_start(&matches);
    found->best =
        optimise(plan->tuned.axes, plan->tuned.count, games->config.settings.seed, &matches.goal);
    progress_clear(&matches.bar);
    size_t rounds = (size_t)matches.next_round;
    found->grids = training.count ? MIN(rounds, training.count) : rounds;
    found->matches = matches.goal.spent;
    found->faults = matches.faults;
    dispatcher_note_interruption(&games->dispatcher, plan->mode);
    interrupt_resume();
    return !matches.failed && !interrupted();
}

static bool tune_on_drawn(contest *games, const tuning_plan *plan, tuning *found,
                          desc_error *error) {
    found->is_held_out = true;
    if (!search(games, plan, (grid_set){0}, found, error)) {
        return false;
    }
    int64_t suitable = found->matches / MATCHES_PER_CHECK_GRID / games->config.settings.repeats;
    games->drawn.count = desc_clamp(suitable, MIN_CHECK_GRIDS, MAX_CHECK_GRIDS);
    return contest_load_grids(games, error) && check(games, plan, games->grids, found, error);
}

static bool tune_on_given(contest *games, const tuning_plan *plan, tuning *found,
                          desc_error *error) {
    const settings *under = &games->config.settings;
    if (!contest_load_grids(games, error) ||
        (under->rank_by == RANK_BY_SHARE &&
         !contest_find_bounds(games, games->grids.items, games->grids.count, error))) {
        return false;
    }
    grid_set training;
    grid_set held_out;
    holdout_split(&games->grids, under->seed, &training, &held_out);
    found->is_held_out = training.items != held_out.items;
    return search(games, plan, training, found, error) &&
           check(games, plan, held_out, found, error);
}

bool tune(contest *games, const tuning_plan *plan, tuning *found, desc_error *error) {
    *found = (tuning){0};
    return (games->drawn.count > 0 ? tune_on_drawn : tune_on_given)(games, plan, found, error);
}

void tuning_free(tuning *found) {
    free(found->strategy);
    results_free(&found->run);
}
