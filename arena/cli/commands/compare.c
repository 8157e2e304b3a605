#include "arena/base/console.h"
#include "arena/cli/commands/commands.h"
#include "arena/cli/flags/contest_flags.h"
#include "arena/contest/until_clear.h"
#include "arena/views/report/comparison.h"

static const flag max_grids_flag = {
    .name = "max-grids", .value = "N", .help = "where --until-clear gives up (default: 1000)"};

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
                             results *all, desc_error *error) {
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
    if (!has_files && !flag_given(given, &gen_flag)) {
        console_note("The bundled grids are too few, so these are drawn as by --gen mixed.");
    }
    wanted->max_grids = (size_t)cap;
    return until_clear_play(games, *wanted, comparison_print_interim, all, error);
}

static bool print_result(store *db, const results *all, const report_style *style,
                         desc_error *error) {
    head_to_head pair = head_to_head_of(all);
    report_warn(all);
    bool ok = head_to_head_find_regressions(&pair, db, error) &&
              grouping_of(db, all, style->group_by, &pair.groups, error);
    if (ok) {
        comparison_print(db, &pair, style->format);
    }
    grouping_free(&pair.groups);
    return ok;
}

static exit_status compare(const arguments *given, desc_error *error) {
    contest games;
    report_style style;
    results all = {0};
    tournament wanted = {"compare", flag_mode(given), .shard = {1, 1}};
    bool ok = contest_from_flags(given, &games, error) &&
              report_style_from_flags(given, &style, error) &&
              (flag_given(given, &until_clear_flag)
                   ? play_until_clear(given, &games, &wanted, &all, error)
                   : play_fixed(given, &games, &wanted, &all, error)) &&
              print_result(games.dispatcher.db, &all, &style, error);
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
        "Adding grids by hand until the verdict is clear calls equal strategies different far too "
        "often; --until-clear uses a test that allows for it.",
    .examples = "desc compare bfs mine.c\n"
                "desc compare mine@previous mine.c --by share --until-clear\n"
                "desc compare coil coil:room=50 --gen mixed --count 200 --group-by family\n",
    .min_operands = 2,
    .max_operands = 2,
    .flags = FLAGS(&by_flag, &until_clear_flag, &max_grids_flag, &grids_flag, &gen_flag, &size_flag,
                   &gen_count_flag, &group_by_flag, &config_flag, &set_flag, &seed_flag,
                   &repeats_flag, &jobs_flag, &format_flag, &fresh_flag, &tag_flag, &db_flag),
    .run = compare,
};
