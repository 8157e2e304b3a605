#include <string.h>
#include <strings.h>

#include "arena/base/console.h"
#include "arena/cli/commands/commands.h"
#include "arena/cli/flags/contest_flags.h"
#include "arena/store/run_names.h"
#include "arena/views/grade/feedback.h"
#include "arena/views/grade/sheet.h"

enum { FORMAT_GRADESCOPE = FORMAT_MARKDOWN + 1 };

static const flag sheet_format_flag = {.name = "format",
                                       .value = "FORMAT",
                                       .help = "how to print the marks (default: table)",
                                       .choices =
                                           WORDS("table", "json", "csv", "markdown", "gradescope")};
static const flag feedback_flag = {
    .name = "feedback", .value = "FOLDER", .help = "write a file for each student there"};

static bool check_flags(const arguments *given, desc_error *error) {
    for (const given_flag *each = given->flags; each < given->flags + given->flag_count; each++) {
        if (each->which == &set_flag &&
            strncasecmp(each->value, "grading", strlen("grading")) != 0) {
            console_warn("--set %s is not honoured: only [grading] can change after a run",
                         each->value);
        }
    }
    const char *folder = flag_text(given, &feedback_flag);
    return !folder || *folder || desc_fail(error, "--feedback needs the name of a folder");
}

/* The run's own scale may have come unasked, with a bundled configuration, so the sheet is printed
 * even if that one does not fit. */
static bool give_marks(grades *sheet, const mark_scale *asked, desc_error *error) {
    if (asked->is_set) {
        return grades_mark(sheet, asked, error);
    }
    if (!grades_mark(sheet, &sheet->run_scale, error)) {
        console_warn("there are no marks: %s", error->message);
    }
    return true;
}

static bool publish(const arguments *given, int format, const grades *sheet, desc_error *error) {
    const char *folder = flag_text(given, &feedback_flag);
    if (folder && !feedback_write_all(folder, sheet, error)) {
        return false;
    }
    if (format != FORMAT_GRADESCOPE) {
        sheet_print(stdout, (output_format)format, sheet);
        return true;
    }
    sheet_print_notes(stdout, FORMAT_JSON, sheet);
    return gradescope_print(stdout, sheet, error);
}

static exit_status grade_run(const arguments *given, desc_error *error) {
    config asked;
    grades sheet = {0};
    int format = FORMAT_TABLE;
    int64_t run = 0;
    store *db = config_from_flags(given, &asked, error) &&
                        flag_choice(given, &sheet_format_flag, &format, error) &&
                        check_flags(given, error)
                    ? store_open(flag_database(given), STORE_READ, error)
                    : NULL;
    bool ok =
        db &&
        run_resolve_aloud(db, given->operand_count ? given->operands[0] : NULL, &run, error) &&
        grades_load(db, run, &sheet, error) && give_marks(&sheet, &asked.scale, error) &&
        publish(given, format, &sheet, error);
    grades_free(&sheet);
    store_close(db);
    config_free(&asked);
    return status_of(ok);
}

const command grade_command = {
    .name = "grade",
    .operands = "[RUN]",
    .summary = "turn a stored tournament into marks and feedback",
    .description =
        "Prints a row for each entrant of a complete tournament, the rejected too. RUN is a number "
        "or a tag from `desc list runs`, and the latest tournament by default.\n"
        "Marks lie on straight lines between the entrants that [grading] scale names, where `idle` "
        "is the result of not moving. The scale is the one that `desc run` had, unless -c or --set "
        "gives another; nothing is played again.",
    .examples = "desc grade final --format csv --feedback feedback/ > marks.csv\n"
                "desc grade final --set 'grading.scale=idle 0, bfs 60, planner 100'\n"
                "desc grade -c graded --format gradescope > results.json\n",
    .max_operands = 1,
    .flags = FLAGS(&config_flag, &set_flag, &sheet_format_flag, &feedback_flag, &db_flag),
    .run = grade_run,
};
