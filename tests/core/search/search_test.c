#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/game/game.h"
#include "core/search/search.h"
#include "core/search/state.h"
#include "tests/support/files.h"
#include "tests/support/grids.h"

enum { SIDE = 9, CELLS = SIDE * SIDE, TRIALS = 1500 };

static bool same(desc_pos a, desc_pos b) {
    return a.row == b.row && a.col == b.col;
}

static bool is_free(const desc_map *map, desc_pos at) {
    return *desc_grid_at(&map->grid, at.row, at.col) != DESC_WALL;
}

static int index_of(desc_pos at) {
    return at.row * SIDE + at.col;
}

/* A SIDE x SIDE puzzle, whose target is `*to`, or any spam when `to` is NULL. */
typedef struct puzzle {
    desc_map map;
    desc_pos from, cell, *to;
} puzzle;

static void puzzle_draw(puzzle *drawn, desc_random *random) {
    *drawn =
        (puzzle){.map.grid = random_grid(random, SIDE, SIDE, desc_random_unit(random) / 2, .03)};
    desc_map_draw_ends(&drawn->map, random, &drawn->from, &drawn->cell);
    *desc_grid_at(&drawn->map.grid, drawn->from.row, drawn->from.col) = DESC_FREE;
    *desc_grid_at(&drawn->map.grid, drawn->cell.row, drawn->cell.col) = DESC_FREE;
    drawn->to = desc_random_below(random, 3) ? &drawn->cell : NULL;
}

static bool is_target(const puzzle *asked, desc_pos at) {
    return asked->to ? same(at, *asked->to)
                     : *desc_grid_at(&asked->map.grid, at.row, at.col) == DESC_SPAM;
}

static void solve(desc_search *search, const puzzle *asked) {
    cr_assert(desc_search_start_on(search, &asked->map, asked->from, asked->to));
    if (!desc_search_run(search)) {
        cr_assert_str_empty(desc_search_path(search));
        return;
    }
    desc_pos at = asked->from;
    int turns = 0;
    for (int32_t i = 0; i < desc_search_length(search); i++) {
        int32_t direction = desc_search_direction(search, i);
        turns += i > 0 && direction != desc_search_direction(search, i - 1);
        bool was_target = is_target(asked, at);
        at = desc_neighbor(at, direction);
        if (was_target || !is_free(&asked->map, at)) {
            cr_assert_fail("%s is no path to the first target", desc_search_path(search));
        }
    }
    cr_assert(is_target(asked, at) && turns == desc_search_turns(search));
}

/* ---- The lab's own wording, followed to the letter ---- */

typedef struct textbook {
    int parent[CELLS], depth[CELLS];
    int visited, length;
    long walked;
} textbook;

static int tree_distance(const textbook *book, int a, int b) {
    int steps = 0;
    for (; a != b; steps++) {
        *(book->depth[a] > book->depth[b] ? &a : &b) =
            book->parent[book->depth[a] > book->depth[b] ? a : b];
    }
    return steps;
}

static textbook by_the_book(const puzzle *asked, bool stack) {
    textbook book = {.visited = 1, .length = -1};
    bool marked[CELLS] = {false};
    desc_pos waiting[CELLS] = {asked->from}, before = asked->from;
    marked[index_of(asked->from)] = true;
    for (int first = 0, end = 1; first < end;) {
        desc_pos cell = waiting[stack ? --end : first++];
        book.walked += tree_distance(&book, index_of(before), index_of(cell));
        before = cell;
        for (int direction = DESC_NORTH; direction <= DESC_WEST; direction++) {
            desc_pos next = desc_neighbor(cell, direction);
            if (is_free(&asked->map, next) && !marked[index_of(next)]) {
                marked[index_of(next)] = true;
                book.visited++;
                book.parent[index_of(next)] = index_of(cell);
                book.depth[index_of(next)] = book.depth[index_of(cell)] + 1;
                if (is_target(asked, next)) {
                    book.length = book.depth[index_of(next)];
                    return book;
                }
                waiting[end++] = next;
            }
        }
    }
    return book;
}

static int length_or_none(const desc_search *search) {
    return desc_search_found(search) ? desc_search_length(search) : -1;
}

static bool agrees_with_the_book(desc_search *search, const puzzle *asked, bool stack) {
    solve(search, asked);
    textbook book = by_the_book(asked, stack);
    return length_or_none(search) == book.length && desc_search_visited(search) == book.visited &&
           desc_search_walked(search) == book.walked;
}

Test(search, dfs_and_bfs_do_what_the_textbook_loop_does) {
    desc_random random = desc_random_seeded(1);
    for (int32_t algorithm = DESC_SEARCH_DFS; algorithm <= DESC_SEARCH_BFS; algorithm++) {
        desc_search *search = desc_search_create(algorithm, SIDE, SIDE);
        for (int trial = 0; trial < TRIALS; trial++) {
            puzzle asked;
            puzzle_draw(&asked, &random);
            cr_assert(agrees_with_the_book(search, &asked, algorithm == DESC_SEARCH_DFS),
                      "algorithm %d, trial %d", algorithm, trial);
            desc_map_free(&asked.map);
        }
        desc_search_free(search);
    }
}

