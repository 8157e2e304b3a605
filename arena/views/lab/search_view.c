/* A spot is a place on the board. It is a cell of the map, except in a maze, where the cells take
 * the odd rows and columns and their walls the even ones. */
#include "arena/views/lab/search_view.h"

#include <inttypes.h>

#include "arena/base/memory.h"

enum { MAX_LIVE_WALK_STEPS = 100000 };

static const tile free_tile = {" ", ".", {INK_BLACK, .back = INK_PAPER}, .dot = INK_PAPER};
static const tile obstacle_tile = {" ", "##", {INK_BLACK, .back = INK_BLACK}, .dot = INK_BLACK};
static const tile visited_tile = {NULL, NULL, {INK_OLIVE, .back = INK_YELLOW}, .dot = INK_YELLOW};
static const tile current_tile = {"●", "@", {INK_BLACK, .back = INK_ORANGE}, .dot = INK_ORANGE};
static const tile path_tile = {NULL, "o", {INK_BLACK, .back = INK_GREEN}, .dot = INK_GREEN};
static const tile start_tile = {"S", "S", {INK_WHITE, INK_BLUE, .bold = true}, .dot = INK_BLUE};
static const tile target_tile = {"T", "T", {INK_WHITE, INK_RED, .bold = true}, .dot = INK_RED};

static bool is_maze(const search_view *view) {
    return view->task->map.fences != NULL;
}

static desc_pos spot_of(const search_view *view, desc_pos cell) {
    return is_maze(view) ? (desc_pos){2 * cell.row + 1, 2 * cell.col + 1} : cell;
}

static bool *on_path(const search_view *view, desc_pos spot) {
    return &view->is_on_path[spot.row * view->board_cols + spot.col];
}

/* ---- Tiles ---- */

/* Towards its parent and its children alike. */
static uint32_t links_of(const desc_search *search, desc_pos cell) {
    uint32_t links = desc_search_links(search, cell);
    for (int32_t direction = DESC_NORTH; direction <= DESC_WEST; direction++) {
        uint32_t theirs = desc_search_links(search, desc_neighbor(cell, direction));
        links |= (theirs >> (direction + 2) % 4 & 1) << direction;
    }
    return links;
}

static tile tree_tile(const search_view *view, desc_pos spot) {
    return desc_search_found(view->search) && *on_path(view, spot) ? path_tile : visited_tile;
}

static tile cell_tile(const search_view *view, desc_pos cell) {
    const puzzle *task = view->task;
    const desc_search *search = view->search;
    if (*desc_grid_at(&task->map.grid, cell.row, cell.col) == DESC_WALL) {
        return obstacle_tile;
    }
    bool is_current =
        !desc_search_is_over(search) && desc_same_cell(cell, desc_search_current(search));
    tile shown = desc_same_cell(cell, task->from)        ? start_tile
                 : puzzle_is_target(task, cell)          ? target_tile
                 : is_current                            ? current_tile
                 : desc_search_has_visited(search, cell) ? tree_tile(view, spot_of(view, cell))
                                                         : free_tile;
    shown.links = links_of(search, cell);
    return shown;
}

/* A post, or what lies north or west of a maze's cell: a wall or a way through. */
static tile gap_tile(const search_view *view, desc_pos spot) {
    desc_pos cell = {spot.row / 2, spot.col / 2};
    int32_t side = spot.row % 2 == 0 ? DESC_NORTH : DESC_WEST;
    bool is_post = spot.row % 2 == 0 && spot.col % 2 == 0;
    if (is_post || desc_map_fences(&view->task->map, cell) >> side & 1) {
        return obstacle_tile;
    }
    if (!(links_of(view->search, cell) >> side & 1)) {
        bool is_within_goal = puzzle_is_target(view->task, cell) &&
                              puzzle_is_target(view->task, desc_neighbor(cell, side));
        return is_within_goal ? (tile){" ", ".", target_tile.look, .dot = INK_RED} : free_tile;
    }
    tile shown = tree_tile(view, spot);
    shown.links = 1U << side | 1U << (side + 2) % 4;
    return shown;
}

