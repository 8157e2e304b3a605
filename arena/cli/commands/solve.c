#include "core/planner/solve.h"

#include <inttypes.h>

#include "arena/base/console.h"
#include "arena/base/interrupt.h"
#include "arena/base/json.h"
#include "arena/base/memory.h"
#include "arena/base/progress.h"
#include "arena/base/value.h"
#include "arena/cli/commands/commands.h"
#include "arena/cli/flags/contest_flags.h"
#include "arena/cli/flags/output.h"
#include "arena/match/replay.h"
#include "arena/store/stored_grids.h"
#include "core/bound/bound.h"

static const flag time_flag = {.name = "time",
                               .value = "TIME",
                               .help = "how long to search, unless it is proved sooner (10s)"};
static const flag output_flag = {
    .name = "output",
    .letter = 'o',
    .value = "FILE",
    .help = "save the replay: JSON, a web page for .html, or its grid for .grid",
    .writes = WRITES_REPLAY};

enum { DEFAULT_TIME_US = 10 * US_PER_SECOND, MOST_MOVES_SHOWN = 2000 };

typedef struct request {
    config config;
    grid_set grids;
    output_format format;
    int64_t time_us;
    output file;
} request;

static bool read_request(const arguments *given, request *asked, desc_error *error) {
    const char *time = flag_text(given, &time_flag);
    asked->time_us = DEFAULT_TIME_US;
    return config_from_flags(given, &asked->config, error) &&
           flag_format(given, &asked->format, error) &&
           output_resolve(given, &output_flag, FILE_JSON, &asked->file, error) &&
           (!time || parse_duration(time, &asked->time_us, error) ||
            flag_fail(&time_flag, error)) &&
           grids_load_one(given->operands[0], flag_database(given), &asked->grids, error) &&
           output_try(&asked->file, error);
}

typedef struct stopwatch {
    int64_t allowed_us;
    bool started;
    progress bar;
} stopwatch;

/* The time runs from the first call, so that the bound does not use up that of the search. */
static bool is_time_up(void *context) {
    stopwatch *watch = context;
    if (!watch->started) {
        watch->bar = progress_start("seconds", (watch->allowed_us - 1) / US_PER_SECOND + 1);
        watch->started = true;
    }
    int64_t taken_us = clock_now_us() - watch->bar.started_us;
    if (taken_us >= watch->allowed_us || interrupted()) {
        return true;
    }
    progress_update(&watch->bar, taken_us / US_PER_SECOND);
    return false;
}

static bool find_solution(const request *asked, desc_solution *solution, desc_error *error) {
    const settings *chosen = &asked->config.settings;
    stopwatch watch = {.allowed_us = asked->time_us};
    /* Rounds are planned by this work; the clock has the last word on a slower machine. */
    desc_budget budget = {
        .work = asked->time_us * DESC_WORK_PER_US, .is_time_up = is_time_up, .context = &watch};
    bool ok = desc_solve(&asked->grids.items[0].grid, &chosen->rules.game,
                         chosen->limits.memory_bytes, &budget, solution, error);
    progress_clear(&watch.bar);
    return ok;
}

static double share_of(const replay *match, int64_t bound) {
    int64_t idle = desc_idle_score(&match->rules.game, desc_grid_count(&match->grid, DESC_SPAM));
    return desc_share((double)match->result.score, idle, bound);
}

static void print_json(const replay *match, int64_t bound) {
    const match_result *result = &match->result;
    json_print(
        stdout,
        must(json_pack("{so sI sI sb sf sI sI sI ss}", "grid", json_text(match->grid_name), "score",
                       (json_int_t)result->score, "bound", (json_int_t)bound, "optimal",
                       result->score == bound, "share", share_of(match, bound), "crunched",
                       (json_int_t)result->crunched, "leftover", (json_int_t)result->leftover,
                       "steps", (json_int_t)result->steps, "moves", result->moves)));
}

