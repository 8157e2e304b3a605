#include <string.h>
#include <strings.h>

#include "arena/base/console.h"
#include "arena/base/output_file.h"
#include "arena/base/path.h"
#include "arena/base/safe_text.h"
#include "arena/cli/commands/commands.h"
#include "arena/cli/flags/contest_flags.h"
#include "arena/cli/flags/output.h"
#include "arena/grade/decide.h"
#include "arena/grade/same_moves.h"
#include "arena/grade/upload.h"
#include "arena/store/run_grading.h"
#include "arena/store/run_names.h"
#include "arena/views/grade/feedback.h"
#include "arena/views/grade/sheet.h"
#include "arena/views/grade/student_files.h"

enum { FORMAT_GRADESCOPE = FORMAT_MARKDOWN + 1 };

static const flag sheet_format_flag = {.name = "format",
                                       .value = "FORMAT",
                                       .help = "how to print the marks (default: table)",
                                       .choices =
                                           WORDS("table", "json", "csv", "markdown", "gradescope")};
static const flag feedback_flag = {.name = "feedback",
                                   .value = "FOLDER_OR_ZIP",
                                   .help = "write a file for each student there",
                                   .writes = 1 << FILE_FOREIGN};
static const flag gradebook_flag = {
    .name = "gradebook",
    .value = "FILE.csv",
    .help = "Canvas's gradebook export or Moodle's grading worksheet, to put the marks in"};
static const flag column_flag = {.name = "column",
                                 .value = "TITLE",
                                 .help = "the gradebook's column to fill in, if there is a choice"};
static const flag output_flag = {.name = "output",
                                 .letter = 'o',
                                 .value = "FILE.csv",
                                 .help = "where to write the filled gradebook",
                                 .writes = 1 << FILE_CSV};
static const flag sources_flag = {
    .name = "sources",
    .value = "FOLDER",
    .help = "write the files that played there, a folder for each student"};

/* One use of the command. */
typedef struct marking {
    const arguments *given;
    int format;
    output upload;
    store *db;
    config asked; /* by the flags */
    run_grading kept;
    gradebook book; /* zeroed without --gradebook */
    grades sheet;
} marking;

static bool is_used_in_grading(const char *assignment) {
    static const char *const starts[] = {"grading", "student", "submissions.provided"};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        if (strncasecmp(assignment, starts[i], strlen(starts[i])) == 0) {
            return true;
        }
    }
    return false;
}

static bool read_flags(marking *job, desc_error *error) {
    const arguments *given = job->given;
    for (const given_flag *each = given->flags; each < given->flags + given->flag_count; each++) {
        if (each->which == &set_flag && !is_used_in_grading(each->value)) {
            console_warn(
                "--set %s is not honoured: only [grading] and [student] can change after a run",
                each->value);
        }
        if ((each->which == &feedback_flag || each->which == &sources_flag) && !*each->value) {
            return desc_fail(error, "--%s needs the name of a folder", each->which->name);
        }
    }
    const char *book = flag_text(given, &gradebook_flag);
    job->upload = (output){flag_text(given, &output_flag), .kind = FILE_CSV};
    if (!book && (job->upload.path || flag_given(given, &column_flag))) {
        return desc_fail(
            error,
            "-o and --column go with --gradebook; to save the sheet, use --format csv > FILE");
    }
    if (book && !job->upload.path) {
        return desc_fail(error,
                         "--gradebook needs -o, for the file to upload, as in -o upload.csv");
    }
    return config_from_flags(given, &job->asked, error) &&
           flag_choice(given, &sheet_format_flag, &job->format, error) &&
           (!book ||
            (gradebook_read(book, flag_text(given, &column_flag), &job->book, error) &&
             output_check_ending(&output_flag, job->upload.path, output_flag.writes, error) &&
             output_try(&job->upload, error)));
}

/* Without -c, the late penalty is the run's, and the [student] sections are those that its files
 * have now. */
static bool recall_decisions(marking *job, desc_error *error) {
    const string_list *files = &job->kept.decision_files;
    config earlier = config_default();
    bool ok = true;
    for (size_t i = 0; ok && i < files->count; i++) {
        console_note("desc: taking the [student] sections from %s, as the run did",
                     files->items[i]);
        ok = config_read(&earlier, files->items[i], error) ||
             desc_fail(error, "%s; give the configuration with -c", error->message);
    }
    decision_list_free(&job->asked.decisions);
    job->asked.decisions = earlier.decisions;
    job->asked.late_penalty = job->kept.late_penalty;
    earlier.decisions = (decision_list){0};
    config_free(&earlier);
    const arguments *given = job->given;
    for (const given_flag *each = given->flags; ok && each < given->flags + given->flag_count;
         each++) {
        ok = each->which != &set_flag || config_assign(&job->asked, each->value, error);
    }
    return ok;
}

