#include "arena/base/console.h"
#include "arena/cli/commands/by_hand.h"
#include "arena/cli/commands/commands.h"
#include "arena/cli/flags/match_flags.h"
#include "arena/cli/flags/output.h"
#include "arena/cli/flags/show_flags.h"
#include "arena/contest/lookup.h"
#include "arena/contest/stats/standings.h"
#include "arena/views/report/match_rows.h"

static const flag output_flag = {
    .name = "output",
    .letter = 'o',
    .value = "FILE",
    .help = "save it rather than show it: JSON, a page for .html, or its grid for .grid",
    .writes = WRITES_REPLAY};
static const flag rival_flag = {
    .name = "vs",
    .value = "STRATEGY",
    .help = "show this strategy's match beside it, on the same grid with the same rules"};

typedef struct viewing {
    contest games;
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
    bool shows = flag_given(given, &cast_flag) ||
                 (format == FORMAT_TABLE && (!path || flag_given(given, &frame_flag)));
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
    viewing view = {0};
    output_format format;
    const char *rival = flag_text(given, &rival_flag);
    bool ok =
        contest_from_flags(given, &view.games, error) && flag_format(given, &format, error) &&
        output_resolve(given, &output_flag, FILE_JSON, &view.file, error) &&
        show_options_read(given, &view.show, error) &&
        show_check_format(given, format, &view.file, error) &&
        (!rival || (format == FORMAT_TABLE && (!view.file.path || view.file.kind == FILE_PAGE)) ||
         desc_fail(error, "--format and a replay file take one match, so they do not go with --vs; "
                          "-o FILE.html takes two")) &&
        match_from_flags(given, &view.games, rival, &view.place, &view.match, error) &&
        (!rival || lookup_rival(&view.games, rival, &view.match, view.place.run,
                                flag_given(given, &match_run_flag), &view.rival, error)) &&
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
    .flags = FLAGS(&rival_flag, &delay_flag, &frame_flag, &cast_flag, &output_flag, &match_run_flag,
                   &repeat_flag, &config_flag, &set_flag, &seed_flag, &jobs_flag, &format_flag,
                   &db_flag),
    .run = show_replay,
};
