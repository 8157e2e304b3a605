/* What all the searches share: their memory, their start, their end and their answers. */
#include "core/search/search.h"

#include <stdlib.h>
#include <string.h>

#include "core/search/state.h"

static const char LETTERS[] = "NESW";

static const desc_algorithm *const ALGORITHMS[DESC_SEARCH_ALGORITHMS] = {
    [DESC_SEARCH_DFS] = &desc_depth_first,
    [DESC_SEARCH_BFS] = &desc_breadth_first,
    [DESC_SEARCH_ASTAR] = &desc_astar,
    [DESC_SEARCH_TURNS] = &desc_fewest_turns,
};

static bool allocate(desc_search *search) {
    size_t nodes = search->node_count;
    search->marks = calloc(nodes, sizeof *search->marks);
    search->taken = malloc(nodes * sizeof *search->taken);
    search->path_buffer = calloc(nodes + 1, 1);
    bool ok = search->marks && search->taken && search->path_buffer;
    if (search->algorithm->keeps_costs) {
        search->costs = malloc(nodes * sizeof *search->costs);
        ok = ok && search->costs;
    }
    for (int i = 0; i < search->algorithm->lanes; i++) {
        search->lanes[i].nodes = malloc(nodes * sizeof(int32_t));
        ok = ok && search->lanes[i].nodes;
    }
    return ok;
}

desc_search *desc_search_create(int32_t algorithm, int32_t rows, int32_t cols) {
    if (algorithm < 0 || algorithm >= DESC_SEARCH_ALGORITHMS || rows < 1 || cols < 1 ||
        rows > DESC_GRID_MAX_SIDE || cols > DESC_GRID_MAX_SIDE) {
        return NULL;
    }
    desc_search *search = malloc(sizeof *search);
    if (!search) {
        return NULL;
    }
    int32_t stride = cols + 2;
    *search = (desc_search){
        .algorithm = ALGORITHMS[algorithm],
        .rows = rows,
        .cols = cols,
        .stride = stride,
        .offsets = {-stride, 1, stride, -1},
        .node_count = (size_t)(rows + 2) * (size_t)stride << ALGORITHMS[algorithm]->axis_bits,
        .next_turn_price = STEP_PRICE,
        .epoch = MARK_EPOCH_STEP,
        .over = true,
    };
    if (!allocate(search)) {
        desc_search_free(search);
        return NULL;
    }
    return search;
}

void desc_search_free(desc_search *search) {
    if (!search) {
        return;
    }
    for (int i = 0; i < MAX_LANES; i++) {
        free(search->lanes[i].nodes);
    }
    free(search->marks);
    free(search->costs);
    free(search->taken);
    free(search->path_buffer);
    free(search->walk);
    free(search);
}

bool desc_search_set_turn_cost(desc_search *search, double cost) {
    if (!(cost >= 0 && cost <= DESC_SEARCH_MAX_TURN_COST)) {
        return false;
    }
    search->next_turn_price = ((int64_t)(cost * STEP_PRICE * 2) + 1) / 2; /* the nearest */
    return true;
}

static void clear_marks(desc_search *search) {
    memset(search->marks, 0, search->node_count * sizeof *search->marks);
    search->epoch = MARK_EPOCH_STEP;
    search->walls_marked = NULL;
}

static void forget(desc_search *search) {
    search->epoch += MARK_EPOCH_STEP;
    if (search->epoch == 0) { /* once in 134 million starts */
        clear_marks(search);
    }
    for (int i = 0; i < MAX_LANES; i++) {
        search->lanes[i].first = search->lanes[i].end = 0;
    }
    search->taken_count = search->visited = search->length = search->turns = 0;
    search->over = true;
    search->found = false;
}

void desc_search_expect_many(desc_search *search, const desc_map *map) {
    if (search->algorithm != &desc_breadth_first) {
        return;
    }
    forget(search);
    clear_marks(search);
    search->walls_marked = desc_grid_block(&map->grid);
    for (size_t cell = 0; cell < search->node_count; cell++) {
        if (search->walls_marked[cell] >= DESC_WALL) {
            search->marks[cell] = UINT32_MAX; /* above every epoch, and with MARK_OBSTACLE */
        }
    }
}

static bool can_ask(const desc_search *search, const desc_grid *grid, desc_pos from,
                    const desc_pos *to) {
    return grid->rows == search->rows && grid->cols == search->cols &&
           grid->stride == search->stride && desc_grid_contains(grid, from) &&
           *desc_grid_at(grid, from.row, from.col) != DESC_WALL &&
           (!to ||
            (desc_grid_contains(grid, *to) && *desc_grid_at(grid, to->row, to->col) < DESC_WALL));
}

