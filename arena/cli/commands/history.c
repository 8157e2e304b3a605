#include <string.h>

#include "arena/base/console.h"
#include "arena/cli/commands/commands.h"
#include "arena/cli/flags/contest_flags.h"
#include "arena/cli/flags/output.h"
#include "arena/views/report/version_list.h"

static const flag output_flag = {
    .name = "output",
    .letter = 'o',
    .value = "PATH",
    .help = "write that version's source to this file, or several to this folder"};

static bool find(store *db, const char *text, chosen_version *found, desc_error *error) {
    if (!version_find(db, text, ".", &(roster){0}, found, error)) {
        return false;
    }
    if (found->history.count > 0) {
        return true;
    }
    desc_error_set(error, "%s holds no version of '%s'", store_path(db), text);
    return found->history.entries.count > 0
               ? desc_fail(error, "%s; it was rejected each time", error->message)
               : entries_suggest(db, text, error);
}

static bool write_source(store *db, const chosen_version *which, const char *path,
                         desc_error *error) {
    bool ok = (which->version || desc_fail(error, "-o writes one version; say which, as in %s@%zu",
                                           which->name, which->history.count)) &&
              version_export(db, which, path, error);
    if (ok && strcmp(path, "-") != 0) {
        console_note("Wrote version %zu to %s.", which->version, path);
    }
    return ok;
}

static exit_status show_history(const arguments *given, desc_error *error) {
    output_format format;
    chosen_version found = {0};
    const char *path = flag_text(given, &output_flag);
    if (path) {
        output_warn_unused(given, &format_flag, "-o writes the source");
    }
    store *db = flag_format(given, &format, error)
                    ? store_open(flag_database(given), STORE_READ, error)
                    : NULL;
    bool ok = db && find(db, given->operands[0], &found, error) &&
              (path ? write_source(db, &found, path, error)
                    : version_list_print(db, &found, format, error));
    chosen_version_free(&found);
    store_close(db);
    return status_of(ok);
}

const command history_command = {
    .name = "history",
    .operands = "NAME[@VERSION]",
    .summary = "list a strategy's versions, or get one back",
    .description =
        "Lists each different source that has played under this name or path, oldest first, with "
        "its scores on the grids that the versions have in common.\n"
        "A VERSION is a number, a run's tag, `best` or `previous`. NAME@VERSION is a strategy to "
        "every command, even after the file is gone.",
    .examples = "desc history mine\n"
                "desc compare mine@best mine.c\n"
                "desc history mine@3 -o old.c\n",
    .min_operands = 1,
    .max_operands = 1,
    .flags = FLAGS(&output_flag, &format_flag, &db_flag),
    .run = show_history,
};
