#include "arena/base/console.h"
#include "arena/cli/commands/commands.h"
#include "arena/cli/output.h"
#include "arena/contest/single.h"
#include "arena/views/report/match_rows.h"
#include "arena/views/terminal/show.h"

static const flag output_flag = {.name = "output",
                                 .letter = 'o',
                                 .value = "FILE",
                                 .help = "also save the replay: JSON, or a web page for .html"};
static const flag debug_flag = {.name = "debug",
                                .help = "play in this process, unconfined, for gdb and valgrind"};
static const flag sanitize_flag = {
    .name = "sanitize", .help = "build a .c file with the sanitizers, so a crash names its line"};

static build_kind choose_build(const arguments *given) {
    if (flag_given(given, &sanitize_flag)) {
        console_note("desc: --sanitize: the match is not confined, has no memory limit and more "
                     "time, and is not stored");
        return BUILD_SANITIZED;
    }
    if (flag_given(given, &debug_flag)) {
        console_note("desc: --debug: the match runs in this process, with no confinement and no "
                     "limits enforced, and is not stored");
        return BUILD_DEBUG;
    }
    return BUILD_PLAIN;
}

static bool present(const replay *match, const match_limits *limits, output_format format,
                    const arguments *given, desc_error *error) {
    const char *path = flag_text(given, &output_flag);
    if (path && !replay_save(path, match, error)) {
        return false;
    }
    bool shows = format == FORMAT_TABLE || flag_given(given, &cast_flag);
    bool ok = !shows || show(&(showing){.match = match}, given, error);
    if (ok && format != FORMAT_TABLE) {
        match_print(match, format);
    }
    match_print_asides(match);
    if (!desc_outcome_is_fault(match->result.outcome) &&
        match->result.cpu_us >= limits_near_cpu_us(limits)) {
        console_warn("this match came within 20%% of the CPU limit, or passed it");
    }
    return ok;
}

static exit_status play(const arguments *given, desc_error *error) {
    tournament games;
    output_format format;
    replay match = {0};
    bool ok = single_begin(&games, given, error) && flag_format(given, &format, error) &&
              show_check_flags(given, error) &&
              grid_set_load_one(given->operands[1], &games.grids, error);
    if (ok) {
        games.fresh = true;
        games.build = choose_build(given);
    }
    ok = ok && single_enter(&games, given->operands[0], error) &&
         single_play(&games, &match, error) &&
         present(&match, &games.config.settings.limits, format, given, error);
    replay_free(&match);
    tournament_free(&games);
    return status_of(ok);
}

const command play_command = {
    .name = "play",
    .operands = "STRATEGY GRID",
    .summary = "play one match and watch it",
    .description = "Plays one match, exactly as a tournament would, and animates it on a terminal. "
                   "Into a pipe it prints the last frame. What the strategy printed follows on "
                   "standard error.",
    .examples = "desc play coil spiral\n"
                "desc play mine.c dead-end -o match.json\n"
                "desc play mine.c dead-end --sanitize\n"
                "gdb --args desc play mine.c dead-end --debug\n",
    .min_operands = 2,
    .max_operands = 2,
    .flags = FLAGS(&output_flag, &debug_flag, &sanitize_flag, &delay_flag, &frame_flag, &cast_flag,
                   &config_flag, &set_flag, &seed_flag, &repeat_flag, &jobs_flag, &format_flag,
                   &db_flag),
    .run = play,
};
