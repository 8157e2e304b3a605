#include "arena/base/console.h"
#include "arena/base/interrupt.h"
#include "arena/cli/commands/commands.h"
#include "arena/cli/flags/common_flags.h"
#include "arena/cli/flags/contest_flags.h"
#include "arena/cli/flags/search_input.h"
#include "arena/cli/flags/show_flags.h"
#include "arena/views/lab/search_report.h"
#include "arena/views/lab/search_show.h"

enum { MAX_PICTURE_SIDE = 40 };

static const flag algo_flag = {
    .name = "algo",
    .value = "NAME",
    .help = "the search (default: bfs), or several with commas between, to run side by side",
    .choices = algorithm_names};
static const flag turn_cost_flag = {
    .name = "turn-cost",
    .value = "COST",
    .help = "what a quarter turn costs the turns search, in steps (default: 1); "
            "without --algo, it picks that search"};
static const flag brief_flag = {.name = "brief",
                                .help = "print no picture, path or steps walked, which is faster"};

typedef struct search_options {
    lineup runners;
    double turn_cost;
    search_report report;
    show_options show;
} search_options;

static bool read_lineup(const arguments *given, lineup *runners, desc_error *error) {
    for (size_t i = 0; i < given->flag_count; i++) {
        if (given->flags[i].which == &algo_flag &&
            !lineup_add(runners, given->flags[i].value, error)) {
            return flag_fail(&algo_flag, error);
        }
    }
    bool has_turn_cost = flag_given(given, &turn_cost_flag);
    if (runners->count == 0) {
        return lineup_add(runners, has_turn_cost ? "turns" : "bfs", error);
    }
    if (has_turn_cost && !lineup_has(runners, DESC_SEARCH_TURNS)) {
        console_warn("--turn-cost changes only --algo turns");
    }
    return true;
}

static bool read_options(const arguments *given, search_options *options, desc_error *error) {
    *options = (search_options){
        .turn_cost = 1,
        .report = {stdout, .brief = flag_given(given, &brief_flag), .runners = &options->runners}};
    if (!read_lineup(given, &options->runners, error) ||
        !flag_real(given, &turn_cost_flag, 0, DESC_SEARCH_MAX_TURN_COST, &options->turn_cost,
                   error) ||
        !flag_format(given, &options->report.format, error) ||
        !show_options_read(given, &options->show, error)) {
        return false;
    }
    bool has_frame = options->show.frame != NO_FRAME;
    if ((has_frame || options->show.cast) && flag_given(given, &scen_flag)) {
        return desc_fail(error, "a scenario is not drawn; to see one of its queries, give that "
                                "query's --from and --to in place of --scen");
    }
    if (has_frame && options->report.format != FORMAT_TABLE) {
        return desc_fail(error, "--frame prints one picture as plain text; leave out --format");
    }
    return true;
}

/* In the player, or else as a picture of the end if that is small enough to read. */
static void show_by_default(search_show *shown) {
    const board *cells = &shown->panes[0].cells;
    if (!playback_run(&shown->film, &shown->play) && cells->rows <= MAX_PICTURE_SIDE &&
        cells->cols <= MAX_PICTURE_SIDE) {
        search_show_print(shown, stdout, shown->play.last);
    }
}

static bool show_puzzle(const search_options *options, const search_input *input,
                        desc_error *error) {
    search_show shown;
    search_show_init(&shown, &input->task, &options->runners, input->name, options->show.delay_ms);
    bool ok = true;
    if (options->show.cast) {
        ok = search_show_record(&shown, options->show.cast, error);
    } else if (options->show.frame == NO_FRAME) {
        show_by_default(&shown);
    } else if (show_check_frame(options->show.frame, shown.play.last, "search", error)) {
        search_show_print(&shown, stdout, options->show.frame);
    } else {
        ok = false;
    }
    search_show_free(&shown);
    return ok;
}

static bool search_puzzle(const search_options *options, const search_input *input,
                          desc_error *error) {
    const search_report *report = &options->report;
    bool only_picture = options->show.cast || options->show.frame != NO_FRAME;
    bool has_picture = only_picture || (report->format == FORMAT_TABLE && !report->brief);
    if (has_picture && !show_puzzle(options, input, error)) {
        return false;
    }
    if (!only_picture && !interrupted()) {
        search_report_puzzle(report, &input->task);
    }
    return true;
}

static exit_status run_search(const arguments *given, desc_error *error) {
    search_options options;
    search_input input = {0};
    bool ok = read_options(given, &options, error) && search_input_read(given, &input, error);
    if (ok) {
        lineup_equip(&options.runners, &input.task.map.grid, options.turn_cost);
        if (input.scenario.count > 0) {
            search_report_scenario(&options.report, &input.task.map, &input.scenario);
        } else {
            ok = search_puzzle(&options, &input, error);
        }
    }
    lineup_free(&options.runners);
    search_input_free(&input);
    return status_of(ok);
}

const command search_command = {
    .name = "search",
    .operands = "[FILE]",
    .summary = "watch and measure DFS, BFS, A* and turn-cost search",
    .description =
        "Searches for a path from a start to a target, moving north, east, south and west. FILE is "
        "a .grid or a bundled grid's name, a Moving AI .map, or a Micromouse maze, which brings "
        "its own start and goal. An unreachable target is a result, not an error.\n"
        "On a terminal the search is animated; press ? for the keys. It reports the path's length "
        "and turns, the cells visited, and the steps walked by a person who follows the search on "
        "foot.",
    .examples = "desc search --random 20x30 --algo dfs,bfs\n"
                "desc search my.grid --algo astar --from 0,0 --to 9,14\n"
                "desc search maze.txt --algo turns --turn-cost 1.5\n"
                "desc search city.map --scen city.map.scen --format csv\n",
    .max_operands = 1,
    .flags = FLAGS(&algo_flag, &turn_cost_flag, &from_flag, &to_flag, &scen_flag, &random_flag,
                   &obstacle_chance_flag, &seed_flag, &delay_flag, &frame_flag, &cast_flag,
                   &brief_flag, &format_flag, &db_flag),
    .run = run_search,
};
