#include "core/planner/distances.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/numbers.h"

enum { WORK_PER_PLACE = 50, WORK_PER_DISTANCE = 6 };
enum { MARGIN = 6 };

/* In `place_of` while a chart is drawn: a cell of the body that may become a place. */
enum { YIELDING = UINT16_MAX };

bool desc_chart_init(desc_chart *chart, const desc_view *view, size_t capacity) {
    size_t cells = (size_t)(view->rows + 2) * (size_t)view->stride;
    size_t places = DESC_MIN(cells, DESC_CHART_MAX_PLACES);
    size_t spam = DESC_MIN((size_t)view->spam_left + 1, DESC_CHART_MAX_SPAM);
    capacity = DESC_MIN(capacity, places * spam);
    uint16_t *block = calloc(cells, sizeof *block);
    *chart = (desc_chart){.stride = view->stride,
                          .place_of = block ? block + view->stride + 1 : NULL,
                          .places = calloc(places, sizeof(desc_place)),
                          .queue = calloc(places, sizeof(uint16_t)),
                          .distances = malloc(capacity),
                          .capacity = capacity};
    return chart->place_of && chart->places && chart->queue && chart->distances;
}

void desc_chart_free(desc_chart *chart) {
    free(chart->place_of ? chart->place_of - chart->stride - 1 : NULL);
    free(chart->places);
    free(chart->queue);
    free(chart->distances);
    chart->place_of = NULL;
}

static int32_t offset_towards(const desc_chart *chart, int32_t direction) {
    desc_pos step = desc_neighbor((desc_pos){0, 0}, direction);
    return step.row * chart->stride + step.col;
}

static void add_place(desc_chart *chart, int32_t cell, bool is_spam, int32_t from_heads) {
    int32_t spam_count = chart->spam_count + is_spam;
    if (chart->place_count == DESC_CHART_MAX_PLACES || spam_count > DESC_CHART_MAX_SPAM ||
        (size_t)(chart->place_count + 1) * (size_t)spam_count > chart->capacity) {
        chart->full = true;
        return;
    }
    uint16_t place = (uint16_t)chart->place_count++;
    chart->place_of[cell] = place;
    chart->places[place] = (desc_place){cell, .from_heads = DESC_MIN(from_heads, DESC_FAR)};
    if (is_spam) {
        chart->spam_places[chart->spam_count++] = place;
    }
}

/* The area, the nearer head, and a margin round them for detours. */
static desc_area surroundings(const desc_view *view, desc_area area) {
    desc_pos a = desc_head(view, DESC_HEAD_A), b = desc_head(view, DESC_HEAD_B);
    desc_pos head = desc_area_distance(area, a) <= desc_area_distance(area, b) ? a : b;
    return (desc_area){
        {DESC_MIN(area.first.row, head.row) - MARGIN, DESC_MIN(area.first.col, head.col) - MARGIN},
        {DESC_MAX(area.end.row, head.row) + MARGIN, DESC_MAX(area.end.col, head.col) + MARGIN}};
}

static void spread_from_heads(desc_chart *chart, const desc_view *view, desc_area area) {
    desc_area limits = surroundings(view, area);
    for (int32_t head = DESC_HEAD_A; head <= DESC_HEAD_B; head++) {
        add_place(chart, desc_cell_index(view, desc_head(view, head)), false, 0);
    }
    for (int32_t place = 1; place < chart->place_count && !chart->full; place++) {
        desc_place from = chart->places[place];
        for (int32_t direction = 0; direction < 4; direction++) {
            desc_pos to = desc_neighbor(desc_chart_position(chart, from.cell), direction);
            int32_t cell = desc_cell_index(view, to);
            uint8_t kind = view->cells[cell];
            if (chart->place_of[cell] == (kind < DESC_WALL ? DESC_NOWHERE : YIELDING) &&
                desc_area_contains(limits, to)) {
                add_place(chart, cell, kind == DESC_SPAM && desc_area_contains(area, to),
                          from.from_heads + 1);
            }
        }
    }
}

static void relabel_ends(desc_chart *chart, const desc_view *view, int32_t count, uint16_t from,
                         uint16_t to) {
    for (int32_t i = 0; i < count && i < view->length; i++) {
        uint16_t *a = &chart->place_of[desc_cell_index(view, view->body[i])];
        uint16_t *b = &chart->place_of[desc_cell_index(view, view->body[view->length - 1 - i])];
        *a = *a == from ? to : *a;
        *b = *b == from ? to : *b;
    }
}

static void link_places(desc_chart *chart) {
    for (int32_t place = 1; place < chart->place_count; place++) {
        desc_place *at = &chart->places[place];
        for (int32_t direction = 0; direction < 4; direction++) {
            at->neighbors[direction] = chart->place_of[at->cell + offset_towards(chart, direction)];
        }
    }
}

static void measure_from(desc_chart *chart, int32_t spam) {
    uint8_t *distances = &chart->distances[spam * chart->place_count];
    uint16_t *queue = chart->queue;
    memset(distances, DESC_FAR, (size_t)chart->place_count);
    queue[0] = chart->spam_places[spam];
    distances[queue[0]] = distances[DESC_NOWHERE] = 0;
    for (int32_t i = 0, queued = 1; i < queued && distances[queue[i]] < DESC_FAR - 1; i++) {
        desc_place from = chart->places[queue[i]];
        uint8_t further = distances[queue[i]] + 1;
        /* Without branches, which could not be predicted. */
        for (int32_t direction = 0; direction < 4; direction++) {
            uint16_t to = from.neighbors[direction];
            uint8_t known = distances[to];
            queue[queued] = to;
            queued += known == DESC_FAR;
            distances[to] = DESC_MIN(known, further);
        }
    }
    distances[DESC_NOWHERE] = DESC_FAR;
}

void desc_chart_draw(desc_chart *chart, const desc_view *view, desc_area area, int32_t yielding,
                     desc_budget *budget) {
    for (int32_t place = 1; place < chart->place_count; place++) {
        chart->place_of[chart->places[place].cell] = DESC_NOWHERE;
    }
    chart->place_count = 1;
    chart->spam_count = 0;
    chart->full = false;
    relabel_ends(chart, view, yielding, DESC_NOWHERE, YIELDING);
    spread_from_heads(chart, view, area);
    relabel_ends(chart, view, yielding, YIELDING, DESC_NOWHERE);
    link_places(chart);
    for (int32_t spam = 0; spam < chart->spam_count; spam++) {
        measure_from(chart, spam);
    }
    int64_t work_per_place = WORK_PER_PLACE + WORK_PER_DISTANCE * chart->spam_count;
    desc_budget_spend(budget, chart->place_count * work_per_place);
}
