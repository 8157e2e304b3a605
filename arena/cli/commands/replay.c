#include <inttypes.h>

#include "arena/base/console.h"
#include "arena/base/path.h"
#include "arena/cli/commands/by_hand.h"
#include "arena/cli/commands/commands.h"
#include "arena/cli/flags/contest_flags.h"
#include "arena/cli/flags/output.h"
#include "arena/cli/flags/show_flags.h"
#include "arena/contest/lookup.h"
#include "arena/contest/stats/standings.h"
#include "arena/inputs/replays/replay_file.h"
#include "arena/store/run_names.h"
#include "arena/views/report/match_rows.h"

static const flag output_flag = {.name = "output",
                                 .letter = 'o',
                                 .value = "FILE",
                                 .help = "save it rather than show it: JSON, or a page for .html",
                                 .writes = WRITES_REPLAY};
static const flag rival_flag = {
    .name = "vs", .value = "STRATEGY", .help = "show this strategy's match beside it"};
static const flag run_flag = {
    .name = "run", .value = "RUN", .help = "take it from this run: a number or a tag"};

typedef struct viewing {
    contest games;
    int64_t repeat;
    show_options show;
    output file;
    match_place place; /* its run is 0 for a file */
    results all;
    standing *standings; /* of that run, once they are needed */
    replay match, rival;
} viewing;

static bool load_standings(viewing *view, desc_error *error) {
    if (!view->standings &&
        results_load(view->games.dispatcher.db, view->place.run, &view->all, error)) {
        view->standings = standings_of(&view->all);
    }
    return view->standings != NULL;
}

/* Without a name it is the latest. */
static bool find_run(viewing *view, const char *name, bool may_play, desc_error *error) {
    dispatcher *matches = &view->games.dispatcher;
    if (!may_play || !path_exists(matches->options.db_path)) {
        matches->options.access = STORE_READ;
    }
    return dispatcher_open_store(matches, error) &&
           run_resolve(matches->db, name, &view->place.run, error);
}

static bool find_winner(viewing *view, desc_error *error) {
    if (!load_standings(view, error)) {
        return false;
    }
    bool found = standings_showpiece(&view->all, view->standings, &view->place);
    view->place.repeat = view->repeat;
    return found || desc_fail(error, "that run has no matches to show");
}

static bool read_file(const char *path, replay *match, desc_error *error) {
    if (!path_exists(path)) {
        return desc_fail_at(error, path, 0, 0,
                            "no such file; name a replay file, or a strategy and a grid");
    }
    return replay_read(path, match, error) == REPLAY_VALID;
}

static void mention_unusual_rules(const desc_rule_set *rules, int64_t run) {
    settings usual = settings_default();
    json_t *defaults = settings_section_to_json(&usual, "rules");
    json_t *these = settings_section_to_json(&(settings){.rules = *rules}, "rules");
    if (!json_equal(defaults, these)) {
        console_note(
            "desc: this match is from run %" PRId64 ", which did not have the default rules", run);
    }
    json_decref(these);
    json_decref(defaults);
}

static bool find_match(viewing *view, const arguments *given, desc_error *error) {
    bool own_settings = flag_given(given, &config_flag) || flag_given(given, &set_flag) ||
                        flag_given(given, &seed_flag);
    if (given->operand_count == 1) {
        if (flag_given(given, &run_flag) || flag_given(given, &repeat_flag) ||
            (own_settings && !flag_given(given, &rival_flag))) {
            return desc_fail(error, "a replay file is one match with its own rules; leave out -c, "
                                    "--set, --seed, --run and --repeat");
        }
        return read_file(given->operands[0], &view->match, error);
    }
    if (own_settings && (flag_given(given, &run_flag) || given->operand_count == 0)) {
        return desc_fail(error,
                         "a stored run has its own settings; leave out -c, --set and --seed");
    }
    const char *run = flag_text(given, &run_flag);
    bool may_play = given->operand_count > 0 || flag_given(given, &rival_flag);
    if ((run || given->operand_count == 0) && !find_run(view, run, may_play, error)) {
        return false;
    }
    bool found = given->operand_count == 0
                     ? find_winner(view, error)
                     : lookup_match(&view->games,
                                    &(wanted_match){given->operands[0], given->operands[1],
                                                    view->repeat, view->place.run, own_settings},
                                    &view->place, error);
    if (!found || !results_replay(view->games.dispatcher.db, &view->place, &view->match, error)) {
        return false;
    }
    if (!own_settings && !flag_given(given, &run_flag)) {
        mention_unusual_rules(&view->match.rules, view->place.run);
    }
    return true;
}

