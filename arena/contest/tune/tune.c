#include "arena/contest/tune/tune.h"

#include <string.h>
#include <sys/param.h>

#include "arena/base/clock.h"
#include "arena/base/interrupt.h"
#include "arena/base/value.h"
#include "arena/contest/single.h"
#include "arena/contest/tournament.h"
#include "arena/contest/tune/holdout.h"
#include "arena/intake/entrants/params.h"
#include "core/base/numbers.h"

/* Drawn grids for the check: one for so many of the search's matches, within these limits. */
enum { MATCHES_PER_CHECK_GRID = 20, MIN_CHECK_GRIDS = 16, MAX_CHECK_GRIDS = 400 };

/* As in ":depth=3", of all the parameters that were assigned or tuned. */
static char *values_suffix(const entrant *player, const ranges *tuned) {
    const plugin_description *plugin = player->description;
    bool shown[MAX_PARAMS] = {false};
    for (size_t j = 0; j < tuned->count; j++) {
        shown[tuned->params[j]] = true;
    }
    char *suffix = string_copy("");
    for (size_t i = 0; i < player->assignments.count; i++) {
        const char *assignment = player->assignments.items[i].text;
        char *key = bytes_copy(assignment, strcspn(assignment, "="));
        shown[params_find(plugin, key, &(desc_error){0}) - plugin->params] = true;
        free(key);
    }
    for (size_t i = 0; i < plugin->param_count; i++) {
        if (shown[i]) {
            string_append(&suffix, ":%s=%s", plugin->params[i].name,
                          format_real(player->params[i]).text);
        }
    }
    return suffix;
}

/* The build that was tuned, even if its source has been edited meanwhile, with other values. */
static entrant variant_of(const entrant *player, const ranges *tuned, const point *values) {
    entrant variant = *player;
    point params = trials_params(player, tuned, values);
    memcpy(variant.params, params.at, sizeof variant.params);
    variant.params_text = params_format(variant.description, variant.params);
    variant.overrides = variant.params_text;
    variant.suffix = values_suffix(&variant, tuned);
    variant.name = entrant_compose_name(&variant);
    return variant;
}

static void variant_free(entrant *variant) {
    free(variant->params_text);
    free(variant->suffix);
    free(variant->name);
}

static char *operand_for(const entrant *variant) {
    return variant->version
               ? string_copy(variant->name)
               : string_format("%s%s", variant->section ? variant->section : variant->typed.head,
                               variant->suffix);
}

static bool check(contest *games, const tuning_plan *plan, grid_set grids, tuning *found,
                  desc_error *error) {
    const roster entrants = games->entrants;
    const grid_set all_grids = games->grids;
    entrant pair[] = {entrants.items[0],
                      variant_of(entrants.items, &plan->tuned, &found->best.values)};
    games->entrants = (roster){.items = pair, .count = 2, .accepted = 2};
    games->grids = grids;
    bool ok = tournament_play(games, &(tournament){"tune", plan->mode, .shard = {1, 1}},
                              &found->run, error);
    games->entrants = entrants;
    games->grids = all_grids;
    variant_free(&pair[1]);
    if (ok) {
        found->check = head_to_head_of(&found->run);
    }
    return ok && head_to_head_find_regressions(&found->check, games->dispatcher.db, error);
}

/* The search's matches are in no run. This one is put in one, so that its grid has a name. */
static bool store_first_fault(contest *games, const tuning_plan *plan, tuning *found,
                              desc_error *error) {
    const roster entrants = games->entrants;
    const grid_set all_grids = games->grids;
    const settings under = games->config.settings;
    entrant faulty = variant_of(entrants.items, &plan->tuned, &found->faults.values);
    found->faulty_strategy = operand_for(&faulty);
    games->entrants = (roster){.items = &faulty, .count = 1, .accepted = 1};
    games->grids = found->faults.grid;
    bool ok = single_store(games, found->faults.repeat, PLAY_NEW, &(match_place){0}, error);
    games->entrants = entrants;
    games->grids = all_grids;
    games->config.settings = under;
    variant_free(&faulty);
    return ok;
}

static void name_answer(const entrant *player, const tuning_plan *plan, tuning *found) {
    entrant best = variant_of(player, &plan->tuned, &found->best.values);
    found->strategy = operand_for(&best);
    found->is_unchanged = strcmp(player->params_text, best.params_text) == 0;
    variant_free(&best);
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
    name_answer(games->entrants.items, plan, found);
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
    return found->is_unchanged ||
           (contest_load_grids(games, error) && check(games, plan, games->grids, found, error));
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
           (found->is_unchanged || check(games, plan, held_out, found, error));
}

bool tune(contest *games, const tuning_plan *plan, tuning *found, desc_error *error) {
    *found = (tuning){0};
    return (games->drawn.count > 0 ? tune_on_drawn : tune_on_given)(games, plan, found, error) &&
           (found->faults.count == 0 || store_first_fault(games, plan, found, error));
}

void tuning_free(tuning *found) {
    free(found->strategy);
    free(found->faulty_strategy);
    grid_set_free(&found->faults.grid);
    results_free(&found->run);
}
