#include "arena/cli/commands/commands.h"
#include "arena/cli/flags/contest_flags.h"
#include "arena/contest/tournament.h"
#include "arena/views/report/comparison.h"

static bool print_result(store *db, const results *all, output_format format, desc_error *error) {
    head_to_head pair = head_to_head_of(all);
    report_warn(all);
    if (!head_to_head_find_regressions(&pair, db, error)) {
        return false;
    }
    comparison_print(db, &pair, format);
    return true;
}

static exit_status compare(const arguments *given, desc_error *error) {
    contest games;
    output_format format;
    results all = {0};
    bool ok = contest_from_flags(given, &games, error) && flag_format(given, &format, error) &&
              contest_load_grids(&games, error) &&
              contest_enter_all(&games, given->operands, 2, FIND_ONE_EACH, error) &&
              tournament_play(&games, &(tournament){"compare", flag_mode(given), .shard = {1, 1}},
                              &all, error) &&
              print_result(games.dispatcher.db, &all, format, error);
    results_free(&all);
    contest_free(&games);
    return status_of(ok);
}

const command compare_command = {
    .name = "compare",
    .operands = "STRATEGY_A STRATEGY_B",
    .summary = "is B better than A?",
    .description =
        "Plays both on the same grids and seeds, and tests B's score less A's, grid by grid, with "
        "a paired permutation test. It ends with the grids on which B lost most, and the commands "
        "that show why.",
    .examples = "desc compare bfs mine.c\n"
                "desc compare mine@previous mine.c\n"
                "desc compare coil coil:room=50 -g my-grids/\n",
    .min_operands = 2,
    .max_operands = 2,
    .flags = FLAGS(&by_flag, &grids_flag, &gen_flag, &size_flag, &gen_count_flag, &config_flag,
                   &set_flag, &seed_flag, &repeats_flag, &jobs_flag, &format_flag, &fresh_flag,
                   &tag_flag, &db_flag),
    .run = compare,
};
