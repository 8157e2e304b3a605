#include <string.h>

#include "arena/base/console.h"
#include "arena/base/path.h"
#include "arena/cli/commands/commands.h"
#include "arena/cli/flags/contest_flags.h"
#include "arena/cli/flags/output.h"
#include "arena/views/report/version_diff.h"
#include "arena/views/report/version_list.h"

static const flag output_flag = {
    .name = "output",
    .letter = 'o',
    .value = "PATH",
    .help = "write that version's source to this file, or several to this folder"};
static const flag diff_flag = {.name = "diff",
                               .value = "NAME@VERSION",
                               .help =
                                   "show what changed in the source, from that version to this"};

static bool find(store *db, const char *text, chosen_version *found, desc_error *error) {
    typed_name typed = stored_name_parse(db, text);
    bool ok = !*typed.params
                  ? version_find(db, &typed, ".", &(roster){0}, found, error)
                  : desc_fail(error, "parameters make no version; leave out %s", typed.params);
    typed_name_free(&typed);
    if (!ok || found->history.count > 0) {
        return ok;
    }
    desc_error_set(error, "%s holds no version of '%s'", store_path(db), text);
    return found->history.entrant_count > 0
               ? desc_fail(error, "%s; it was rejected each time", error->message)
               : competitors_suggest(db, text, error);
}

static bool is_one_version(const chosen_version *which, const char *doing, desc_error *error) {
    return which->version || desc_fail(error, "%s; say which, as in %s@%zu", doing, which->name,
                                       which->history.count);
}

static bool show_changes(store *db, const chosen_version *from, const char *other,
                         desc_error *error) {
    static const char doing[] = "--diff compares two versions";
    chosen_version to = {0};
    bool is_number = *other && !other[strspn(other, "0123456789")];
    char *text = is_number ? string_format("%s@%s", from->name, other) : string_copy(other);
    bool ok = is_one_version(from, doing, error) && find(db, text, &to, error) &&
              is_one_version(&to, doing, error) && version_diff_print(db, from, &to, error);
    chosen_version_free(&to);
    free(text);
    return ok;
}

static bool write_source(store *db, const chosen_version *which, const char *path,
                         desc_error *error) {
    bool ok = is_one_version(which, "-o writes one version", error) &&
              version_export(db, which, path, error);
    if (ok && strcmp(path, "-") != 0) {
        console_note("Wrote version %zu to %s.", which->version, path);
    }
    return ok;
}

static bool check_output(const arguments *given, const char *path, desc_error *error) {
    if (flag_given(given, &diff_flag) && (path || flag_given(given, &format_flag))) {
        return desc_fail(error, "--diff prints a unified diff; leave out -o and --format");
    }
    return !path ||
           (output_check_format(given, &output_flag, &(output){path, .kind = FILE_SOURCE}, error) &&
            (path_is_folder(path) ||
             output_check_ending(&output_flag, path, 1 << FILE_TEXT | 1 << FILE_SOURCE, error)));
}

static exit_status show_history(const arguments *given, desc_error *error) {
    output_format format;
    chosen_version found = {0};
    const char *path = flag_text(given, &output_flag), *other = flag_text(given, &diff_flag);
    store *db = flag_format(given, &format, error) && check_output(given, path, error)
                    ? store_open(flag_database(given), STORE_READ, error)
                    : NULL;
    bool ok = db && find(db, given->operands[0], &found, error) &&
              (other  ? show_changes(db, &found, other, error)
               : path ? write_source(db, &found, path, error)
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
                "desc history mine@2 --diff mine@3\n"
                "desc history mine@3 -o old.c\n",
    .min_operands = 1,
    .max_operands = 1,
    .flags = FLAGS(&output_flag, &diff_flag, &format_flag, &db_flag),
    .run = show_history,
};
