/* What playback draws of itself. */
#pragma once

#include "arena/views/terminal/playback.h"

/* On the last row: the state, the frame, a progress bar and the delay, or the message. */
void controls_draw_status(canvas *page, const playback *play, bool has_keyboard);
void controls_draw_live_status(canvas *page, const playback *play, const char *keys);

/* A box over the middle of the picture, listing the keys. */
void controls_draw_help(canvas *page, const animation *film);
