/* Talking to the user. Text printed through these is made safe for a terminal first. */
#pragma once

#include <stdio.h>

#include "core/base/error.h"

/* A terminal that can move its cursor. */
bool console_is_terminal(FILE *stream);
/* The same, unless NO_COLOR is set. */
bool console_has_colour(FILE *stream);

void console_print(FILE *stream, const char *format, ...) DESC_PRINTF(2, 3);

/* Lines on standard error; the last two start with "desc: warning: " and "desc: ". */
void console_note(const char *format, ...) DESC_PRINTF(1, 2);
#define console_warn(...) console_note("desc: warning: " __VA_ARGS__)
void console_error(const desc_error *error);