bool desc_search_start_on(desc_search *search, const desc_map *map, desc_pos from,
                          const desc_pos *to) {
    forget(search);
    if (!can_ask(search, &map->grid, from, to)) {
        return false;
    }
    int32_t start = search_cell_at(search, from);
    search->cells = desc_grid_block(&map->grid);
    if (search->walls_marked && search->walls_marked != search->cells) {
        clear_marks(search);
    }
    search->fences = map->fences;
    search->root = start << search->algorithm->axis_bits;
    search->target_cell = to ? search_cell_at(search, *to) : NO_NODE;
    search->target_kind = to ? NO_KIND : DESC_SPAM;
    search->turn_price = search->next_turn_price;
    search->marks[search->root] = search->epoch;
    search->visited = 1;
    if (search_is_target(search, start)) {
        desc_search_finish(search, search->root);
        return true;
    }
    search->over = false;
    lane_add(&search->lanes[0], search->root);
    if (search->algorithm->begin) {
        search->algorithm->begin(search);
    }
    return true;
}

/* The map borrows the view's cells, and nothing writes through it. */
static desc_map map_of_view(const desc_view *view) {
    return (desc_map){.grid = {view->rows, view->cols, view->stride, (uint8_t *)view->cells}};
}

bool desc_search_start(desc_search *search, const desc_view *view, desc_pos from, desc_pos to) {
    desc_map map = map_of_view(view);
    return desc_search_start_on(search, &map, from, &to);
}

bool desc_search_start_to_spam(desc_search *search, const desc_view *view, desc_pos from) {
    desc_map map = map_of_view(view);
    return desc_search_start_on(search, &map, from, NULL);
}

void desc_search_advance(desc_search *search, int32_t count) {
    if (!search->over) {
        search->algorithm->advance(search, count);
    }
}

bool desc_search_step(desc_search *search) {
    bool running = !search->over;
    desc_search_advance(search, 1);
    return running;
}

bool desc_search_run(desc_search *search) {
    desc_search_advance(search, INT32_MAX);
    return search->found;
}

void desc_search_finish(desc_search *search, int32_t node) {
    search->over = true;
    search->found = node != NO_NODE;
    if (!search->found) {
        return;
    }
    char *step = search->path_buffer + search->node_count;
    for (; node != search->root; node = search_parent(search, node)) {
        *--step = LETTERS[search->marks[node] & MARK_DIRECTION];
        search->turns += search->length > 0 && step[0] != step[1];
        search->length++;
    }
}

bool desc_search_is_over(const desc_search *search) {
    return search->over;
}

int32_t desc_search_steps(const desc_search *search) {
    return search->taken_count;
}

int32_t desc_search_visited(const desc_search *search) {
    return search->visited;
}

uint32_t desc_search_links(const desc_search *search, desc_pos cell) {
    if (cell.row < 0 || cell.row >= search->rows || cell.col < 0 || cell.col >= search->cols) {
        return 0;
    }
    int bits = search->algorithm->axis_bits;
    int32_t first = search_cell_at(search, cell) << bits;
    uint32_t links = 0;
    for (int32_t node = first; node < first + (1 << bits); node++) {
        if (search_is_marked(search, node) && !(search->marks[node] & MARK_OBSTACLE) &&
            node != search->root) {
            links |= 1U << (search->marks[node] + 2) % 4;
        }
    }
    return links;
}

static desc_pos pos_of_node(const desc_search *search, int32_t node) {
    return search_pos_of(search, node >> search->algorithm->axis_bits);
}

bool desc_search_has_visited(const desc_search *search, desc_pos cell) {
    desc_pos start = pos_of_node(search, search->root);
    return desc_search_links(search, cell) != 0 ||
           (search->visited > 0 && cell.row == start.row && cell.col == start.col);
}

desc_pos desc_search_current(const desc_search *search) {
    int32_t count = search->taken_count;
    return pos_of_node(search, count > 0 ? search->taken[count - 1] : search->root);
}

bool desc_search_found(const desc_search *search) {
    return search->found;
}

int32_t desc_search_length(const desc_search *search) {
    return search->length;
}

int32_t desc_search_turns(const desc_search *search) {
    return search->turns;
}

const char *desc_search_path(const desc_search *search) {
    return search->path_buffer + search->node_count - search->length;
}

int32_t desc_search_direction(const desc_search *search, int32_t step) {
    if (step < 0 || step >= search->length) {
        return -1;
    }
    return (int32_t)(strchr(LETTERS, desc_search_path(search)[step]) - LETTERS);
}
