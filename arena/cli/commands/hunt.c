#include "arena/contest/hunt/hunt.h"

#include <string.h>

#include "arena/base/console.h"
#include "arena/base/interrupt.h"
#include "arena/base/value.h"
#include "arena/cli/commands/commands.h"
#include "arena/cli/flags/contest_flags.h"
#include "arena/contest/tournament.h"
#include "arena/views/report/hints.h"
#include "arena/views/report/hunt_report.h"

#define DEFAULT_RIVAL "bfs"
#define DEFAULT_TIME "5min"

static const flag output_flag = {.name = "output",
                                 .letter = 'o',
                                 .value = "FOLDER",
                                 .help = "add the grids that are found to this folder"};
static const flag rival_flag = {.name = "vs",
                                .value = "RIVAL",
                                .help =
                                    "look for losses against this (default: " DEFAULT_RIVAL ")"};
static const flag matches_flag = {
    .name = "matches", .value = "N", .help = "search for at most N matches (default: 5000)"};
static const flag time_flag = {.name = "time",
                               .value = "T",
                               .help = "search for at most this long (default: " DEFAULT_TIME
                                       ", unless --matches is given)"};

static bool read_plan(const arguments *given, hunt_plan *plan, desc_error *error) {
    const char *time = flag_text(given, &time_flag);
    *plan = (hunt_plan){time ? MAX_MATCHES : DEFAULT_HUNT_MATCHES,
                        .folder = flag_text(given, &output_flag)};
    time = time || flag_given(given, &matches_flag) ? time : DEFAULT_TIME;
    if (!plan->folder || !*plan->folder || strcmp(plan->folder, "-") == 0) {
        return desc_fail(error, "name a folder for the grids that are found, as in -o found");
    }
    return flag_integer(given, &matches_flag, 1, MAX_MATCHES, &plan->matches, error) &&
           (!time || parse_duration(time, &plan->max_us, error) || flag_fail(&time_flag, error));
}

static char *match_flags(const arguments *given) {
    char *words = string_copy("");
    for (const given_flag *each = given->flags; each < given->flags + given->flag_count; each++) {
        const flag *which = each->which;
        if (which == &config_flag || which == &set_flag || which == &seed_flag ||
            which == &db_flag) {
            string_append(&words, " --%s", which->name);
            hint_add(&words, each->value);
        }
    }
    return words;
}

static void mention_limits(const arguments *given, const hunt_result *result) {
    if (interrupted()) {
        console_note("Interrupted. What was found by then is saved.");
    } else if (result->ran_out_of_time && !flag_given(given, &time_flag)) {
        console_note("desc: stopped after " DEFAULT_TIME "; --time or --matches allows more");
    }
    if (result->found.is_full) {
        console_note("desc: there are more faults than these; mend some, and hunt again");
    }
}

static exit_status run_hunt(const arguments *given, desc_error *error) {
    contest games;
    output_format format;
    hunt_plan plan;
    hunt_result result = {0};
    const char *rival =
        flag_given(given, &rival_flag) ? flag_text(given, &rival_flag) : DEFAULT_RIVAL;
    bool ok = contest_from_flags(given, &games, error) && flag_format(given, &format, error) &&
              read_plan(given, &plan, error) &&
              contest_enter_all(&games, (char *[]){given->operands[0], (char *)rival}, 2, FIND_PAIR,
                                error);
    interrupt_defer();
    ok = ok && hunt(&games, &plan, &result, error);
    if (ok) {
        char *flags = match_flags(given);
        hunt_print(&games, &plan, &result, &(hunt_words){given->operands[0], rival, flags}, format);
        fflush(stdout);
        mention_limits(given, &result);
        free(flags);
    }
    interrupt_resume();
    bool has_fault = ok && result.found.count > 0 && result.found.items->kind == FINDING_FAULT;
    catalogue_free(&result.found);
    contest_free(&games);
    return has_fault ? STATUS_NO : status_of(ok);
}

const command hunt_command = {
    .name = "hunt",
    .operands = "STRATEGY",
    .summary = "find the small grids that break a strategy",
    .description =
        "Searches drawn and mutated grids for faults, and for the largest loss in share against a "
        "rival. Each finding is shrunk to a small grid that still shows it, and saved in the "
        "folder, which is then a regression suite for -g. Nothing in the folder is replaced, and "
        "no match is stored.\n"
        "Losses are looked for on grids of up to 32x32, and faults on far larger ones too. A "
        "shrunk grid is small, but not proved to be the smallest. Secret grids in the folder are "
        "passed over.\n"
        "A fault gives exit status 1. A seed gives the same answer at any -j, unless time runs "
        "out. Shrinking comes on top of --matches, and may take as long again as --time. Ctrl-C "
        "ends the hunt early, and saves what it has found.",
    .examples = "desc hunt mine.c -o found\n"
                "desc hunt bfs --vs coil -o found\n"
                "desc hunt mine.py -c class --matches 20000 -o found\n",
    .min_operands = 1,
    .max_operands = 1,
    .flags = FLAGS(&output_flag, &rival_flag, &matches_flag, &time_flag, &config_flag, &set_flag,
                   &seed_flag, &jobs_flag, &format_flag, &db_flag),
    .run = run_hunt,
};
