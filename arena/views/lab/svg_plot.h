/* A finding's plot as SVG, for a page that study.css styles. */
#ifndef ARENA_VIEWS_LAB_SVG_PLOT_H
#define ARENA_VIEWS_LAB_SVG_PLOT_H

#include <stdio.h>

#include "arena/lab/study.h"

/* The finding has at least one point. */
void svg_plot_write(FILE *out, const finding *found);

#endif
