/* The flags that say how to show anything that is animated: a match or a search. */
#pragma once

#include "arena/cli/flags/output.h"
#include "arena/views/text/table.h"

extern const flag delay_flag, frame_flag, cast_flag;

bool show_options_read(const arguments *given, show_options *options, desc_error *error);

/* Fails if --frame would print a picture where --format asks for data. A page takes it instead. */
bool show_check_format(const arguments *given, output_format format, const output *file,
                       desc_error *error);
