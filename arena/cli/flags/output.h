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
    FILE_GRID,
    FILE_SOURCE,
    FILE_FOREIGN, /* a well-known format that desc never writes */
    FILE_ANY      /* no ending, or one that names no format */
} file_kind;

/* For a flag's `writes`. */
enum {
    WRITES_TABLES = 1 << FILE_JSON | 1 << FILE_CSV | 1 << FILE_MARKDOWN,
    WRITES_REPLAY = 1 << FILE_JSON | 1 << FILE_PAGE | 1 << FILE_GRID,
};

typedef struct output {
    const char *path; /* NULL if the flag was not given */
    file_kind kind;
    const char *db_path; /* which knows the grids that are secret */
    bool is_secret;      /* the grid's own file says so */
} output;

/* The kind is that of the file's ending, or `usual` if that names no format. Fails if the flag
 * cannot write that kind, or if it goes to standard output and --format asks for another. */
bool output_resolve(const arguments *given, const flag *which, file_kind usual, output *to,
                    desc_error *error);

/* Fails if the ending names a kind that is not among `writes`. */
bool output_check_ending(const flag *which, const char *path, unsigned writes, desc_error *error);

/* For a file that takes the place of standard output: fails if --format asks for another kind. */
bool output_check_format(const arguments *given, const flag *which, const output *to,
                         desc_error *error);

bool output_is_stdout(const output *to);

/* Warns if that flag was given. */
void output_warn_unused(const arguments *given, const flag *unused, const char *reason);

/* Fails now if the file could not be written later, so that a mistyped path costs no work. */
bool output_try(const output *to, desc_error *error);

/* Does nothing without a path. Only a page takes the rival, the delay and the frame. */
bool output_showing(const output *to, const showing *what, const show_options *options,
                    desc_error *error);

/* The same, for one match with the usual options. */
bool output_replay(const output *to, const replay *match, desc_error *error);
