#include "arena/contest/analyse.h"

#include "arena/base/console.h"
#include "arena/base/interrupt.h"
#include "arena/base/value.h"
#include "arena/cli/commands/by_hand.h"
#include "arena/cli/commands/commands.h"
#include "arena/cli/flags/match_flags.h"
#include "arena/cli/flags/output.h"
#include "arena/cli/flags/show_flags.h"
#include "arena/views/report/mistakes.h"

static const flag time_flag = {
    .name = "time", .value = "TIME", .help = "search for this long, unless all is proved sooner"};
static const flag all_flag = {.name = "all", .help = "list every mistake, not only the largest"};
static const flag watch_flag = {.name = "watch", .help = "show the match with its analysis"};
static const flag output_flag = {.name = "output",
                                 .letter = 'o',
                                 .value = "FILE",
                                 .help = "save the replay with its analysis: JSON, or .html",
                                 .writes = WRITES_REPLAY};

typedef struct request {
    contest games;
    output_format format;
    int64_t time_us; /* or 0 */
    show_options show;
    bool shows;
    output file;
} request;

static bool read_request(const arguments *given, request *asked, desc_error *error) {
    const char *time = flag_text(given, &time_flag);
    asked->shows = flag_given(given, &watch_flag) || flag_given(given, &frame_flag);
    return contest_from_flags(given, &asked->games, error) &&
           flag_format(given, &asked->format, error) &&
           output_resolve(given, &output_flag, FILE_JSON, &asked->file, error) &&
           show_options_read(given, &asked->show, error) &&
           (!asked->shows || (asked->format == FORMAT_TABLE && !output_is_stdout(&asked->file)) ||
            desc_fail(error, "--watch and --frame draw the match, so they do not go with --format "
                             "or -o -")) &&
           (!time || parse_duration(time, &asked->time_us, error) || flag_fail(&time_flag, error));
}

static bool present(const arguments *given, const request *asked, const replay *match,
                    desc_error *error) {
    showing what = {.match = match};
    if (!output_showing(&asked->file, &what, &asked->show, error) ||
        (asked->shows && !interrupted() && !show_or_take_over(given, what, &asked->show, error))) {
        return false;
    }
    if (output_is_stdout(&asked->file)) {
        return true;
    }
    mistakes_print(match, asked->format, flag_given(given, &all_flag));
    if (asked->file.path) {
        console_note("Wrote %s.", asked->file.path);
    } else if (asked->format == FORMAT_TABLE && !asked->shows && match->analysis->count > 0) {
        console_note("To see the mistakes and the better games, add --watch or -o FILE.html.");
    }
    return true;
}

static exit_status analyse(const arguments *given, desc_error *error) {
    request asked = {0};
    match_place place = {0};
    replay match = {0};
    bool ok = read_request(given, &asked, error) &&
              match_from_flags(given, &asked.games, false, &place, &match, error) &&
              show_check_match_frame(&(showing){.match = &match}, asked.show.frame, error) &&
              output_try(&asked.file, error);
    if (ok) {
        interrupt_defer();
        ok = analyse_match(&match, asked.games.dispatcher.options.jobs, asked.time_us, error) &&
             present(given, &asked, &match, error);
        interrupt_resume();
    }
    replay_free(&match);
    contest_free(&asked.games);
    return status_of(ok);
}

const command analyse_command = {
    .name = "analyse",
    .operands = "FILE | STRATEGY GRID",
    .summary = "find the moves that lost the points",
    .description =
        "Searches for the best finish from the positions of a match, and lists the moves after "
        "which less could be had, each with a better game. It takes a replay file, or the latest "
        "stored match of a strategy on a grid; one that is not stored is played first.\n"
        "Without --time it takes the CPU of about five planner matches, and gives the same "
        "answer at any -j. Ctrl-C ends the search early, and gives what it has found.",
    .examples = "desc analyse mine.c rubble\n"
                "desc analyse bfs tight-corner --watch\n"
                "desc analyse match.json --time 30s -o match.html\n",
    .min_operands = 1,
    .max_operands = 2,
    .flags = FLAGS(&time_flag, &all_flag, &watch_flag, &output_flag, &delay_flag, &frame_flag,
                   &match_run_flag, &repeat_flag, &config_flag, &set_flag, &seed_flag, &jobs_flag,
                   &format_flag, &db_flag),
    .run = analyse,
};
