/* Recording an animation as asciicast v2, which asciinema plays.
 *
 * There is one event for each frame, holding only what changed, always in UTF-8 and 256 colours.
 * The screen is as large as square cells need, from 80x24 up to 168x56. */
#pragma once

#include "arena/views/terminal/playback.h"

typedef struct cast_setup {
    const char *path;
    const char *title; /* any bytes */
    area picture;      /* the rows and columns wished for; large ones are cut down */
} cast_setup;

/* One event for each frame from 0 to play->last, in 256 colours and UTF-8. Each sends only what
 * has changed. The file appears whole or not at all. */
bool cast_write(const cast_setup *setup, const animation *film, playback *play, desc_error *error);
