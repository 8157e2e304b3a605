/* What goes into the file that a flag names. */
#pragma once

#include "arena/cli/flags/common_flags.h"
#include "arena/match/replay.h"
#include "arena/views/terminal/show.h"

/* The first four are the output formats. */
typedef enum file_kind {
    FILE_TEXT,
    FILE_JSON,
    FILE_CSV,
    FILE_MARKDOWN,
    FILE_PAGE,
    FILE_CAST,
    FILE_GRID
} file_kind;

/* For a flag's `writes`. */
enum {
    WRITES_TABLES = 1 << FILE_JSON | 1 << FILE_CSV | 1 << FILE_MARKDOWN,
    WRITES_REPLAY = 1 << FILE_JSON | 1 << FILE_PAGE,
};

typedef struct output {
    const char *path; /* NULL if the flag was not given */
    file_kind kind;
} output;

/* The kind is that of the file's ending if the flag can write it, and otherwise `usual`. With
 * `by_format`, a --format that was given (and is `usual`) counts for more than any ending but a
 * page's. An ending or a --format that is not honoured gets a warning. */
output output_resolve(const arguments *given, const flag *which, file_kind usual, bool by_format);

/* Warns if that flag was given. */
void output_warn_unused(const arguments *given, const flag *unused, const char *reason);

/* Fails now if the file could not be written later, so that a mistyped path costs no work. */
bool output_try(const output *to, desc_error *error);

/* Does nothing without a path. Only a page takes the rival, the delay and the frame. */
bool output_showing(const output *to, const showing *what, const show_options *options,
                    desc_error *error);

/* The same, for one match with the usual options. */
bool output_replay(const output *to, const replay *match, desc_error *error);
