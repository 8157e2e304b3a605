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
    capacity = DESC_MIN(capacity, vertices * spam);
    uint16_t *block = calloc(cells, sizeof *block);
    *table = (desc_table){.stride = view->stride,
                          .vertex_of = block ? block + view->stride + 1 : NULL,
                          .vertices = calloc(vertices, sizeof(desc_vertex)),
                          .queue = calloc(vertices, sizeof(uint16_t)),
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

static void add_vertex(desc_table *table, int32_t cell, bool is_spam, int32_t from_heads) {
    int32_t spam_count = table->spam_count + is_spam;
    if (table->vertex_count == DESC_TABLE_MAX_VERTICES || spam_count > DESC_TABLE_MAX_SPAM ||
        (size_t)(table->vertex_count + 1) * (size_t)spam_count > table->capacity) {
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

static void measure_from(desc_table *table, int32_t spam) {
    uint8_t *distances = &table->distances[spam * table->vertex_count];
    uint16_t *queue = table->queue;
    memset(distances, DESC_FAR, (size_t)table->vertex_count);
    queue[0] = table->spam_vertices[spam];
    distances[queue[0]] = distances[DESC_NOWHERE] = 0;
    for (int32_t i = 0, queued = 1; i < queued && distances[queue[i]] < DESC_FAR - 1; i++) {
        desc_vertex from = table->vertices[queue[i]];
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

void desc_table_build(desc_table *table, const desc_view *view, int32_t free_ends,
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
    for (int32_t spam = 0; spam < table->spam_count; spam++) {
        measure_from(table, spam);
    }
    int64_t work_per_vertex = WORK_PER_VERTEX + WORK_PER_DISTANCE * table->spam_count;
    desc_budget_spend(budget, table->vertex_count * work_per_vertex);
}