Test(search, expecting_many_searches_of_one_map_changes_no_answer_there_or_on_the_next) {
    desc_random random = desc_random_seeded(9);
    desc_search *search = desc_search_create(DESC_SEARCH_BFS, SIDE, SIDE);
    for (int trial = 0; trial < TRIALS / 3; trial++) {
        puzzle expected, other;
        puzzle_draw(&expected, &random);
        puzzle_draw(&other, &random);
        desc_search_expect_many(search, &expected.map);
        const puzzle *const asked[] = {&expected, &expected, &other, &expected};
        for (int i = 0; i < 4; i++) {
            cr_assert(agrees_with_the_book(search, asked[i], false), "trial %d.%d", trial, i);
        }
        desc_map_free(&expected.map);
        desc_map_free(&other.map);
    }
    desc_search_free(search);
}

Test(search, astar_finds_a_shortest_path) {
    desc_random random = desc_random_seeded(2);
    desc_search *search = desc_search_create(DESC_SEARCH_ASTAR, SIDE, SIDE);
    for (int trial = 0; trial < 4 * TRIALS; trial++) {
        puzzle asked;
        puzzle_draw(&asked, &random);
        solve(search, &asked);
        textbook book = by_the_book(&asked, false);
        cr_assert_eq(length_or_none(search), book.length, "trial %d", trial);
        cr_assert(book.length >= 0 || desc_search_visited(search) == book.visited);
        desc_map_free(&asked.map);
    }
    desc_search_free(search);
}

/* Bellman-Ford over (cell, heading), with about-turns allowed. */
static double cheapest_cost(const puzzle *asked, double turn_cost) {
    double costs[CELLS][4], best = INFINITY;
    for (int i = 0; i < CELLS * 4; i++) {
        costs[i / 4][i % 4] = i / 4 == index_of(asked->from) ? 0 : INFINITY;
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = 0; i < CELLS * 16; i++) {
            int cell = i / 16, heading = i / 4 % 4, direction = i % 4;
            desc_pos next = desc_neighbor((desc_pos){cell / SIDE, cell % SIDE}, direction);
            int quarters = abs(heading - direction) == 3 ? 1 : abs(heading - direction);
            double cost = costs[cell][heading] + 1 + quarters * turn_cost;
            if (is_free(&asked->map, next) && cost < costs[index_of(next)][direction]) {
                costs[index_of(next)][direction] = cost;
                best = is_target(asked, next) ? fmin(best, cost) : best;
                changed = true;
            }
        }
    }
    return best;
}

Test(search, turns_finds_the_cheapest_path) {
    static const double turn_costs[] = {0, 0.1, 0.5, 1, 2.75, 40, DESC_SEARCH_MAX_TURN_COST};
    desc_random random = desc_random_seeded(3);
    desc_search *search = desc_search_create(DESC_SEARCH_TURNS, SIDE, SIDE);
    for (int trial = 0; trial < TRIALS; trial++) {
        puzzle asked;
        puzzle_draw(&asked, &random);
        double turn_cost = turn_costs[trial % 7];
        cr_assert(desc_search_set_turn_cost(search, turn_cost));
        solve(search, &asked);
        double cost = desc_search_length(search) + turn_cost * desc_search_turns(search);
        double best = cheapest_cost(&asked, turn_cost);
        cr_assert(desc_search_found(search) ? fabs(cost - best) < 1e-6 : isinf(best), "%d", trial);
        desc_map_free(&asked.map);
    }
    cr_expect_not(desc_search_set_turn_cost(search, -1) || desc_search_set_turn_cost(search, NAN));
    desc_search_free(search);
}

static const char *answer(desc_search *search) {
    return text_of("%d %d %ld %s", desc_search_found(search), desc_search_visited(search),
                   (long)desc_search_walked(search), desc_search_path(search));
}

static int count_visited(const desc_search *search) {
    int count = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        count += desc_search_has_visited(search, (desc_pos){cell / SIDE, cell % SIDE});
    }
    return count;
}

Test(search, stepping_gives_what_running_gives) {
    desc_random random = desc_random_seeded(4);
    for (int trial = 0; trial < 100; trial++) {
        desc_search *search = desc_search_create(trial % DESC_SEARCH_ALGORITHMS, SIDE, SIDE);
        puzzle asked;
        puzzle_draw(&asked, &random);
        solve(search, &asked);
        const char *whole = answer(search);
        desc_search_start_on(search, &asked.map, asked.from, asked.to);
        int steps = 0;
        for (; desc_search_step(search); steps++) {
            cr_assert(count_visited(search) == desc_search_visited(search) &&
                      desc_search_has_visited(search, desc_search_current(search)));
        }
        cr_assert_eq(steps, desc_search_steps(search));
        cr_assert_str_eq(answer(search), whole);
        desc_map_free(&asked.map);
        desc_search_free(search);
    }
}

