#include "arena/contest/tune/tune.h"

#include "arena/base/console.h"
#include "arena/base/value.h"
#include "arena/cli/commands/commands.h"
#include "arena/cli/flags/contest_flags.h"
#include "arena/contest/tournament.h"
#include "arena/views/report/notice.h"
#include "arena/views/report/tuning.h"

static const flag matches_flag = {
    .name = "matches", .value = "N", .help = "search for at most N matches (default: 3000)"};
static const flag time_flag = {
    .name = "time", .value = "T", .help = "search for at most this long, as in 30s or 5min"};

static bool read_budget(const arguments *given, tuning_plan *plan, desc_error *error) {
    const char *time = flag_text(given, &time_flag);
    plan->max_matches = time ? MAX_MATCHES : DEFAULT_TUNING_MATCHES;
    return flag_integer(given, &matches_flag, 1, MAX_MATCHES, &plan->max_matches, error) &&
           (!time || parse_duration(time, &plan->max_us, error) || flag_fail(&time_flag, error));
}

static exit_status run_tune(const arguments *given, desc_error *error) {
    contest games;
    output_format format;
    tuning_plan plan = {.mode = flag_mode(given)};
    tuning found = {0};
    bool ok = contest_from_flags(given, &games, error) && flag_format(given, &format, error) &&
              read_budget(given, &plan, error) &&
              contest_enter_all(&games, given->operands, 1, FIND_ONE_EACH, error) &&
              ranges_parse(games.entrants.items, given->operands + 1, given->operand_count - 1,
                           &plan.tuned, error) &&
              tune(&games, &plan, &found, error);
    if (ok) {
        report_warn(&found.run);
        follow_up next = follow_up_from_flags(given, &games, given->operands[0], found.strategy);
        if (found.is_unchanged && games.tag) {
            console_warn("--tag labels the check, and the starting values need none");
        }
        tuning_print(&games, &plan, &found, &next, format);
        follow_up_free(&next);
        notice_print(stdout, format, &found.run, true);
    }
    tuning_free(&found);
    contest_free(&games);
    return status_of(ok);
}

const command tune_command = {
    .name = "tune",
    .operands = "STRATEGY [PARAM[=LOW..HIGH]...]",
    .summary = "find good values for a strategy's parameters",
    .description =
        "Searches the parameters that the strategy declares, or those that are named, from its "
        "present values. Candidates meet the same grids and seeds, and poor ones are dropped "
        "early. It ends by comparing the answer with the starting values, on grids that it did not "
        "tune on.\n"
        "With --gen it draws new grids all the way, which is the best guard against overfitting. "
        "After Ctrl-C the same command goes on from where it was.",
    .examples = "desc tune mine.c --gen mixed --size 20x20 --by share\n"
                "desc tune raster gap=0..20 --gen dense --matches 1000\n"
                "desc tune mine.c:depth=3 width -g my-grids/ --time 5min\n",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .flags = FLAGS(&matches_flag, &time_flag, &by_flag, &grids_flag, &gen_flag, &size_flag,
                   &config_flag, &set_flag, &seed_flag, &repeats_flag, &jobs_flag, &format_flag,
                   &fresh_flag, &tag_flag, &db_flag),
    .run = run_tune,
};
