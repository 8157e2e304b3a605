#include "arena/base/console.h"
#include "arena/cli/commands/commands.h"
#include "arena/cli/flags/contest_flags.h"
#include "arena/contest/forgetting.h"

static const flag run_flag = {
    .name = "run", .value = "RUN", .help = "remove this run: a number or a tag"};

static void print_what_went(const forgetting *work, output_format format) {
    static const column columns[] = {{"database", COLUMN_TEXT}, {"entries", COLUMN_NUMBER},
                                     {"runs", COLUMN_NUMBER},   {"matches", COLUMN_NUMBER},
                                     {"builds", COLUMN_NUMBER}, {"sources", COLUMN_NUMBER},
                                     {"grids", COLUMN_NUMBER}};
    table_remark(stdout, format,
                 "Forgot %s%s, and emptied the build cache. Removed:", work->name ? "" : "run ",
                 work->name ? work->name : work->run);
    table_remark(stdout, format, "%s", "");
    table *rows = table_start(stdout, format, columns, COUNT_OF(columns));
    for (const forgotten_in *each = work->files; each < work->files + work->file_count; each++) {
        const forgotten *gone = &each->gone;
        const int64_t counts[] = {gone->entrants, gone->runs,         gone->matches,
                                  gone->builds,   gone->source_files, gone->grids};
        table_add_text(rows, each->file);
        for (size_t i = 0; i < COUNT_OF(counts); i++) {
            table_add_integer(rows, counts[i]);
        }
    }
    table_finish(rows);
    if (work->file_count > 0 && work->files[0].gone.shared_builds > 0) {
        table_remark(stdout, format, "%s", "");
        table_remark(stdout, format, "Builds and matches that other %s use too are kept.",
                     work->name ? "entrants" : "runs");
    }
}

static exit_status forget(const arguments *given, desc_error *error) {
    forgetting work = {.name = given->operand_count ? given->operands[0] : NULL,
                       .run = flag_text(given, &run_flag)};
    output_format format;
    bool ok = (!work.name != !work.run ||
               desc_fail(error, "say what to forget: either a NAME, or --run RUN")) &&
              flag_format(given, &format, error) &&
              forget_everywhere(flag_database(given), &work, error);
    if (ok && work.was_resumed) {
        console_note("desc: this had been interrupted, and is now finished");
    }
    if (ok) {
        print_what_went(&work, format);
    }
    forgetting_free(&work);
    return status_of(ok);
}

const command forget_command = {
    .name = "forget",
    .operands = "[NAME]",
    .summary = "remove a strategy or a run from the database",
    .description =
        "Removes a competitor from every run, with all its versions' sources, builds and matches; "
        "or "
        "one run, with all that only it used. The file is rewritten so that no trace is left, and "
        "this cannot be undone. Your own files are not touched.\n"
        "NAME is a name, a path or a student's id. The command waits until no other uses the "
        "database. If it is interrupted, run it again.",
    .examples = "desc forget alice\n"
                "desc forget submissions/bob.c\n"
                "desc forget --run 3\n",
    .max_operands = 1,
    .flags = FLAGS(&run_flag, &format_flag, &db_flag),
    .run = forget,
};
