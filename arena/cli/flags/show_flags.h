/* The flags that say how to show anything that is animated: a match or a search. */
#pragma once

#include "arena/cli/parser/command.h"
#include "arena/views/terminal/show.h"

extern const flag delay_flag, frame_flag, cast_flag;

bool show_options_read(const arguments *given, show_options *options, desc_error *error);
