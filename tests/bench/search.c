/* Times BFS and igraph_get_shortest_path on the same queries. Both produce each path, and neither
 * is charged for reading the map or building its graph. */
#include <igraph.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "core/formats/scenario.h"
#include "core/search/search.h"

#define MAP "Berlin_1_256"
enum { ROUNDS = 3, PATH_SIZE = 4096 };

typedef struct timing {
    double seconds; /* of the fastest round */
    long steps;     /* in all paths together */
} timing;

static double cpu_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

static void time_ours(const desc_map *map, const desc_scenario *scenario, timing *best) {
    double began = cpu_seconds();
    desc_search *search = desc_search_create(DESC_SEARCH_BFS, map->grid.rows, map->grid.cols);
    if (search) {
        desc_search_expect_many(search, map);
    }
    best->steps = 0;
    for (int32_t i = 0; search && i < scenario->count; i++) {
        desc_search_start_on(search, map, scenario->queries[i].from, &scenario->queries[i].to);
        desc_search_run(search);
        best->steps += desc_search_length(search);
    }
    desc_search_free(search);
    best->seconds = fmin(best->seconds, cpu_seconds() - began);
}

/* A vertex for each free cell and none for an obstacle, which suits igraph best. igraph aborts if
 * it runs out of memory. */
typedef struct free_cells {
    igraph_t graph;
    igraph_matrix_int_t vertices;
} free_cells;

static igraph_integer_t vertex_at(const free_cells *cells, desc_pos at) {
    return MATRIX(cells->vertices, at.row, at.col);
}

static void free_cells_init(free_cells *cells, const desc_grid *grid) {
    static const int32_t earlier[] = {DESC_NORTH, DESC_WEST};
    igraph_vector_int_t edges;
    igraph_vector_int_init(&edges, 0);
    igraph_matrix_int_init(&cells->vertices, grid->rows, grid->cols);
    igraph_integer_t count = 0;
    for (int32_t i = 0; i < grid->rows * grid->cols; i++) {
        desc_pos at = {i / grid->cols, i % grid->cols};
        if (*desc_grid_at(grid, at.row, at.col) == DESC_WALL) {
            continue;
        }
        MATRIX(cells->vertices, at.row, at.col) = count++;
        for (int side = 0; side < 2; side++) {
            desc_pos next = desc_neighbor(at, earlier[side]);
            if (*desc_grid_at(grid, next.row, next.col) != DESC_WALL) {
                igraph_vector_int_push_back(&edges, vertex_at(cells, at));
                igraph_vector_int_push_back(&edges, vertex_at(cells, next));
            }
        }
    }
    igraph_create(&cells->graph, &edges, count, IGRAPH_UNDIRECTED);
    igraph_vector_int_destroy(&edges);
}

static void free_cells_free(free_cells *cells) {
    igraph_destroy(&cells->graph);
    igraph_matrix_int_destroy(&cells->vertices);
}

static void time_igraph(const free_cells *cells, const desc_scenario *scenario, timing *best) {
    double began = cpu_seconds();
    igraph_vector_int_t path;
    igraph_vector_int_init(&path, 0);
    best->steps = 0;
    for (int32_t i = 0; i < scenario->count; i++) {
        const desc_query *query = &scenario->queries[i];
        igraph_get_shortest_path(&cells->graph, &path, NULL, vertex_at(cells, query->from),
                                 vertex_at(cells, query->to), IGRAPH_ALL);
        best->steps += igraph_vector_int_empty(&path) ? 0 : igraph_vector_int_size(&path) - 1;
    }
    igraph_vector_int_destroy(&path);
    best->seconds = fmin(best->seconds, cpu_seconds() - began);
}

static bool compare(const desc_map *map, const desc_scenario *scenario, desc_error *error) {
    free_cells cells;
    free_cells_init(&cells, &map->grid);
    igraph_set_warning_handler(igraph_warning_handler_ignore); /* of unreachable targets */
    timing ours = {.seconds = INFINITY}, theirs = ours;
    for (int round = 0; round < ROUNDS; round++) {
        time_ours(map, scenario, &ours);
        time_igraph(&cells, scenario, &theirs);
    }
    free_cells_free(&cells);
    if (ours.steps != theirs.steps) {
        return desc_fail(error, "our paths have %ld steps in all, but igraph's have %ld",
                         ours.steps, theirs.steps);
    }
    printf("search: %d queries on " MAP ", CPU time, best of %d rounds\n"
           "  BFS %.3f s, igraph %s %.3f s: %.1f times as fast\n",
           scenario->count, ROUNDS, ours.seconds, IGRAPH_VERSION, theirs.seconds,
           theirs.seconds / ours.seconds);
    return true;
}

int main(void) {
    const char *folder = getenv("DESC_TEST_DATA");
    folder = folder ? folder : "../shared/data";
    char map_path[PATH_SIZE], scenario_path[PATH_SIZE];
    snprintf(map_path, sizeof map_path, "%s/movingai/" MAP ".map", folder);
    snprintf(scenario_path, sizeof scenario_path, "%s/movingai/" MAP "-random-1.scen", folder);
    if (access(map_path, F_OK) != 0 || access(scenario_path, F_OK) != 0) {
        printf("search: skipped, because %s or its scenario is absent; set DESC_TEST_DATA\n",
               map_path);
        return EXIT_SUCCESS;
    }
    desc_map map;
    desc_scenario scenario = {0};
    desc_error error;
    bool ok = desc_map_read(map_path, &map, &error) &&
              desc_scenario_read(scenario_path, &scenario, &error) &&
              desc_scenario_check(&scenario, &map, &error) && compare(&map, &scenario, &error);
    if (!ok) {
        fprintf(stderr, "search: %s\n", error.message);
    }
    desc_scenario_free(&scenario);
    desc_map_free(&map);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
