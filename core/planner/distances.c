#include "core/planner/distances.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/numbers.h"

/* In `vertex_of` while a table is built: a cell of the body that may become a vertex. */
enum { FREE_END = UINT16_MAX };

bool desc_table_init(desc_table *table, const desc_view *view, size_t capacity) {
    size_t cells = (size_t)(view->rows + 2) * (size_t)view->stride;
    size_t vertices = DESC_MIN(cells, DESC_TABLE_MAX_VERTICES);
    size_t spam = DESC_MIN((size_t)view->spam_left + 1, DESC_TABLE_MAX_SPAM);
    capacity = DESC_MIN(capacity, (vertices + spam) * spam);
    uint16_t *block = calloc(cells, sizeof *block);
    *table = (desc_table){.stride = view->stride,
                          .vertex_of = block ? block + view->stride + 1 : NULL,
                          .vertices = calloc(vertices, sizeof(desc_vertex)),
                          .queue = calloc(vertices + 1, sizeof(uint16_t)),
                          .distances = malloc(capacity),
                          .capacity = capacity};
    return table->vertex_of && table->vertices && table->queue && table->distances;
}

void desc_table_free(desc_table *table) {
    free(table->vertex_of ? table->vertex_of - table->stride - 1 : NULL);
    free(table->vertices);
    free(table->queue);
    free(table->distances);
}

/* A survey has one row of vertices, to work in. */
static size_t size_for(const desc_table *table, size_t vertices, size_t spam) {
    return spam * spam + vertices * (table->has_rows ? spam : 1);
}

static void add_vertex(desc_table *table, int32_t cell, bool is_spam, int32_t from_heads) {
    int32_t spam_count = table->spam_count + is_spam;
    if (table->vertex_count == DESC_TABLE_MAX_VERTICES || spam_count > DESC_TABLE_MAX_SPAM ||
        size_for(table, (size_t)table->vertex_count + 1, (size_t)spam_count) > table->capacity) {
        table->full = true;
        return;
    }
    uint16_t vertex = (uint16_t)table->vertex_count++;
    table->vertex_of[cell] = vertex;
    table->vertices[vertex] = (desc_vertex){cell, .from_heads = DESC_MIN(from_heads, DESC_FAR)};
    if (is_spam) {
        table->spam_vertices[table->spam_count++] = vertex;
    }
}

static void spread_from_heads(desc_table *table, const desc_view *view) {
    const int32_t offsets[] = {-table->stride, 1, table->stride, -1};
    for (int32_t head = DESC_HEAD_A; head <= DESC_HEAD_B; head++) {
        add_vertex(table, desc_cell_index(view, desc_head(view, head)), false, 0);
    }
    for (int32_t vertex = 1; vertex < table->vertex_count && !table->full; vertex++) {
        desc_vertex from = table->vertices[vertex];
        for (int32_t direction = 0; direction < 4; direction++) {
            int32_t cell = from.cell + offsets[direction];
            uint8_t kind = view->cells[cell];
            if (table->vertex_of[cell] == (kind < DESC_WALL ? DESC_NOWHERE : FREE_END)) {
                add_vertex(table, cell, kind == DESC_SPAM, from.from_heads + 1);
            }
        }
    }
}

static void relabel_ends(desc_table *table, const desc_view *view, int32_t count, uint16_t from,
                         uint16_t to) {
    for (int32_t i = 0; i < count && i < view->length; i++) {
        uint16_t *a = &table->vertex_of[desc_cell_index(view, view->body[i])];
        uint16_t *b = &table->vertex_of[desc_cell_index(view, view->body[view->length - 1 - i])];
        *a = *a == from ? to : *a;
        *b = *b == from ? to : *b;
    }
}

static void link_vertices(desc_table *table) {
    const int32_t offsets[] = {-table->stride, 1, table->stride, -1};
    for (int32_t vertex = 1; vertex < table->vertex_count; vertex++) {
        desc_vertex *at = &table->vertices[vertex];
        for (int32_t direction = 0; direction < 4; direction++) {
            at->neighbors[direction] = table->vertex_of[at->cell + offsets[direction]];
        }
    }
}

/* Sets the distances of about `reach` vertices, which must be DESC_FAR, and leaves those vertices
 * in the queue. Returns how many there are. */
