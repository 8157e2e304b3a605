#include "arena/lab/study.h"
#include "arena/base/console.h"
#include "arena/base/memory.h"
#include "arena/base/output_file.h"
#include "arena/base/value.h"
#include "arena/cli/commands/commands.h"
#include "arena/cli/flags/common_flags.h"
#include "arena/cli/flags/output.h"
#include "arena/views/lab/study_page.h"
#include "arena/views/lab/study_print.h"

static const study_plan DEFAULT_PLAN = {.trials = 2000, .rows = 50, .cols = 50, .chance = 0.25};

static const flag trials_flag = {
    .name = "trials", .value = "N", .help = "repeat every experiment N times (default: 2000)"};
static const flag size_flag = {
    .name = "size", .value = "RxC", .help = "the grids' rows and columns (default: 50x50)"};
static const flag chance_flag = {
    .name = "chance",
    .value = "P",
    .help = "the chance that a cell is an obstacle, from question 2 on (default: 0.25)"};
static const flag output_flag = {
    .name = "output",
    .letter = 'o',
    .value = "FILE",
    .help = "also write a web page; or data, if FILE ends in .csv, .json or .md",
    .writes = WRITES_TABLES | 1 << FILE_PAGE};

static bool read_size(const char *text, study_plan *plan, desc_error *error) {
    if (!parse_grid_size(text, &plan->rows, &plan->cols, error)) {
        return false;
    }
    if (plan->rows > STUDY_MAX_SIDE || plan->cols > STUDY_MAX_SIDE || plan->rows * plan->cols < 2) {
        return desc_fail(error, "a study cannot use %dx%d grids; choose from 1x2 to %dx%d",
                         plan->rows, plan->cols, STUDY_MAX_SIDE, STUDY_MAX_SIDE);
    }
    return true;
}

static bool read_plan(const arguments *given, study_plan *plan, desc_error *error) {
    *plan = DEFAULT_PLAN;
    int64_t trials = plan->trials;
    const char *size = flag_text(given, &size_flag);
    bool ok =
        flag_seed(given, &plan->seed, error) &&
        flag_integer(given, &trials_flag, STUDY_MIN_TRIALS, STUDY_MAX_TRIALS, &trials, error) &&
        flag_real(given, &chance_flag, 0, 1, &plan->chance, error) &&
        (!size || read_size(size, plan, error) || flag_fail(&size_flag, error));
    plan->trials = (int32_t)trials;
    return ok;
}

static bool save(output_file *file, file_kind kind, const study *found, desc_error *error) {
    if (kind == FILE_PAGE) {
        study_page_write(file->stream, found);
    } else {
        study_print(file->stream, (output_format)kind, found);
    }
    return output_commit(file, error);
}

static exit_status run_study(const arguments *given, desc_error *error) {
    study_plan plan;
    output_format format;
    int jobs;
    output_file file = {0};
    output to;
    if (!output_resolve(given, &output_flag, FILE_PAGE, &to, error)) {
        return STATUS_ERROR;
    }
    const char *path = to.path;
    /* The file is opened first, so that a bad path wastes no study. */
    if (!read_plan(given, &plan, error) || !flag_format(given, &format, error) ||
        !flag_jobs(given, &jobs, error) || (path && !output_open(&file, path, error))) {
        return STATUS_ERROR;
    }
    study found;
    trial *trials = trials_run(&plan, jobs);
    study_init(&found, &plan, trials);
    free(trials);
    bool prints = !output_is_stdout(&to);
    bool ok = !path || save(&file, to.kind, &found, error);
    if (ok && prints) {
        study_print(stdout, format, &found);
    }
    if (ok && prints && path) {
        console_note("Wrote %s", path);
    } else if (!path && format == FORMAT_TABLE && console_is_terminal(stdout)) {
        console_note("\nAdd -o study.html for a page with these plots.");
    }
    study_free(&found);
    return status_of(ok);
}

const command study_command = {
    .name = "study",
    .operands = "",
    .summary = "measure the searches on many random grids",
    .description =
        "Answers six questions, each with a plot, a table and 95% intervals: how the chance of a "
        "path depends on the density of obstacles; how many cells BFS visits; how many DFS and A* "
        "do; how long DFS's path is; how far a person walks to follow BFS and DFS; and how the "
        "best route changes as turns get dearer.\n"
        "The same seed gives the same numbers on any number of cores.",
    .examples = "desc study\n"
                "desc study -o study.html\n"
                "desc study --size 100x100 --chance 0.35 --format csv\n",
    .flags = FLAGS(&trials_flag, &size_flag, &chance_flag, &seed_flag, &jobs_flag, &format_flag,
                   &output_flag),
    .run = run_study,
};