/* The run's own scale may have come unasked, with a bundled configuration, so the sheet is printed
 * even if that one does not fit; but not if an entrant would be taken for its missing anchor. */
static bool give_marks(store *db, grades *sheet, const mark_scale *asked, const mark_scale *kept,
                       desc_error *error) {
    if (asked->is_set) {
        return grades_mark(db, sheet, asked, error);
    }
    if (!grades_mark(db, sheet, kept, error)) {
        if (sheet->curve.has_namesake) {
            return false;
        }
        console_warn("there are no marks: %s", error->message);
    }
    return true;
}

static bool make_sheet(marking *job, int64_t run, desc_error *error) {
    const config *asked = &job->asked;
    grades *sheet = &job->sheet;
    if (!grades_load(job->db, run, sheet, error) ||
        !run_grading_recall(job->db, run, &job->kept, error) ||
        (!flag_given(job->given, &config_flag) && !recall_decisions(job, error)) ||
        !give_marks(job->db, sheet, &asked->scale, &job->kept.scale, error)) {
        return false;
    }
    if (job->book.path) {
        gradebook_match(&job->book, sheet);
    }
    return grades_decide(sheet, &asked->decisions, asked->late_penalty, error);
}

static bool write_upload(const marking *job, size_t filled, desc_error *error) {
    const gradebook *book = &job->book;
    output_file file;
    if (!output_open(&file, job->upload.path, error)) {
        return false;
    }
    gradebook_print(file.stream, book);
    if (!output_commit(&file, error)) {
        return false;
    }
    console_note("Wrote %zu mark%s in the column '%s' of %s%s", filled, plural((long long)filled),
                 book->table.rows[0].items[book->column], job->upload.path,
                 book->platform == LAYOUT_MOODLE && book->table.delimiter == ';'
                     ? "; upload it with the separator set to semicolon"
                     : "");
    return true;
}

static bool write_files(marking *job, desc_error *error) {
    const char *feedback = flag_text(job->given, &feedback_flag);
    const char *sources = flag_text(job->given, &sources_flag);
    gradebook *book = job->book.path ? &job->book : NULL;
    size_t filled = 0;
    return (!book || gradebook_fill(book, &job->sheet, &filled, error)) &&
           (!sources || sources_write_all(job->db, sources, &job->sheet, error)) &&
           (!feedback || feedback_write_all(feedback, &job->sheet, book, error)) &&
           (!book || write_upload(job, filled, error));
}

static bool print_sheet(marking *job, desc_error *error) {
    const char *provided = job->asked.submissions.provided;
    if (!same_moves_find(job->db, &job->sheet, provided ? provided : job->kept.provided, error)) {
        return false;
    }
    if (job->format != FORMAT_GRADESCOPE && !output_is_stdout(&job->upload)) {
        sheet_print(stdout, (output_format)job->format, &job->sheet);
        return true;
    }
    sheet_print_notes(stdout, FORMAT_JSON, &job->sheet);
    return output_is_stdout(&job->upload) || gradescope_print(stdout, &job->sheet, error);
}

static exit_status grade_run(const arguments *given, desc_error *error) {
    marking job = {given, FORMAT_TABLE, .asked = config_default()};
    int64_t run = 0;
    job.db = read_flags(&job, error) ? store_open(flag_database(given), STORE_READ, error) : NULL;
    bool ok =
        job.db &&
        run_resolve_aloud(job.db, given->operand_count ? given->operands[0] : NULL, &run, error) &&
        make_sheet(&job, run, error) && write_files(&job, error) && print_sheet(&job, error);
    grades_free(&job.sheet);
    gradebook_free(&job.book);
    store_close(job.db);
    run_grading_free(&job.kept);
    config_free(&job.asked);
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
        "gives another; no entrant plays again.\n"
        "The table leaves out the files, the pseudonyms and the other wide columns; --format csv "
        "or "
        "json has them all.\n"
        "It ends with the rows that need a review. A [student ID] section of the configuration "
        "settles one, and takes entry, with, penalty, mark, reviewed and exclude. Without -c, the "
        "sections are read again from the files that `desc run` had them from, and the late "
        "penalty is the run's.",
    .examples = "desc grade final --format csv --feedback feedback/ > marks.csv\n"
                "desc grade final -c course.ini --gradebook export.csv -o upload.csv\n"
                "desc grade final --set 'grading.scale=idle 0, bfs 60, planner 100'\n"
                "desc grade -c graded --format gradescope > results.json\n",
    .max_operands = 1,
    .flags = FLAGS(&config_flag, &set_flag, &sheet_format_flag, &feedback_flag, &gradebook_flag,
                   &column_flag, &output_flag, &sources_flag, &db_flag),
    .run = grade_run,
};