static int32_t measure_from(desc_table *table, int32_t spam, int32_t reach, uint8_t *distances) {
    uint16_t *queue = table->queue;
    int32_t queued = 1;
    queue[0] = table->spam_vertices[spam];
    distances[queue[0]] = distances[DESC_NOWHERE] = 0;
    for (int32_t i = 0; i < queued && queued < reach && distances[queue[i]] < DESC_FAR - 1; i++) {
        desc_vertex from = table->vertices[queue[i]];
        uint8_t further = distances[queue[i]] + 1;
        /* Without branches, which could not be predicted. */
#pragma GCC unroll 4
        for (int32_t direction = 0; direction < 4; direction++) {
            uint16_t to = from.neighbors[direction];
            uint8_t known = distances[to];
            queue[queued] = to;
            queued += known == DESC_FAR;
            distances[to] = DESC_MIN(known, further);
        }
    }
    distances[DESC_NOWHERE] = DESC_FAR;
    return queued;
}

static void find_vertices(desc_table *table, const desc_view *view, int32_t free_ends,
                          desc_budget *budget) {
    for (int32_t vertex = 1; vertex < table->vertex_count; vertex++) {
        table->vertex_of[table->vertices[vertex].cell] = DESC_NOWHERE;
    }
    table->vertex_count = 1;
    table->spam_count = 0;
    table->full = false;
    relabel_ends(table, view, free_ends, DESC_NOWHERE, FREE_END);
    spread_from_heads(table, view);
    relabel_ends(table, view, free_ends, FREE_END, DESC_NOWHERE);
    link_vertices(table);
    desc_budget_spend(budget, WORK_PER_VERTEX * table->vertex_count);
}

static void gather(desc_table *table, int32_t spam, const uint8_t *by_vertex) {
    uint8_t *by_spam = &table->distances[spam * table->spam_count];
    for (int32_t other = 0, count = table->spam_count; other < count; other++) {
        by_spam[other] = by_vertex[table->spam_vertices[other]];
    }
}

void desc_table_build(desc_table *table, const desc_view *view, int32_t free_ends,
                      desc_budget *budget) {
    table->has_rows = true;
    find_vertices(table, view, free_ends, budget);
    for (int32_t spam = 0; spam < table->spam_count; spam++) {
        uint8_t *row = (uint8_t *)desc_table_row(table, spam);
        memset(row, DESC_FAR, (size_t)table->vertex_count);
        measure_from(table, spam, INT32_MAX, row);
        gather(table, spam, row);
    }
    desc_budget_spend(budget, (int64_t)WORK_PER_DISTANCE * table->spam_count * table->vertex_count);
}

/* Two spam that are out of each other's reach are as far apart as the longer reach, or as they
 * would be without walls, and a quarter. */
static void estimate_the_rest(desc_table *table, const uint8_t *radii) {
    int32_t count = table->spam_count;
    for (int32_t spam = 0; spam < count; spam++) {
        div_t from = div(desc_table_spam(table, spam)->cell, table->stride);
        for (int32_t other = 0; other < spam; other++) {
            uint8_t *there = &table->distances[spam * count + other];
            uint8_t *back = &table->distances[other * count + spam];
            int32_t cell = desc_table_spam(table, other)->cell;
            int32_t straight =
                abs(cell / table->stride - from.quot) + abs(cell % table->stride - from.rem);
            int32_t radius = DESC_MAX(radii[spam], radii[other]), known = DESC_MIN(*there, *back);
            int32_t estimate = DESC_MIN(DESC_MAX(radius, straight) * 5 / 4, DESC_FAR);
            *there = *back = (uint8_t)(known < DESC_FAR ? known : estimate);
        }
    }
}

void desc_table_survey(desc_table *table, const desc_view *view, int32_t reach,
                       desc_budget *budget) {
    table->has_rows = false;
    find_vertices(table, view, 0, budget);
    uint8_t radii[DESC_TABLE_MAX_SPAM], *row = (uint8_t *)desc_table_row(table, 0);
    memset(row, DESC_FAR, (size_t)table->vertex_count);
    for (int32_t spam = 0; spam < table->spam_count; spam++) {
        int32_t count = measure_from(table, spam, reach, row);
        gather(table, spam, row);
        radii[spam] = count < reach ? DESC_FAR : row[table->queue[count - 1]];
        for (int32_t i = 0; i < count; i++) {
            row[table->queue[i]] = DESC_FAR;
        }
        desc_budget_spend(budget,
                          WORK_PER_DISTANCE * count + WORK_PER_SPAM_PAIR * table->spam_count);
    }
    estimate_the_rest(table, radii);
}
