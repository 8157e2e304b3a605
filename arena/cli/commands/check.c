#include <string.h>

#include "arena/base/console.h"
#include "arena/base/output_file.h"
#include "arena/base/path.h"
#include "arena/cli/commands/commands.h"
#include "arena/cli/flags/contest_flags.h"
#include "arena/contest/check/findings.h"
#include "arena/views/report/fault_hints.h"
#include "arena/views/report/hints.h"
#include "core/formats/grid_file.h"

#define CHECK_FOLDER ".desc/check"

/* A word for the grid on a command line. One that is in no file is written to one. */
static char *grid_operand(const named_grid *grid) {
    if (grid->path || (grid->is_bundled && !path_is_plain_file(grid->name))) {
        return string_copy(grid->path ? grid->path : grid->name);
    }
    char *path = string_format(CHECK_FOLDER "/%s.grid", grid->name);
    char *cells = must(desc_grid_format(&grid->grid));
    desc_error error;
    if (!folder_create(CHECK_FOLDER, &error) || !output_write(path, cells, &error)) {
        console_warn("%s; this is the grid:\n%s", error.message, cells);
    }
    free(cells);
    return path;
}

static char *reproduction(const check_line *line, const contest *games, const arguments *given) {
    char *hint = hint_start(line->culprit ? "play" : "check");
    hint_add(&hint, given->operands[0]);
    if (line->culprit) {
        char *grid = grid_operand(&games->grids.items[line->culprit->grid]);
        hint_add(&hint, grid);
        free(grid);
    }
    for (size_t i = 0; i < given->flag_count; i++) {
        const flag *which = given->flags[i].which;
        if (which == &config_flag || which == &set_flag || which == &seed_flag) {
            string_append(&hint, " --%s", which->name);
            hint_add(&hint, given->flags[i].value);
        }
    }
    for (size_t i = 0; line->culprit && line->culprit->assignments[i]; i++) {
        string_append(&hint, " --set %s", line->culprit->assignments[i]);
    }
    if (line->cause && hint_wants_sanitizer(line->cause, games->entrants.items[0].source)) {
        hint_add(&hint, "--sanitize");
    }
    return hint;
}

/* The first line that failed for the same cause as `line`, which may be that one. */
static const check_line *first_alike(const findings *found, const check_line *line) {
    const check_line *first = found->lines;
    while (first < line &&
           !(first->cause && line->cause && strcmp(first->cause, line->cause) == 0)) {
        first++;
    }
    return first;
}

/* Returns how many failed. */
static size_t print_findings(const findings *found, const contest *games, const arguments *given,
                             output_format format) {
    static const column columns[] = {{"check", COLUMN_TEXT},
                                     {"passed", COLUMN_BOOLEAN},
                                     {"detail", COLUMN_TEXT},
                                     {"command", COLUMN_TEXT}};
    table *rows =
        format == FORMAT_TABLE ? NULL : table_start(stdout, format, columns, COUNT_OF(columns));
    size_t failed = 0;
    for (size_t i = 0; i < found->count; i++) {
        const check_line *line = &found->lines[i];
        char *hint = line->passed ? string_copy("") : reproduction(line, games, given);
        failed += !line->passed;
        if (rows) {
            table_add_text(rows, line->name);
            table_add_text(rows, line->passed ? "true" : "false");
            table_add_text(rows, line->detail);
            table_add_text(rows, hint);
        } else if (first_alike(found, line) != line) {
            console_print(stdout, "FAIL  %-17sthe same fault as in '%s'\n", line->name,
                          first_alike(found, line)->name);
        } else {
            console_print(stdout, "%-4s  %-*s%s\n",
                          line->is_warning ? "warn"
                          : line->passed   ? "ok"
                                           : "FAIL",
                          *line->detail ? 17 : 0, line->name, line->detail);
            if (line->culprit) {
                console_print(stdout, "      to see it: %s\n", hint);
            }
        }
        free(hint);
    }
    if (rows) {
        table_finish(rows);
    }
    return failed;
}

static void print_conclusion(size_t failed, const findings *found, const arguments *given) {
    size_t count = found->count;
    bool warned = false;
    for (size_t i = 0; i < count; i++) {
        warned |= found->lines[i].is_warning;
    }
    char *hint = hint_start("compare");
    hint_add(&hint, strcmp(given->operands[0], "bfs") == 0 ? "coil" : "bfs");
    hint_add(&hint, given->operands[0]);
    if (failed) {
        console_print(stdout, "\n%zu of %zu failed.\n", failed, count);
    } else {
        console_print(stdout, "\nAll %zu passed%s. See how it scores: %s\n", count,
                      warned ? ", with a warning" : "", hint);
    }
    free(hint);
}

static exit_status check(const arguments *given, desc_error *error) {
    contest games;
    output_format format;
    trial_list trials = {0};
    findings found = {0};
    bool ok = contest_from_flags(given, &games, error) && flag_format(given, &format, error) &&
              contest_load_grids(&games, error) &&
              contest_enter(&games, given->operands, 1, FIND_ONE_EACH, error) &&
              (games.entrants.accepted == 0 || trials_play(&games, &trials, error));
    size_t failed = 0;
    if (ok) {
        findings_on_loading(&found, &games.entrants.items[0]);
        if (trials.count > 0) {
            findings_on_trials(&found, &trials);
        }
        failed = print_findings(&found, &games, given, format);
    }
    if (ok && format == FORMAT_TABLE) {
        print_conclusion(failed, &found, given);
    }
    findings_free(&found);
    trials_free(&trials);
    contest_free(&games);
    return failed ? STATUS_NO : status_of(ok);
}

const command check_command = {
    .name = "check",
    .operands = "STRATEGY",
    .summary = "vet a strategy before it is handed in",
    .description =
        "Checks that the strategy loads, that its descriptor is sound, that it plays awkward "
        "grids, other rules and the grid suite without a fault, that two runs give the same moves, "
        "and that it needs at most half of each limit. A failure gives exit status 1 and the "
        "command that shows it.",
    .examples = "desc check mine.c\n"
                "desc check mine.c -c class\n",
    .min_operands = 1,
    .max_operands = 1,
    .flags =
        FLAGS(&grids_flag, &config_flag, &set_flag, &seed_flag, &jobs_flag, &format_flag, &db_flag),
    .run = check,
};