/* found, visited, walked and path, for a new search. */
static const char *answer_on(const char *grid, int32_t algorithm, desc_pos from, desc_pos to) {
    desc_map map = {.grid = grid_of(grid)};
    desc_search *search = desc_search_create(algorithm, map.grid.rows, map.grid.cols);
    bool started = desc_search_start_on(search, &map, from, &to);
    desc_search_run(search);
    const char *said = started ? answer(search) : "refused";
    desc_search_free(search);
    desc_map_free(&map);
    return said;
}

Test(search, small_cases_worked_out_on_paper) {
    desc_pos corner = {0, 0}, middle = {0, 2}, end = {0, 4};
    /* Takes columns 2, 3: east first. Then 2, 3, 1, and the target is next to 1. */
    cr_expect_str_eq(answer_on(".....", DESC_SEARCH_BFS, middle, end), "1 4 1 EE");
    cr_expect_str_eq(answer_on(".....", DESC_SEARCH_BFS, middle, corner), "1 5 3 WW");
    /* West is added last, so it is taken first: 2, 1, 0, then 3. */
    cr_expect_str_eq(answer_on(".....", DESC_SEARCH_DFS, middle, end), "1 5 5 EE");
    cr_expect_str_eq(answer_on(".....", DESC_SEARCH_ASTAR, middle, corner), "1 4 1 WW");
    for (int32_t algorithm = 0; algorithm < DESC_SEARCH_ALGORITHMS; algorithm++) {
        cr_expect_str_eq(answer_on(".", algorithm, corner, corner), "1 1 0 ");
        cr_expect_str_eq(answer_on("...#.", algorithm, corner, end), "0 3 2 ");
        cr_expect_str_eq(answer_on("..#", algorithm, corner, middle), "refused");
        cr_expect_str_eq(answer_on("..#", algorithm, middle, corner), "refused");
        cr_expect_str_eq(answer_on("...", algorithm, corner, end), "refused");
    }
}

Test(search, a_strategy_searches_its_view_round_its_own_body) {
    desc_grid grid = grid_of("..*\n...");
    desc_rules rules = desc_rules_default();
    desc_game *game = desc_game_start(&grid, &rules);
    const desc_view *view = desc_game_view(game);
    desc_search *search = desc_search_create(DESC_SEARCH_BFS, 2, 3);
    cr_assert(desc_search_start_to_spam(search, view, desc_head(view, DESC_HEAD_B)));
    cr_assert(desc_search_run(search));
    cr_expect_str_eq(desc_search_path(search), "SEEN");
    cr_expect_eq(desc_search_links(search, (desc_pos){1, 1}), 1U << DESC_WEST);
    cr_expect_not(desc_search_start(search, view, (desc_pos){1, 1}, desc_head(view, DESC_HEAD_A)));
    cr_expect_not(desc_search_step(search) || desc_search_found(search));
    desc_search_free(search);

    search = desc_search_create(DESC_SEARCH_BFS, 3, 3);
    cr_expect_not(desc_search_start_to_spam(search, view, (desc_pos){0, 0}), "another size");
    cr_expect_null(desc_search_create(DESC_SEARCH_ALGORITHMS, 3, 3));
    desc_search_free(search);
    desc_game_free(game);
    desc_grid_free(&grid);
}

Test(search, old_marks_do_not_return_when_the_epoch_wraps) {
    desc_map map = {.grid = grid_of("....")};
    desc_search *search = desc_search_create(DESC_SEARCH_BFS, 1, 4);
    search->epoch = 0U - 2 * MARK_EPOCH_STEP;
    for (int i = 0; i < 3; i++) {
        desc_search_start_on(search, &map, (desc_pos){0, 0}, &(desc_pos){0, 3});
        cr_expect(desc_search_run(search));
    }
    desc_search_free(search);
    desc_map_free(&map);
}

Test(search, the_largest_grid_is_searched_from_corner_to_corner) {
    enum { LAST = DESC_GRID_MAX_SIDE - 1 };
    desc_map map = {0};
    desc_error error;
    cr_assert(desc_grid_create(&map.grid, LAST + 1, LAST + 1, &error));
    for (int32_t algorithm = 0; algorithm < DESC_SEARCH_ALGORITHMS; algorithm++) {
        desc_search *search = desc_search_create(algorithm, LAST + 1, LAST + 1);
        desc_search_start_on(search, &map, (desc_pos){0, 0}, &(desc_pos){LAST, LAST});
        cr_assert(desc_search_run(search));
        cr_expect(algorithm == DESC_SEARCH_DFS || desc_search_length(search) == 2 * LAST);
        cr_expect(algorithm != DESC_SEARCH_TURNS || desc_search_turns(search) == 1);
        cr_expect(algorithm != DESC_SEARCH_BFS || desc_search_walked(search) > INT32_MAX);
        desc_search_free(search);
    }
    desc_map_free(&map);
}
