/* The spam nearest the heads, and how far each is from every cell round about. Distances go round
 * walls and round the middle of the body as it lay when the table was built. */
#pragma once

#include <stddef.h>

#include <desc/strategy.h>

#include "core/planner/budget.h"

enum {
    DESC_TABLE_MAX_VERTICES = UINT16_MAX,
    DESC_TABLE_MAX_SPAM = 4096,
    DESC_NOWHERE = 0, /* the vertex of every cell that is not in the table */
    DESC_FAR = 255    /* the distance to what is at least this far, or out of reach */
};

/* A cell in the table. Vertices and spam are numbered by their distance from the heads. */
typedef struct desc_vertex {
    int32_t cell; /* its index in the view's cells */
    uint16_t neighbors[4];
    uint8_t from_heads;
} desc_vertex;

typedef struct desc_table {
    int32_t stride;
    uint16_t *vertex_of; /* by cell index, which is negative in the ring above the grid */
    desc_vertex *vertices;
    uint16_t *queue;
    int32_t vertex_count, spam_count;
    uint16_t spam_vertices[DESC_TABLE_MAX_SPAM];
    uint8_t *distances; /* a row of spam for each spam, and then one of vertices */
    size_t capacity;    /* of `distances`, which limits the table's size */
    bool has_rows;      /* whether there are rows of vertices */
    bool full;
} desc_table;

/* For views with this one's size. False if memory runs out; free `table` either way. */
bool desc_table_init(desc_table *table, const desc_view *view, size_t capacity);
void desc_table_free(desc_table *table);

/* Fills the table anew, from the heads outwards until the table is full. The
 * `free_ends` cells at each end of the body count as free, since they soon will be. */
void desc_table_build(desc_table *table, const desc_view *view, int32_t free_ends,
                      desc_budget *budget);

/* The same for a tour alone, which leaves room for far more spam: there are no rows of vertices,
 * and distances beyond the `reach` vertices nearest to each spam are estimates. */
void desc_table_survey(desc_table *table, const desc_view *view, int32_t reach,
                       desc_budget *budget);

/* By vertex. */
static inline const uint8_t *desc_table_row(const desc_table *table, int32_t spam) {
    return &table->distances[table->spam_count * table->spam_count + spam * table->vertex_count];
}

static inline const desc_vertex *desc_table_spam(const desc_table *table, int32_t spam) {
    return &table->vertices[table->spam_vertices[spam]];
}

static inline uint8_t desc_table_distance(const desc_table *table, int32_t spam, int32_t other) {
    return table->distances[spam * table->spam_count + other];
}
