#include "arena/cli/flags/output.h"

#include "arena/base/console.h"
#include "arena/base/output_file.h"
#include "arena/base/path.h"
#include "arena/inputs/replays/replay_file.h"
#include "arena/views/terminal/playback.h"
#include "arena/views/web/page.h"

static const struct {
    const char *name, *endings[3];
} kinds[] = {
    [FILE_TEXT] = {"plain text", {".txt"}},
    [FILE_JSON] = {"JSON", {".json"}},
    [FILE_CSV] = {"CSV", {".csv"}},
    [FILE_MARKDOWN] = {"Markdown", {".md"}},
    [FILE_PAGE] = {"a web page", {".html", ".htm"}},
    [FILE_CAST] = {"an asciicast", {".cast"}},
    [FILE_GRID] = {"a grid", {".grid"}},
};

static file_kind kind_of_ending(const char *path, file_kind otherwise) {
    for (file_kind kind = 0; kind < COUNT_OF(kinds); kind++) {
        for (const char *const *ending = kinds[kind].endings; *ending; ending++) {
            if (path_has_ending(path, *ending)) {
                return kind;
            }
        }
    }
    return otherwise;
}

output output_resolve(const arguments *given, const flag *which, file_kind usual, bool by_format) {
    output to = {flag_text(given, which), usual};
    if (!to.path) {
        return to;
    }
    const char *format = flag_text(given, &format_flag);
    file_kind named = kind_of_ending(to.path, usual);
    if (which->writes >> named & 1 && !(by_format && format && named != FILE_PAGE)) {
        to.kind = named;
    }
    if (to.kind != named) {
        console_warn("%s gets %s, though its ending is that of %s", to.path, kinds[to.kind].name,
                     kinds[named].name);
    } else if (by_format && format && to.kind != usual) {
        console_warn("--format %s is not honoured: %s gets %s, by its ending", format, to.path,
                     kinds[to.kind].name);
    }
    return to;
}

bool output_try(const output *to, desc_error *error) {
    output_file file = {0};
    bool ok = !to->path || output_open(&file, to->path, error);
    output_discard(&file);
    return ok;
}

bool output_showing(const output *to, const showing *what, const show_options *options,
                    desc_error *error) {
    output_file file;
    if (!to->path) {
        return true;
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
