/* A finding's plot in characters, under 80 columns wide. */
#pragma once

#include <stdio.h>

#include "arena/lab/study.h"

typedef struct plot_style {
    bool unicode; /* lines of Braille dots, eight to a character, in place of plain ASCII */
    bool colour;
} plot_style;

/* Plain for anything but a terminal, so that a file's content does not depend on the locale. */
plot_style plot_style_for(FILE *out);

/* The finding has at least one point. */
void text_plot_print(FILE *out, const finding *found, plot_style style);
