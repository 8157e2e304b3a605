#include "arena/views/grade/feedback.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "arena/base/console.h"
#include "arena/store/redact.h"
#include "arena/views/report/report.h"

#define FIELD(out, label, format, ...)                                                             \
    console_print(out, "%-11s" format "\n", label ":", __VA_ARGS__)

/* Until a plugin is loaded it has seen no grid, unless it is free to read files. */
static const char *rejection_for_author(const grades *sheet, const graded_work *work) {
    rejection_kind kind = work->record->rejection;
    if ((kind == REJECTED_BUILD || kind == REJECTED_MISSING) && *work->record->messages) {
        return "it does not compile";
    }
    bool has_run = kind == REJECTED_LOAD || kind == REJECTED_BY_CHANCE || kind == REJECTED_MISSING;
    return has_run && sheet->all.settings.limits.sandbox == SANDBOX_OFF ? "it does not load"
                                                                        : work->rejection;
}

static void print_mark(FILE *out, const grades *sheet, const grade *row) {
    double top = grades_top_mark(sheet), before = row->work ? row->work->mark : NAN;
    if (isnan(row->mark)) {
        return;
    }
    FIELD(out, "Mark", "%s%s%s", format_real(row->mark).text, isnan(top) ? "" : " of ",
          isnan(top) ? "" : format_real(top).text);
    if (!isnan(before) && (!isnan(row->set_mark) || row->penalty > 0)) {
        FIELD(out, "Before", "%s, by the scale", format_real(before).text);
    }
    if (!isnan(row->set_mark)) {
        FIELD(out, "Set to", "%s, by the marker", format_real(row->set_mark).text);
    }
    if (row->penalty > 0) {
        FIELD(out, "Penalty", "%s%% was taken off", format_real(row->penalty).text);
    }
}

static void print_result(FILE *out, const grades *sheet, const graded_work *work, bool in_class) {
    const standing *place = work->standing;
    if (!place) {
        FIELD(out, "Rejected", "%s", rejection_for_author(sheet, work));
        return;
    }
    if (in_class) {
        FIELD(out, "Place", "%" PRId64 " of %zu, by %s", place->rank, sheet->all.entrant_count,
              measure_name(sheet->all.settings.rank_by));
    }
    FIELD(out, "Total", "%" PRId64 " in %s", place->totals->total,
          count_of_matches(place->totals->matches).text);
    if (!isnan(place->share)) {
        FIELD(out, "Share", "%.3f of the possible gain over not moving", place->share);
    }
}

static void print_files(FILE *out, const char *heading, const string_list *files) {
    if (files->count > 0) {
        fprintf(out, "\n%s:\n", heading);
    }
    for (size_t i = 0; i < files->count; i++) {
        console_print(out, "  %s\n", files->items[i]);
    }
}

static void print_faults(FILE *out, const grades *sheet, const graded_work *work) {
    const match_limits *limits = &sheet->all.settings.limits;
    char *meanings[] = {
        [DESC_ILLEGAL] = string_copy("a move that the rules do not allow"),
        [DESC_CRASH] = string_copy("a signal, an exception or a call of exit"),
        [DESC_TIMEOUT] = string_format("over %s of CPU time, or asleep for too long",
                                       format_duration(limits->cpu_us).text),
        [DESC_MEMORY] = string_format("over %s", format_memory(limits->memory_bytes).text)};
    bool has_faults = work->standing->totals->faults.count > 0;
    fputs(has_faults ? "\nFaults (`desc check` looks for their causes):\n" : "\nFaults: none\n",
          out);
    for (desc_outcome kind = DESC_ILLEGAL; kind <= DESC_MEMORY; kind++) {
        if (work->outcomes[kind] > 0) {
            fprintf(out, "  %s in %s: %s\n", desc_outcome_names[kind],
                    count_of_matches(work->outcomes[kind]).text, meanings[kind]);
        }
        free(meanings[kind]);
    }
}

static void print_families(FILE *out, const grouping *families, size_t who) {
    static const column columns[] = {{"family", COLUMN_TEXT},
                                     {"matches", COLUMN_NUMBER},
                                     {"total", COLUMN_NUMBER},
                                     {"share", COLUMN_NUMBER},
                                     {"faults", COLUMN_NUMBER}};
    fputc('\n', out);
    table *rows = table_start(out, FORMAT_TABLE, columns, COUNT_OF(columns));
    for (const group *each = families->items; each < families->items + families->count; each++) {
        const entrant_totals *totals = &each->part.entrants[who];
        table_add_text(rows, each->name);
        table_add_integer(rows, totals->matches);
        table_add_integer(rows, totals->total);
        table_add_real(rows, "%.3f", mean_share(&each->part, who));
        table_add_integer(rows, totals->faults.count);
    }
    table_finish(rows);
}

/* An indented line quotes the student's source, where "//" starts no path. */
static void print_messages(FILE *out, const char *messages) {
    fputs(*messages ? "\nThe compiler said:\n" : "", out);
    for (const char *rest = messages; *rest; rest += *rest == '\n') {
        char *line = bytes_copy(rest, strcspn(rest, "\n"));
        char *shown = *line == ' ' ? string_copy(line) : redact_paths(line, NULL);
        console_print(out, "  %s\n", shown);
        rest += strlen(line);
        free(shown);
        free(line);
    }
}

static void print_work(FILE *out, const grades *sheet, const graded_work *work) {
    if (work->is_provisional) {
        fputs("\nThis is provisional: the grading machine may be to blame for a result.\n", out);
    }
    print_files(out, work->standing ? "Files that played" : "Files that were tried",
                &work->submitted->files);
    print_files(out, "Files that were left out", &work->submitted->left_out);
    if (work->standing) {
        print_faults(out, sheet, work);
        print_families(out, &sheet->families, work->standing->entrant);
    }
    print_messages(out, work->record->messages);
}

char *feedback_text(const grades *sheet, const grade *row, bool in_class) {
    char *text;
    size_t size;
    FILE *out = must(open_memstream(&text, &size));
    const graded_work *work = row->work;
    if (in_class) {
        console_print(out, "Feedback for %s\n\n", row->name);
    }
    if (row->student_id) {
        FIELD(out, "Student", "%s%s", row->student_id,
              work && work->submitted->lateness == LATENESS_LATE ? ", handed in late" : "");
    }
    if (in_class && row->pseudonym) {
        FIELD(out, "Pseudonym", "%s, in the published standings", row->pseudonym);
    }
    if (grade_partner(row)) {
        FIELD(out, "With", "%s, whose work counts", grade_partner(row));
    }
    print_mark(out, sheet, row);
    if (work) {
        print_result(out, sheet, work, in_class);
        if (row->review) {
            FIELD(out, "To review", "%s", row->review);
        }
        print_work(out, sheet, work);
    }
    fclose(out);
    return text;
}
