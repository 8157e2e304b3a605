/* The axes of a finding's plot, for whatever draws it. */
#pragma once

#include "arena/lab/study.h"

/* Round numbers at equal distances, the first and last at the ends of the axis. */
typedef struct axis {
    bool is_logarithmic; /* then `first` and `step` are powers of ten */
    double first, step;
    int intervals; /* 1 to 7 */
} axis;

/* They cover every plotted point and its interval. The finding has at least one point. */
axis axis_of_x(const finding *found);
axis axis_of_y(const finding *found);

/* How far along the axis a value lies: 0 to 1, and the nearer end for one that is off it. */
double axis_place(const axis *along, double value);

/* The number at a tick, 0 to `intervals`: "0.25", "1500", "10k". */
typedef struct tick_label {
    char text[24];
} tick_label;
tick_label axis_label(const axis *along, int tick);
