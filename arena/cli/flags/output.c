#include "arena/cli/flags/output.h"

#include <string.h>

#include "arena/base/console.h"
#include "arena/base/output_file.h"
#include "arena/base/path.h"
#include "arena/cli/flags/contest_flags.h"
#include "arena/compile/language.h"
#include "arena/inputs/replays/replay_file.h"
#include "arena/store/recall.h"
#include "arena/views/terminal/playback.h"
#include "arena/views/web/page.h"
#include "core/formats/grid_file.h"

static const struct {
    const char *name;
    const char *const *endings;
} kinds[] = {
    [FILE_TEXT] = {"plain text", WORDS(".txt")},
    [FILE_JSON] = {"JSON", WORDS(".json")},
    [FILE_CSV] = {"CSV", WORDS(".csv")},
    [FILE_MARKDOWN] = {"Markdown", WORDS(".md", ".markdown")},
    [FILE_PAGE] = {"a web page", WORDS(".html", ".htm")},
    [FILE_CAST] = {"an asciicast", WORDS(".cast")},
    [FILE_GRID] = {"a grid", WORDS(".grid")},
    [FILE_SOURCE] = {"source code", NULL},
    [FILE_FOREIGN] = {"another format",
                      WORDS(".pdf", ".doc", ".docx", ".odt", ".rtf", ".tex", ".xls", ".xlsx",
                            ".ods", ".tsv", ".xml", ".yaml", ".yml", ".toml", ".ini", ".sql", ".db",
                            ".sqlite", ".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".mp4",
                            ".webm", ".zip", ".tar", ".tgz", ".gz", ".bz2", ".xz", ".zst", ".so",
                            ".map", ".maz", ".scen")},
};

static file_kind kind_of_ending(const char *path, file_kind otherwise) {
    for (file_kind kind = 0; kind < COUNT_OF(kinds); kind++) {
        if (path_has_any_ending(path, kinds[kind].endings)) {
            return kind;
        }
    }
    return is_source_name(path) || is_header_name(path) ? FILE_SOURCE : otherwise;
}

bool output_check_ending(const flag *which, const char *path, unsigned writes, desc_error *error) {
    file_kind named = kind_of_ending(path, FILE_ANY);
    if (named == FILE_ANY || writes >> named & 1) {
        return true;
    }
    if (!output_check(path, error)) { /* the graver mistake is named first */
        return false;
    }
    desc_error_set(error, "--%s %s: cannot write a %s file here, only", which->name, path,
                   strrchr(path, '.'));
    const char *joint = " ";
    for (file_kind kind = 0; kind < COUNT_OF(kinds); kind++) {
        if (writes >> kind & 1) {
            desc_error_set(error, "%s%s%s", error->message, joint, kinds[kind].name);
            if (kinds[kind].endings) {
                desc_error_set(error, "%s (%s)", error->message, kinds[kind].endings[0]);
            }
            joint = __builtin_popcount(writes >> kind) > 2 ? ", " : " or ";
        }
    }
    return false;
}

bool output_check_format(const arguments *given, const flag *which, const output *to,
                         desc_error *error) {
    output_format format;
    if (!flag_format(given, &format, error)) {
        return false;
    }
    return !to->path || !flag_given(given, &format_flag) || (file_kind)format == to->kind ||
           desc_fail(error, "--%s %s is %s, which --format %s contradicts; leave out one of them",
                     which->name, to->path, kinds[to->kind].name, flag_text(given, &format_flag));
}

bool output_resolve(const arguments *given, const flag *which, file_kind usual, output *to,
                    desc_error *error) {
    *to = (output){flag_text(given, which), usual, .db_path = flag_database(given)};
    if (!to->path) {
        return true;
    }
    to->kind = kind_of_ending(to->path, usual);
    return output_check_ending(which, to->path, which->writes, error) &&
           (!output_is_stdout(to) || output_check_format(given, which, to, error));
}

bool output_is_stdout(const output *to) {
    return to->path && (strcmp(to->path, "-") == 0 || strcmp(to->path, "/dev/stdout") == 0);
}

bool output_try(const output *to, desc_error *error) {
    output_file file = {0};
    bool ok = !to->path || output_open(&file, to->path, error);
    output_discard(&file);
    return ok;
}

static bool write_grid(const output *to, const desc_grid *grid, desc_error *error) {
    bool is_secret = to->is_secret;
    if (path_exists(to->db_path)) {
        store *db = store_open(to->db_path, STORE_READ, error);
        if (!db) {
            return false;
        }
        is_secret |= recall_is_secret(db, grid);
        store_close(db);
    }
    char *rows = must(desc_grid_format(grid));
    char *text = string_format("%s%s", is_secret ? SECRET_MARK "\n" : "", rows);
    bool ok = output_write(to->path, text, error);
    free(text);
    free(rows);
    return ok;
}

bool output_showing(const output *to, const showing *what, const show_options *options,
                    desc_error *error) {
    output_file file;
    if (!to->path) {
        return true;
    }
    if (to->kind == FILE_GRID) {
        return write_grid(to, &what->match->grid, error);
    }
    bool is_page = to->kind == FILE_PAGE;
    if ((is_page && !show_check_match_frame(what, options->frame, error)) ||
        !output_open(&file, to->path, error)) {
        return false;
    }
    if (is_page) {
        page_write_match(file.stream, what, options);
    } else {
        replay_write(file.stream, what->match);
    }
    return output_commit(&file, error);
}

bool output_replay(const output *to, const replay *match, desc_error *error) {
    show_options usual = {.delay_ms = DEFAULT_DELAY_MS, .frame = NO_FRAME};
    return output_showing(to, &(showing){.match = match}, &usual, error);
}

void output_warn_unused(const arguments *given, const flag *unused, const char *reason) {
    if (flag_given(given, unused)) {
        console_warn("--%s is not honoured: %s", unused->name, reason);
    }
}