static void print_table(const replay *match, int64_t bound, output_format format) {
    static const column columns[] = {
        {"grid", COLUMN_TEXT},       {"score", COLUMN_NUMBER}, {"bound", COLUMN_NUMBER},
        {"optimal", COLUMN_BOOLEAN}, {"share", COLUMN_NUMBER}, {"crunched", COLUMN_NUMBER},
        {"leftover", COLUMN_NUMBER}, {"steps", COLUMN_NUMBER}, {"moves", COLUMN_TEXT}};
    const match_result *result = &match->result;
    bool has_moves = format == FORMAT_CSV;
    table *rows = table_start(stdout, format, columns, COUNT_OF(columns) - !has_moves);
    table_add_text(rows, match->grid_name);
    table_add_integer(rows, result->score);
    table_add_integer(rows, bound);
    table_add_text(rows, result->score == bound ? "true" : "false");
    table_add(rows, "%.3f", share_of(match, bound));
    table_add_integer(rows, result->crunched);
    table_add_integer(rows, result->leftover);
    table_add_integer(rows, result->steps);
    if (has_moves) {
        table_add_text(rows, result->moves);
    }
    table_finish(rows);
    if (result->steps > MOST_MOVES_SHOWN) {
        table_remark(stdout, format, "For the moves, use --format json or -o FILE.");
    } else {
        table_remark(stdout, format, "Moves: %s", result->steps > 0 ? result->moves : "none");
    }
}

static void print_verdict(const request *asked, const desc_solution *solution) {
    if (solution->score == solution->bound) {
        table_remark(stdout, asked->format, "No game scores more.");
    } else {
        table_remark(stdout, asked->format,
                     "Not proved best: another game may score up to %" PRId64 " more.",
                     solution->bound - solution->score);
    }
    if (solution->lacked_memory && solution->score < solution->bound) {
        console_note("The proof ran out of memory; allow more with --set limits.memory=SIZE.");
    }
    if (asked->file.path && asked->format == FORMAT_TABLE) {
        console_note("Saved %s.", asked->file.path);
    } else if (asked->format == FORMAT_TABLE) {
        console_note("To watch it, add -o FILE.json and then run: desc replay FILE.json");
    }
}

static bool present(const request *asked, const desc_solution *solution, desc_error *error) {
    const named_grid *grid = &asked->grids.items[0];
    replay match = {0};
    bool ok = replay_of_moves(&match, "solve", grid->name, &grid->grid,
                              &asked->config.settings.rules, solution->moves, error) &&
              output_replay(&asked->file, &match, error);
    if (ok && !output_is_stdout(&asked->file)) {
        if (asked->format == FORMAT_JSON) {
            print_json(&match, solution->bound);
        } else {
            print_table(&match, solution->bound, asked->format);
        }
        print_verdict(asked, solution);
    }
    replay_free(&match);
    return ok;
}

static exit_status solve(const arguments *given, desc_error *error) {
    request asked = {0};
    desc_solution solution = {0};
    bool ok = read_request(given, &asked, error);
    if (ok) {
        asked.file.is_secret = asked.grids.items->is_secret;
        interrupt_defer();
        ok = find_solution(&asked, &solution, error) && present(&asked, &solution, error);
        interrupt_resume();
    }
    free(solution.moves);
    grid_set_free(&asked.grids);
    config_free(&asked.config);
    return status_of(ok);
}

const command solve_command = {
    .name = "solve",
    .operands = "GRID",
    .summary = "find the best game, and a score that none can beat",
    .description = "Searches as the planner strategy does, and on a small grid also tries to prove "
                   "that no game is better. The proof keeps within limits.memory. Ctrl-C ends the "
                   "search early, and gives the best game so far.",
    .examples = "desc solve first-steps\n"
                "desc solve maze --time 1min -o best.json\n"
                "desc solve mine.grid --set rules.switch=-4 --format json\n",
    .min_operands = 1,
    .max_operands = 1,
    .flags = FLAGS(&time_flag, &output_flag, &config_flag, &set_flag, &format_flag, &db_flag),
    .run = solve,
};
