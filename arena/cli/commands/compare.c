#include <inttypes.h>

#include "arena/base/console.h"
#include "arena/cli/commands/commands.h"
#include "arena/cli/flags/contest_flags.h"
#include "arena/cli/flags/match_flags.h"
#include "arena/contest/until_clear.h"
#include "arena/store/recall.h"
#include "arena/store/run_names.h"
#include "arena/views/report/comparison.h"

static const flag max_grids_flag = {
    .name = "max-grids",
    .value = "N",
    .help = "where --until-clear gives up (default: 1000, or 10 for a build against itself)"};

/* Under --fresh a strategy that is given twice plays twice, which shows how its results vary. */
static bool enter_both(const arguments *given, contest *games, desc_error *error) {
    roster_scope scope = flag_mode(given) == PLAY_FRESH ? FIND_PAIR : FIND_ONE_EACH;
    return contest_enter_all(games, given->operands, 2, scope, error);
}

static bool play_fixed(const arguments *given, contest *games, const tournament *wanted,
                       results *all, desc_error *error) {
    if (flag_given(given, &max_grids_flag)) {
        return desc_fail(
            error, "--max-grids is the cap of --until-clear; add that, or use --gen with --count");
    }
    return contest_load_grids(games, error) && enter_both(given, games, error) &&
           tournament_play(games, wanted, all, error);
}

static bool play_until_clear(const arguments *given, contest *games, tournament *wanted,
                             results *all, size_t *grid_supply, desc_error *error) {
    bool has_files = games->drawn.count == 0 && games->config.grids.count > 0;
    int64_t cap = 0;
    if (flag_given(given, &gen_count_flag)) {
        return desc_fail(
            error,
            "--until-clear chooses how many grids to play; cap it with --max-grids, not --count");
    }
    if (games->config.grids.count > 0 && games->drawn.count > 0 && !flag_given(given, &gen_flag)) {
        return desc_fail(error, "--size is for drawn grids, and the configuration names its own; "
                                "add --gen FAMILY to draw others");
    }
    if (!flag_integer(given, &max_grids_flag, 1, MAX_GRIDS, &cap, error) ||
        (has_files && !contest_load_grids(games, error)) || !enter_both(given, games, error)) {
        return false;
    }
    if (!has_files && !flag_given(given, &gen_flag) && !games->config.drawn.families) {
        console_note("The bundled grids are too few, so these are drawn as by --gen mixed.");
    }
    *grid_supply = has_files ? games->grids.count : MAX_GRIDS;
    wanted->max_grids = (size_t)cap;
    return until_clear_play(games, *wanted, comparison_print_interim, all, error);
}

static bool print_result(store *db, head_to_head pair, const report_style *style,
                         const follow_up *next, desc_error *error) {
    const results *all = pair.all;
    report_warn(all);
    bool ok = head_to_head_find_regressions(&pair, db, error) &&
              grouping_of(db, all, style->group_by, &pair.groups, error);
    if (ok) {
        comparison_print(db, &pair, next, style->format);
    }
    grouping_free(&pair.groups);
    return ok;
}

/* ---- Two entrants of a stored run ---- */

static bool check_nothing_to_play(const arguments *given, desc_error *error) {
    for (const given_flag *each = given->flags; each < given->flags + given->flag_count; each++) {
        const flag *which = each->which;
        if (which != &match_run_flag && which != &group_by_flag && which != &format_flag &&
            which != &db_flag) {
            return desc_fail(error, "--run plays nothing, so leave out --%s", which->name);
        }
    }
    return true;
}

static bool find_ranked(store *db, const results *all, const char *name, size_t *who,
                        desc_error *error) {
    int64_t position;
    if (!recall_entrant(db, all->run, name, NULL, OR_ONLY_VARIANT, &position, error)) {
        return false;
    }
    *who = (size_t)position;
    return (position >= 0 && *who < all->entrant_count) ||
           desc_fail(error,
                     "'%s' is not ranked in run %" PRId64 "; `desc report %" PRId64
                     "` lists those that are",
                     name, all->run, all->run);
}

static bool compare_stored(const arguments *given, desc_error *error) {
    report_style style;
    results all = {0};
    int64_t run = 0;
    size_t a = 0, b = 0;
    store *db = check_nothing_to_play(given, error) && report_style_from_flags(given, &style, error)
                    ? store_open(flag_database(given), STORE_READ, error)
                    : NULL;
    bool ok = db && run_resolve(db, flag_text(given, &match_run_flag), &run, error) &&
              results_load(db, run, &all, error) &&
              find_ranked(db, &all, given->operands[0], &a, error) &&
              find_ranked(db, &all, given->operands[1], &b, error) &&
              print_result(db, head_to_head_between(&all, a, b), &style, NULL, error);
    results_free(&all);
    store_close(db);
    return ok;
}

static exit_status compare(const arguments *given, desc_error *error) {
    if (flag_given(given, &match_run_flag)) {
        return status_of(compare_stored(given, error));
    }
    contest games;
    report_style style;
    results all = {0};
    tournament wanted = {"compare", flag_mode(given), .shard = {1, 1}};
    bool ok =
        contest_from_flags(given, &games, error) && report_style_from_flags(given, &style, error);
    follow_up next = follow_up_from_flags(given, &games, given->operands[0], given->operands[1]);
    ok = ok &&
         (flag_given(given, &until_clear_flag)
              ? play_until_clear(given, &games, &wanted, &all, &next.grid_supply, error)
              : play_fixed(given, &games, &wanted, &all, error)) &&
         print_result(games.dispatcher.db, head_to_head_of(&all), &style, &next, error);
    follow_up_free(&next);
    results_free(&all);
    contest_free(&games);
    return status_of(ok);
}

const command compare_command = {
    .name = "compare",
    .operands = "STRATEGY_A STRATEGY_B",
    .summary = "is B better than A?",
    .description =
        "Plays both on the same grids and seeds, and tests B's result less A's, grid by grid, in "
        "points and in share. It ends with the grids on which B lost most, and the commands that "
        "show why.\n"
        "There are two answers. Whether B leads on typical grids shows after a few. Whether it is "
        "better on average, rare failures included, takes a hundred or more; --until-clear plays "
        "until that is proved, which is soonest with --by share.\n"
        "With --run it plays nothing, and compares two entrants of that stored run.",
    .examples = "desc compare bfs mine.c\n"
                "desc compare mine@previous mine.c --by share --until-clear\n"
                "desc compare coil coil:room=50 --gen mixed --count 200 --group-by family\n",
    .min_operands = 2,
    .max_operands = 2,
    .flags =
        FLAGS(&by_flag, &until_clear_flag, &max_grids_flag, &grids_flag, &gen_flag, &size_flag,
              &gen_count_flag, &group_by_flag, &config_flag, &set_flag, &seed_flag, &repeats_flag,
              &jobs_flag, &format_flag, &fresh_flag, &tag_flag, &match_run_flag, &db_flag),
    .run = compare,
};
