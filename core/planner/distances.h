/* The spam of an area, and how far each is from every cell in and round it. Distances go round
 * walls and round the middle of the body as it lay when the chart was drawn. */
#ifndef DESC_PLANNER_DISTANCES_H
#define DESC_PLANNER_DISTANCES_H

#include <stddef.h>

#include "core/planner/budget.h"
#include "core/planner/tiles.h"

enum {
    DESC_CHART_MAX_PLACES = 1 << 14,
    DESC_CHART_MAX_SPAM = 1024,
    DESC_NOWHERE = 0, /* the place of every cell that is not on the chart */
    DESC_FAR = 255    /* the distance to what is at least this far, or out of reach */
};

/* A place is a charted cell. Places and spam are numbered by their distance from the heads. */
typedef struct desc_place {
    int32_t cell; /* its index in the view's cells */
    uint16_t neighbors[4];
    uint8_t from_heads;
} desc_place;

typedef struct desc_chart {
    int32_t stride;
    uint16_t *place_of; /* by cell index, which is negative in the ring above the grid */
    desc_place *places;
    uint16_t *queue;
    int32_t place_count, spam_count;
    uint16_t spam_places[DESC_CHART_MAX_SPAM];
    uint8_t *distances; /* a row of places for each spam */
    size_t capacity;    /* of `distances`, which limits the chart's size */
    bool full;
} desc_chart;

/* For views with this one's size. False if memory runs out; free `chart` either way. */
bool desc_chart_init(desc_chart *chart, const desc_view *view, size_t capacity);
void desc_chart_free(desc_chart *chart);

/* Charts an area in place of the last, from the heads outwards until the chart is full. The
 * `yielding` cells at each end of the body count as free, since they soon will be. */
void desc_chart_draw(desc_chart *chart, const desc_view *view, desc_area area, int32_t yielding,
                     desc_budget *budget);

static inline desc_pos desc_chart_position(const desc_chart *chart, int32_t cell) {
    return (desc_pos){cell / chart->stride, cell % chart->stride};
}

/* By place. */
static inline const uint8_t *desc_chart_distances(const desc_chart *chart, int32_t spam) {
    return &chart->distances[spam * chart->place_count];
}

static inline const desc_place *desc_chart_spam(const desc_chart *chart, int32_t spam) {
    return &chart->places[chart->spam_places[spam]];
}

static inline uint8_t desc_chart_gap(const desc_chart *chart, int32_t spam, int32_t other) {
    return desc_chart_distances(chart, spam)[chart->spam_places[other]];
}

#endif
