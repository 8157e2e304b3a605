/* Showing a match in whichever way the options and standard output call for. */
#pragma once

#include "arena/views/terminal/showing.h"

enum { NO_FRAME = -1 };

typedef struct show_options {
    int64_t delay_ms;
    int64_t frame;    /* or NO_FRAME */
    const char *cast; /* or NULL; never together with a frame */
} show_options;

/* Fails if --frame asks for one after `last`. `subject` is "match" or "search". */
bool show_check_frame(int64_t frame, int64_t last, const char *subject, desc_error *error);

/* Fails if --frame asks for one after the end of the longer match. */
bool show_check_match_frame(const showing *what, int64_t frame, desc_error *error);

/* With --cast, writes that file. Otherwise animates on a terminal; into a pipe, or with --frame,
 * prints one frame as plain text. */
bool show(const showing *what, const show_options *options, desc_error *error);
