/* A finding's plot as SVG, for a page that study.css styles. */
#pragma once

#include <stdio.h>

#include "arena/lab/study.h"

/* The finding has at least one point. */
void svg_plot_write(FILE *out, const finding *found);
