/* Showing a match in whichever way the options and standard output call for. */
#pragma once

#include "arena/match/replay.h"

enum { NO_FRAME = -1 };

typedef struct show_options {
    int64_t delay_ms;
    int64_t frame;    /* or NO_FRAME */
    const char *cast; /* or NULL; never together with a frame */
} show_options;

/* Fails if --frame asks for one after `last`. `subject` is "match" or "search". */
bool show_check_frame(int64_t frame, int64_t last, const char *subject, desc_error *error);

/* The other matches of a tournament, for the player's keys to step through. */
typedef struct playlist {
    size_t strategy_count, grid_count;
    size_t strategy, grid; /* of the match shown first */
    /* Fills `match`, which the player then frees. It may fail: a shard lacks most matches. */
    bool (*load)(void *context, size_t strategy, size_t grid, replay *match, desc_error *error);
    void *context;
} playlist;

typedef struct showing {
    const replay *match;
    const replay *rival;    /* NULL, or a match on the same grid to show beside it */
    const playlist *others; /* or NULL */
    replay *taken_over; /* zeroed; set to the moves so far if the viewer asks to play on by hand */
} showing;

/* Fails if --frame asks for one after the end of the longer match. */
bool show_check_match_frame(const showing *what, int64_t frame, desc_error *error);

/* With --cast, writes that file. Otherwise animates on a terminal; into a pipe, or with --frame,
 * prints one frame as plain text. */
bool show(const showing *what, const show_options *options, desc_error *error);
