/* Four ways to search a grid for a path, moving north, east, south and west.
 *
 *     desc_search *search = desc_search_create(DESC_SEARCH_BFS, view->rows, view->cols);
 *     ...
 *     if (desc_search_start_to_spam(search, view, desc_head(view, DESC_HEAD_A)) &&
 *         desc_search_run(search)) {
 *         return desc_move_of(DESC_HEAD_A, desc_search_direction(search, 0));
 *     }
 *
 * Create a search once and start it as often as you like: starting clears nothing and allocates
 * nothing. Walls and the DESC's body are obstacles, and the body is taken to stand still.
 */
#ifndef DESC_SEARCH_H
#define DESC_SEARCH_H

#include <stdbool.h>

#include <desc/strategy.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    DESC_SEARCH_DFS = 0,   /* depth first: some path */
    DESC_SEARCH_BFS = 1,   /* breadth first: a shortest path */
    DESC_SEARCH_ASTAR = 2, /* A* with the Manhattan estimate: a shortest path */
    DESC_SEARCH_TURNS = 3  /* the cheapest path when turning costs extra */
};

enum { DESC_SEARCH_MAX_TURN_COST = 1000000 };

typedef struct desc_search desc_search;

/* For grids of exactly this size. NULL if memory runs out, or for no such algorithm or size. */
desc_search *desc_search_create(int32_t algorithm, int32_t rows, int32_t cols);

/* NULL is allowed. */
void desc_search_free(desc_search *search);

/* What DESC_SEARCH_TURNS adds for a quarter turn, from the next start on; a step costs 1, and so
 * does a turn until this is called. Of equally cheap paths it finds the shortest, and of those the
 * straightest. `cost` counts to six decimals. False, with nothing changed, unless it is from 0 to
 * DESC_SEARCH_MAX_TURN_COST. */
bool desc_search_set_turn_cost(desc_search *search, double cost);

/* Forgets the last search and begins another, for one cell or for any cell that holds spam. The
 * view's cells are read, and must not change, until the search is over. `from` may be a cell of the
 * DESC. False, and the search is over with nothing found, if the view has another size or an end is
 * on an obstacle or off the grid. */
bool desc_search_start(desc_search *search, const desc_view *view, desc_pos from, desc_pos to);
bool desc_search_start_to_spam(desc_search *search, const desc_view *view, desc_pos from);

/* Takes one cell and looks at its neighbours. False, with nothing done, once the search is over. */
bool desc_search_step(desc_search *search);

/* Steps until the search is over, and tells whether it found a path. */
bool desc_search_run(desc_search *search);

/* ---- The search so far ---- */

bool desc_search_is_over(const desc_search *search);

/* How many cells are marked as visited, the start and a target that was reached among them. */
int32_t desc_search_visited(const desc_search *search);
bool desc_search_has_visited(const desc_search *search, desc_pos cell);

/* The search tree: bit d is set if `cell` was visited from its neighbour in direction d. Only
 * DESC_SEARCH_TURNS, which can enter a cell along its row and along its column, sets two. */
uint32_t desc_search_links(const desc_search *search, desc_pos cell);

/* The cell taken last; the start before the first step. */
desc_pos desc_search_current(const desc_search *search);

/* The steps of a person who goes from each cell taken to the next along the search tree. Worked out
 * anew by each call, in about the time of the search. The first call allocates: -1 if that fails.
 */
int64_t desc_search_walked(desc_search *search);

/* ---- The path, which is empty until one is found ---- */

bool desc_search_found(const desc_search *search);
int32_t desc_search_length(const desc_search *search);

/* Quarter turns along the path. The first step is no turn. */
int32_t desc_search_turns(const desc_search *search);

/* One of the letters NESW for each step. It lasts until the search is started again or freed. */
const char *desc_search_path(const desc_search *search);

/* The direction of one step, counting from 0, or -1 if there is no such step. */
int32_t desc_search_direction(const desc_search *search, int32_t step);

#ifdef __cplusplus
}
#endif

#endif
