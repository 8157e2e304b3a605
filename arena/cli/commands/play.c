#include "arena/base/console.h"

#include "arena/base/path.h"
#include "arena/cli/commands/by_hand.h"
#include "arena/cli/commands/commands.h"
#include "arena/cli/flags/contest_flags.h"
#include "arena/cli/flags/output.h"
#include "arena/cli/flags/show_flags.h"
#include "arena/contest/single.h"
#include "arena/store/stored_grids.h"
#include "arena/views/report/match_rows.h"
#include <string.h>

static const flag output_flag = {
    .name = "output",
    .letter = 'o',
    .value = "FILE",
    .help = "also save the replay: JSON, a web page for .html, or its grid for .grid",
    .writes = WRITES_REPLAY};
static const flag debug_flag = {
    .name = "debug",
    .help = "play in this process, unconfined, for gdb, valgrind and breakpoint()"};
static const flag profile_flag = {
    .name = "profile", .help = "as --debug, but optimised as usual, for perf and callgrind"};
static const flag sanitize_flag = {
    .name = "sanitize", .help = "build a source with the sanitizers, so a crash names its line"};

static build_kind choose_build(const arguments *given) {
    if (flag_given(given, &sanitize_flag)) {
        output_warn_unused(given, &profile_flag, "--sanitize makes a build of its own");
        console_note("desc: --sanitize: the match is not confined, has no memory limit and more "
                     "time, and is not stored");
        return BUILD_SANITIZED;
    }
    bool profiles = flag_given(given, &profile_flag);
    if (profiles || flag_given(given, &debug_flag)) {
        console_note("desc: --%s: the match runs in this process, with no confinement and no "
                     "limits enforced, and is not stored",
                     profiles ? "profile" : "debug");
        return profiles ? BUILD_PROFILE : BUILD_DEBUG;
    }
    return BUILD_PLAIN;
}

typedef struct presentation {
    output_format format;
    show_options show;
    output file;
} presentation;

static bool present(const arguments *given, const replay *match, const match_limits *limits,
                    const presentation *how, desc_error *error) {
    if (!output_showing(&how->file, &(showing){.match = match}, &how->show, error)) {
        return false;
    }
    bool shows = how->format == FORMAT_TABLE || how->show.cast;
    bool ok = !shows || show_or_take_over(given, (showing){.match = match}, &how->show, error);
    if (ok && how->format != FORMAT_TABLE) {
        match_print(match, how->format);
    }
    match_print_asides(match);
    if (!desc_outcome_is_fault(match->result.outcome) &&
        match->result.cpu_us >= limits_near_cpu_us(limits)) {
        console_warn("this match came within 20%% of the CPU limit, or passed it");
    }
    return ok;
}

static bool is_human(const contest *games, const char *name) {
    return strcmp(name, HUMAN) == 0 && !path_exists(name) && !config_named(&games->config, name);
}

static bool play_human(const arguments *given, const contest *games, const presentation *how,
                       replay *match, desc_error *error) {
    const flag *const unused[] = {&debug_flag, &profile_flag, &sanitize_flag,
                                  &frame_flag, &cast_flag,    &format_flag};
    for (size_t i = 0; i < COUNT_OF(unused); i++) {
        if (flag_given(given, unused[i])) {
            return desc_fail(
                error, "--%s does not go with playing by hand; -o saves the game for `desc replay`",
                unused[i]->name);
        }
    }
    const named_grid *grid = games->grids.items;
    return output_try(&how->file, error) &&
           replay_of_moves(match, HUMAN, grid->name, &grid->grid, &games->config.settings.rules, "",
                           error) &&
           play_on_by_hand(given, match, &how->file, error);
}

static bool play_strategy(const arguments *given, contest *games, const presentation *how,
                          replay *match, desc_error *error) {
    int64_t repeat;
    games->dispatcher.options.build = choose_build(given);
    return show_check_format(given, how->format, &how->file, error) &&
           flag_repeat(given, &repeat, error) &&
           contest_enter_all(games, given->operands, 1, FIND_ONE_EACH, error) &&
           single_play(games, repeat, PLAY_FRESH, match, error) &&
           present(given, match, &games->config.settings.limits, how, error);
}

static exit_status play(const arguments *given, desc_error *error) {
    contest games;
    presentation how = {0};
    replay match = {0};
    bool ok = contest_from_flags(given, &games, error) && flag_format(given, &how.format, error) &&
              output_resolve(given, &output_flag, FILE_JSON, &how.file, error) &&
              show_options_read(given, &how.show, error) &&
              grids_load_one(given->operands[1], flag_database(given), &games.grids, error);
    how.file.is_secret = ok && games.grids.items->is_secret;
    ok = ok &&
         (is_human(&games, given->operands[0]) ? play_human(given, &games, &how, &match, error)
                                               : play_strategy(given, &games, &how, &match, error));
    replay_free(&match);
    contest_free(&games);
    return status_of(ok);
}

const command play_command = {
    .name = "play",
    .operands = "STRATEGY GRID",
    .summary = "play one match and watch it",
    .description = "Plays one match, exactly as a tournament would, and animates it on a terminal. "
                   "Into a pipe it prints the last frame. What the strategy printed follows on "
                   "standard error.\n"
                   "With `human` for the strategy you play yourself: the arrows move a head, Tab "
                   "changes heads, u undoes, p gives a hint and q stops.",
    .examples = "desc play coil tight-corner\n"
                "desc play human first-steps\n"
                "desc play mine.c dead-end -o match.json\n"
                "desc play mine.c dead-end --sanitize\n"
                "gdb --args desc play mine.c dead-end --debug\n"
                "perf record desc play mine.c dead-end --profile\n",
    .min_operands = 2,
    .max_operands = 2,
    .flags = FLAGS(&output_flag, &debug_flag, &profile_flag, &sanitize_flag, &delay_flag,
                   &frame_flag, &cast_flag, &config_flag, &set_flag, &seed_flag, &repeat_flag,
                   &jobs_flag, &format_flag, &db_flag),
    .run = play,
};
