/* Playing by hand, which `play` starts and either player can take over into. */
#pragma once

#include "arena/cli/flags/output.h"
#include "arena/views/terminal/show.h"

#define HUMAN "human"

/* Lets the person play on from the end of `match`, saves the game, and places its score. */
bool play_on_by_hand(const arguments *given, replay *match, const output *to, desc_error *error);

/* As show, and then plays by hand if the viewer takes over. */
bool show_or_take_over(const arguments *given, showing what, const show_options *options,
                       desc_error *error);
