#include "arena/contest/check/trials.h"

#include <string.h>
#include <unistd.h>

#include "core/formats/grid_file.h"

static const struct {
    const char *check, *name, *cells;
} awkward_grids[] = {
    {"1x2 grid", "1x2", ".."},
    {"one row", "one-row", "....*..**...*......*"},
    {"two columns", "two-columns", "..\n..\n*.\n.#\n..\n.*\n#.\n*."},
    {"no spam", "no-spam", ".....\n..#..\n....."},
    {"all spam", "all-spam", "..****\n******\n******\n******\n******"},
    {"walled in", "walled-in", "..#.*\n###..\n*...*"},
    {"walled-off spam", "walled-off", "....#.*\n.*..#..\n....###\n..*...."},
};

static const struct {
    const char *check;
    const char *assignments[4];
} other_rules[] = {
    {"costly steps", {"rules.step=-25", "rules.switch=-7"}},
    {"free steps", {"rules.step=0", "rules.leftover=0"}},
    {"worthless spam", {"rules.spam=0", "rules.leftover=0"}},
    {"huge points", {"rules.spam=1000000", "rules.leftover=-1000000", "rules.step=-50000"}},
    {"tail following", {"rules.follow_tail=yes"}},
    {"step limit", {"rules.max_steps=7"}},
};

static const char rules_grid[] = "....*..#..*.\n.*..#..#....\n....#..**.#.\n##.##..**.#*\n"
                                 "*..*......#.\n.#####.##...\n.**....#*..*\n.**.#....#..";

static bool add_grid(contest *games, const char *name, const char *cells, desc_error *error) {
    desc_grid grid;
    if (!desc_grid_parse(&(desc_text){name, (char *)cells, strlen(cells)}, DESC_GRID_FOR_GAME,
                         &grid, error)) {
        return false;
    }
    grid_set_add(&games->grids, name, grid);
    return true;
}

static bool add_trial(trial_list *trials, const char *check, size_t grid,
                      const char *const *assignments, desc_error *error) {
    config own = {.settings = trials->games->config.settings};
    bool ok = true;
    for (const char *const *each = assignments; ok && *each; each++) {
        ok = config_assign(&own, *each, error);
    }
    *APPEND(trials->items, trials->count) =
        (trial){.check = check, .grid = grid, .assignments = assignments, .settings = own.settings};
    return ok;
}

static bool list_trials(trial_list *trials, desc_error *error) {
    static const char *const none[] = {NULL};
    contest *games = trials->games;
    size_t suite = games->grids.count;
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(awkward_grids); i++) {
        ok = add_grid(games, awkward_grids[i].name, awkward_grids[i].cells, error) &&
             add_trial(trials, awkward_grids[i].check, games->grids.count - 1, none, error);
    }
    ok = ok && add_grid(games, "other-rules", rules_grid, error);
    for (size_t i = 0; ok && i < COUNT_OF(other_rules); i++) {
        ok = add_trial(trials, other_rules[i].check, games->grids.count - 1,
                       other_rules[i].assignments, error);
    }
    for (size_t i = 0; ok && i < suite; i++) {
        ok = add_trial(trials, "grid suite", i, none, error);
    }
    return ok;
}

/* A match that has had a fault is not played again: a timeout would only take as long once more. */
static bool play_pass(trial_list *trials, bool is_second, desc_error *error) {
    contest *games = trials->games;
    order *orders = allocate(trials->count, sizeof *orders);
    match_result *results = allocate(trials->count, sizeof *results);
    trial *end = trials->items + trials->count;
    size_t count = 0;
    for (const trial *each = trials->items; each < end; each++) {
        if (!desc_outcome_is_fault(each->first.outcome)) {
            orders[count++] =
                (order){games->entrants.items, .grid = &games->grids.items[each->grid],
                        .rules = &each->settings.rules};
        }
    }
    bool ok = dispatcher_play(&games->dispatcher,
                              &(batch){PLAY_UNSTORED, count, orders, .results = results}, error);
    const match_result *next = results;
    for (trial *each = trials->items; each < end; each++) {
        if (!desc_outcome_is_fault(each->first.outcome)) {
            *(is_second ? &each->second : &each->first) = *next++;
        }
    }
    free(results);
    free(orders);
    return ok;
}

bool trials_play(contest *games, trial_list *trials, desc_error *error) {
    *trials = (trial_list){.games = games};
    if (!list_trials(trials, error) || !play_pass(trials, false, error)) {
        return false;
    }
    /* srand(time(NULL)) shows only once the second has changed. */
    for (time_t ended = time(NULL); time(NULL) == ended;) {
        usleep(10000);
    }
    return play_pass(trials, true, error);
}

void trials_free(trial_list *trials) {
    for (size_t i = 0; i < trials->count; i++) {
        result_free(&trials->items[i].first);
        result_free(&trials->items[i].second);
    }
    free(trials->items);
}
