/* The flags that say how to show anything that is animated: a match or a search. */
#ifndef ARENA_CLI_SHOW_FLAGS_H
#define ARENA_CLI_SHOW_FLAGS_H

#include "arena/cli/command.h"

extern const flag delay_flag, frame_flag, cast_flag;

enum { NO_FRAME = -1 };

typedef struct show_options {
    int64_t delay_ms;
    int64_t frame;    /* or NO_FRAME */
    const char *cast; /* or NULL; never together with a frame */
} show_options;

bool show_options_read(const arguments *given, show_options *options, desc_error *error);

/* Refuses bad values, so that a command can do so before it plays a match. */
bool show_check_flags(const arguments *given, desc_error *error);

/* Fails if --frame asks for one after `last`. `subject` is "match" or "search". */
bool show_check_frame(int64_t frame, int64_t last, const char *subject, desc_error *error);

#endif