static bool load_neighbour(void *context, size_t strategy, size_t grid, replay *match,
                           desc_error *error) {
    const viewing *view = context;
    match_place place = {view->place.run, view->standings[strategy].entrant, grid,
                         view->place.repeat};
    return results_replay(view->games.dispatcher.db, &place, match, error);
}

static bool show_with_neighbours(viewing *view, showing what, const arguments *given,
                                 desc_error *error) {
    playlist others = {.grid = view->place.grid, .load = load_neighbour, .context = view};
    if (view->place.run && !what.rival && console_is_terminal(stdout)) {
        if (!load_standings(view, error)) {
            return false;
        }
        others.strategy_count = view->all.entrant_count;
        others.grid_count = view->all.grid_count;
        for (size_t i = 0; i < others.strategy_count; i++) {
            others.strategy =
                view->standings[i].entrant == view->place.entrant ? i : others.strategy;
        }
        what.others = others.strategy_count * others.grid_count > 1 ? &others : NULL;
    }
    return show_or_take_over(given, what, &view->show, error);
}

static bool present(viewing *view, output_format format, const arguments *given,
                    desc_error *error) {
    const char *path = view->file.path;
    bool shows = flag_given(given, &cast_flag) || flag_given(given, &frame_flag) ||
                 (!path && format == FORMAT_TABLE);
    showing what = {.match = &view->match, .rival = view->rival.strategy ? &view->rival : NULL};
    if (!output_showing(&view->file, &what, &view->show, error) ||
        (shows && !show_with_neighbours(view, what, given, error))) {
        return false;
    }
    if (format != FORMAT_TABLE) {
        match_print(&view->match, format);
    }
    if (path) {
        console_note("Wrote %s.", path);
    } else {
        match_print_asides(&view->match);
    }
    return true;
}

static exit_status show_replay(const arguments *given, desc_error *error) {
    viewing view = {.file = output_resolve(given, &output_flag, FILE_JSON, false)};
    output_format format;
    const char *rival = flag_text(given, &rival_flag);
    bool ok =
        contest_from_flags(given, &view.games, error) && flag_format(given, &format, error) &&
        flag_repeat(given, &view.repeat, error) && show_options_read(given, &view.show, error) &&
        (!rival || (format == FORMAT_TABLE && (!view.file.path || view.file.kind == FILE_PAGE)) ||
         desc_fail(error, "--format and a replay file take one match, so they do not go with --vs; "
                          "-o FILE.html takes two")) &&
        find_match(&view, given, error) &&
        (!rival || lookup_rival(&view.games, rival, &view.match, view.place.run,
                                flag_given(given, &run_flag), &view.rival, error)) &&
        present(&view, format, given, error);
    replay_free(&view.match);
    replay_free(&view.rival);
    free(view.standings);
    results_free(&view.all);
    contest_free(&view.games);
    return status_of(ok);
}

const command replay_command = {
    .name = "replay",
    .operands = "[FILE | STRATEGY GRID]",
    .summary = "watch a saved or stored match",
    .description =
        "Shows a replay file, or the latest stored match of a strategy on a grid; one that is not "
        "stored is played first. With no arguments it opens the last tournament's winner. On a "
        "terminal, ? lists the keys; into a pipe it prints the last frame.",
    .examples = "desc replay\n"
                "desc replay bfs shortcuts --vs sighting\n"
                "desc replay match.json --frame 20\n"
                "desc replay coil tight-corner -o match.html\n",
    .max_operands = 2,
    .flags = FLAGS(&rival_flag, &delay_flag, &frame_flag, &cast_flag, &output_flag, &run_flag,
                   &repeat_flag, &config_flag, &set_flag, &seed_flag, &jobs_flag, &format_flag,
                   &db_flag),
    .run = show_replay,
};