static tile tile_at(const void *context, desc_pos spot) {
    const search_view *view = context;
    if (!is_maze(view)) {
        return cell_tile(view, spot);
    }
    bool is_cell = spot.row % 2 && spot.col % 2;
    return is_cell ? cell_tile(view, (desc_pos){spot.row / 2, spot.col / 2}) : gap_tile(view, spot);
}

/* ---- The panel ---- */

static void write_legend(panel *words) {
    tile visited = visited_tile, path = path_tile;
    visited.links = path.links = 1U << DESC_EAST | 1U << DESC_WEST;
    const legend_entry entries[] = {{start_tile, "start"},      {target_tile, "target"},
                                    {visited, "visited"},       {current_tile, "taken"},
                                    {obstacle_tile, "blocked"}, {path, "path"}};
    panel_legend(words, entries, COUNT_OF(entries));
}

static void write_panel(const void *context, panel *words) {
    const search_view *view = context;
    const desc_search *search = view->search;
    if (panel_is_roomy(words)) {
        desc_pos at = desc_search_current(search);
        panel_field(words, "step", STYLE_PLAIN, "%d of %d", desc_search_steps(search),
                    view->last_step);
        panel_field(words, "taken", STYLE_PLAIN, "%d,%d", at.row, at.col);
    }
    panel_field(words, "visited", STYLE_PLAIN, "%d", desc_search_visited(search));
    if (view->walked >= 0) {
        panel_field(words, "walked", STYLE_PLAIN, "%" PRId64, view->walked);
    }
    panel_gap(words);
    if (desc_search_found(search)) {
        style look = {INK_GREEN, .bold = true};
        panel_field(words, "length", look, "%d", desc_search_length(search));
        panel_field(words, "turns", look, "%d", desc_search_turns(search));
    } else if (desc_search_is_over(search)) {
        panel_text(words, (style){INK_RED, .bold = true}, "no path to the target");
    }
    write_legend(words);
}

/* ---- The view ---- */

static void trace_path(search_view *view) {
    int spots_per_step = is_maze(view) ? 2 : 1;
    desc_pos spot = spot_of(view, view->task->from);
    for (int32_t i = 0; i < desc_search_length(view->search) * spots_per_step; i++) {
        spot = desc_neighbor(spot, desc_search_direction(view->search, i / spots_per_step));
        *on_path(view, spot) = true;
    }
}

void search_view_init(search_view *view, pane *shown, const puzzle *task, desc_search *search) {
    puzzle_start(task, search);
    desc_search_run(search);
    *view = (search_view){task, search, .last_step = desc_search_steps(search), .walked = -1};
    desc_pos size = spot_of(view, (desc_pos){task->map.grid.rows, task->map.grid.cols});
    view->board_cols = size.col;
    view->is_on_path = allocate((size_t)size.row * (size_t)size.col, sizeof(bool));
    trace_path(view);
    *shown = (pane){.cells = {size.row, size.col, tile_at, view}, .write_panel = write_panel};
}

void search_view_free(search_view *view) {
    free(view->is_on_path);
}

/* A search cannot step back, but it is quick to run again. */
void search_view_seek(search_view *view, pane *shown, int64_t step) {
    desc_search *search = view->search;
    int32_t wanted = step < view->last_step ? (int32_t)step : view->last_step;
    if (wanted != desc_search_steps(search)) {
        view->walked = -1;
    }
    if (wanted < desc_search_steps(search)) {
        puzzle_start(view->task, search);
    }
    desc_search_advance(search, wanted - desc_search_steps(search));
    if (view->walked < 0 && (wanted <= MAX_LIVE_WALK_STEPS || wanted == view->last_step)) {
        view->walked = steps_walked(search);
    }
    shown->focus = spot_of(view, desc_search_current(search));
}
