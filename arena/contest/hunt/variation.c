#include "arena/contest/hunt/variation.h"

#include <math.h>
#include <sys/param.h>

#include "arena/base/memory.h"
#include "core/gen/generate.h"

enum { MIN_COLS = 2 };

static int32_t between(desc_random *random, int32_t low, int32_t high) {
    return low + (int32_t)desc_random_below(random, (uint32_t)(high - low + 1));
}

static bool one_in(desc_random *random, uint32_t count) {
    return desc_random_below(random, count) == 0;
}

static desc_grid blank(int32_t rows, int32_t cols) {
    desc_grid grid;
    if (!desc_grid_create(&grid, rows, cols, &(desc_error){0})) {
        out_of_memory();
    }
    return grid;
}

static desc_grid with_free_start(desc_grid grid) {
    grid.cells[0] = grid.cells[1] = DESC_FREE;
    return grid;
}

static uint8_t *any_cell(const desc_grid *grid, desc_random *random) {
    int32_t row = between(random, 0, grid->rows - 1);
    return desc_grid_at(grid, row, between(random, 0, grid->cols - 1));
}

/* What lies off the grid is left out. */
static void fill(desc_grid *grid, rectangle area, uint8_t kind) {
    for (int32_t row = MAX(area.row, 0); row < MIN(area.row + area.rows, grid->rows); row++) {
        for (int32_t col = MAX(area.col, 0); col < MIN(area.col + area.cols, grid->cols); col++) {
            *desc_grid_at(grid, row, col) = kind;
        }
    }
}

static void sprinkle(desc_grid *grid, uint8_t kind, double density, desc_random *random) {
    for (int32_t row = 0; row < grid->rows; row++) {
        for (int32_t col = 0; col < grid->cols; col++) {
            uint8_t *cell = desc_grid_at(grid, row, col);
            *cell = *cell == DESC_FREE && desc_random_unit(random) < density ? kind : *cell;
        }
    }
}

/* A negative span repeats the lines before it. */
desc_grid grid_without(const desc_grid *grid, rectangle cut) {
    desc_grid rest = blank(grid->rows - cut.rows, grid->cols - cut.cols);
    for (int32_t row = 0; row < rest.rows; row++) {
        for (int32_t col = 0; col < rest.cols; col++) {
            *desc_grid_at(&rest, row, col) = *desc_grid_at(
                grid, row < cut.row ? row : row + cut.rows, col < cut.col ? col : col + cut.cols);
        }
    }
    return with_free_start(rest);
}

desc_grid grid_duplicate(const desc_grid *grid) {
    return grid_without(grid, (rectangle){0});
}

/* ---- Features, which are added to a grid ---- */

static rectangle any_area(const desc_grid *grid, int32_t max_side, desc_random *random) {
    rectangle area;
    area.rows = between(random, 1, MIN(max_side, grid->rows));
    area.cols = between(random, 1, MIN(max_side, grid->cols));
    area.row = between(random, 0, grid->rows - area.rows);
    area.col = between(random, 0, grid->cols - area.cols);
    return area;
}

static void add_block(desc_grid *grid, desc_random *random) {
    rectangle area = any_area(grid, 6, random);
    fill(grid, area, (uint8_t)between(random, DESC_FREE, DESC_WALL));
}

/* A DESC comes to it short, and with both heads away from the edge. */
static void add_rich_patch(desc_grid *grid, desc_random *random) {
    rectangle area = any_area(grid, 12, random);
    desc_grid patch = {area.rows, area.cols, grid->stride, desc_grid_at(grid, area.row, area.col)};
    sprinkle(&patch, DESC_SPAM, 0.7, random);
}

static void add_enclosed_spam(desc_grid *grid, desc_random *random) {
    rectangle inside = any_area(grid, 2, random);
    fill(grid, (rectangle){inside.row - 1, inside.col - 1, inside.rows + 2, inside.cols + 2},
         DESC_WALL);
    fill(grid, inside, DESC_SPAM);
}

/* A whole row or column of one kind, with or without a gap. */
static void add_line(desc_grid *grid, desc_random *random) {
    rectangle gap = any_area(grid, 1, random);
    rectangle line = one_in(random, 2) ? (rectangle){gap.row, 0, 1, grid->cols}
                                       : (rectangle){0, gap.col, grid->rows, 1};
    fill(grid, line, one_in(random, 3) ? DESC_SPAM : DESC_WALL);
    if (one_in(random, 2)) {
        fill(grid, gap, DESC_FREE);
    }
}

static void add_corner_spam(desc_grid *grid, desc_random *random) {
    int corner = between(random, 1, 3);
    *desc_grid_at(grid, corner & 1 ? grid->rows - 1 : 0, corner & 2 ? grid->cols - 1 : 0) =
        DESC_SPAM;
}

static void change_cell(desc_grid *grid, desc_random *random) {
    uint8_t *cell = any_cell(grid, random);
    *cell = (uint8_t)((*cell + between(random, 1, 2)) % DESC_BODY);
}

static void change_cell_near_start(desc_grid *grid, desc_random *random) {
    desc_grid corner = {MIN(grid->rows, 3), MIN(grid->cols, 4), grid->stride, grid->cells};
    change_cell(&corner, random);
}

static void swap_cells(desc_grid *grid, desc_random *random) {
    uint8_t *one = any_cell(grid, random);
    uint8_t *other = any_cell(grid, random);
    uint8_t kind = *one;
    *one = *other;
    *other = kind;
}

static void add_feature(desc_grid *grid, desc_random *random) {
    static void (*const features[])(desc_grid *, desc_random *) = {
        add_block, add_rich_patch,  add_enclosed_spam,
        add_line,  add_corner_spam, change_cell_near_start};
    features[desc_random_below(random, COUNT_OF(features))](grid, random);
}

/* ---- Drawing ---- */

/* One corridor that winds through the whole grid, along the rows or along the columns. */
static void lay_out_corridor(desc_grid *grid, desc_random *random) {
    bool along_rows = one_in(random, 2);
    int32_t lines = along_rows ? grid->rows : grid->cols;
    int32_t length = along_rows ? grid->cols : grid->rows;
    for (int32_t line = along_rows ? 1 : 2, gap_first = 0; line < lines;
         line += 2, gap_first ^= 1) {
        fill(grid,
             along_rows ? (rectangle){line, gap_first, 1, length - 1}
                        : (rectangle){gap_first, line, length - 1, 1},
             DESC_WALL);
    }
}

static void lay_out_pillars(desc_grid *grid) {
    for (int32_t row = 1; row < grid->rows; row += 2) {
        for (int32_t col = 1; col < grid->cols; col += 2) {
            *desc_grid_at(grid, row, col) = DESC_WALL;
        }
    }
}

static desc_grid draw_family(int32_t rows, int32_t cols, desc_random *random) {
    desc_family family = desc_random_below(random, DESC_FAMILY_COUNT);
    desc_recipe recipe = desc_recipe_of(family, rows, cols, desc_random_next(random));
    desc_grid grid;
    if (!desc_generate(&recipe, &grid, NULL, &(desc_error){0})) {
        out_of_memory();
    }
    return grid;
}

/* Unlike a family's grid, it may have spam that cannot be reached, or a start that is walled in. */
static desc_grid draw_freely(int32_t rows, int32_t cols, desc_random *random) {
    static const double walls[] = {0.03, 0.1, 0.2, 0.3, 0.45};
    static const double spam[] = {0, 0, 0, 0.03, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 1, 1};
    desc_grid grid = blank(rows, cols);
    int layout = between(random, 0, 11);
    if (layout < 2) {
        lay_out_corridor(&grid, random);
    } else if (layout < 3) {
        lay_out_pillars(&grid);
    } else if (layout < 8 && rows > 1) {
        sprinkle(&grid, DESC_WALL, walls[desc_random_below(random, COUNT_OF(walls))], random);
    }
    double density = spam[desc_random_below(random, COUNT_OF(spam))];
    sprinkle(&grid, DESC_SPAM, density, random);
    for (int few = density > 0 ? 0 : between(random, 0, 4); few > 0; few--) {
        *any_cell(&grid, random) = DESC_SPAM;
    }
    return grid;
}

/* A large grid is there to overflow arrays. With much spam, or with spam far away on the largest,
 * it would only show that a plain search for every move takes long. */
static void thin_out_spam(desc_grid *grid, desc_random *random) {
    enum { LARGE_CELLS = 70 * 70, HUGE_CELLS = 140 * 140, KEPT = 5, NEAR = 16 };
    if (cell_count(grid) <= LARGE_CELLS) {
        return;
    }
    uint8_t *block = desc_grid_block(grid);
    for (size_t i = 0; i < desc_grid_block_size(grid); i++) {
        block[i] = block[i] == DESC_SPAM ? DESC_FREE : block[i];
    }
    desc_grid near = {MIN(NEAR, grid->rows), MIN(NEAR, grid->cols), grid->stride, grid->cells};
    for (int count = between(random, 1, KEPT); count > 0; count--) {
        *any_cell(cell_count(grid) > HUGE_CELLS ? &near : grid, random) = DESC_SPAM;
    }
}

static desc_grid draw_sized(int32_t rows, int32_t cols, desc_random *random) {
    cols = MAX(cols, MIN_COLS);
    desc_grid grid =
        one_in(random, 3) ? draw_family(rows, cols, random) : draw_freely(rows, cols, random);
    while (one_in(random, 3)) {
        add_feature(&grid, random);
    }
    thin_out_spam(&grid, random);
    return with_free_start(grid);
}

desc_grid grid_draw(desc_random *random) {
    /* The ranges of two sides, either of which may be the rows, and the chance in a thousand. */
    static const struct shape {
        int32_t low, high, other_low, other_high, chance;
    } shapes[] = {{1, 4, 1, 6, 90},     {3, 6, 3, 6, 250},     {4, 9, 4, 9, 220},
                  {1, 2, 3, 40, 90},    {2, 5, 7, 24, 70},     {8, 20, 8, 20, 150},
                  {16, 42, 16, 42, 70}, {1, 6, 41, 140, 25},   {1, 3, 141, 1100, 12},
                  {43, 70, 43, 70, 14}, {71, 140, 71, 140, 7}, {257, 300, 257, 300, 2}};
    const struct shape *shape = shapes;
    for (int32_t draw = between(random, 0, 999); draw >= shape->chance; shape++) {
        draw -= shape->chance;
    }
    int32_t one = between(random, shape->low, shape->high);
    int32_t other = between(random, shape->other_low, shape->other_high);
    return one_in(random, 2) ? draw_sized(one, other, random) : draw_sized(other, one, random);
}

/* Any shape that comes near that many cells. */
static rectangle shape_within(int32_t max_cells, desc_random *random) {
    int32_t one = between(random, 1, (int32_t)sqrt(max_cells));
    int32_t other = MIN(max_cells / one, DESC_GRID_MAX_SIDE);
    return one < MIN_COLS || one_in(random, 2) ? (rectangle){.rows = one, .cols = other}
                                               : (rectangle){.rows = other, .cols = one};
}

desc_grid grid_draw_within(int32_t max_cells, desc_random *random) {
    rectangle shape = shape_within(max_cells, random);
    return draw_sized(shape.rows, shape.cols, random);
}

/* ---- Mutating ---- */

/* Removes or repeats a row or a column, if the grid's size allows. */
static desc_grid resize(const desc_grid *grid, desc_random *random) {
    rectangle at = any_area(grid, 1, random);
    int32_t span = one_in(random, 2) ? 1 : -1;
    rectangle cut = one_in(random, 2) ? (rectangle){.row = at.row + (span < 0), .rows = span}
                                      : (rectangle){.col = at.col + (span < 0), .cols = span};
    int32_t rows = grid->rows - cut.rows, cols = grid->cols - cut.cols;
    bool fits = rows >= 1 && cols >= MIN_COLS && MAX(rows, cols) <= DESC_GRID_MAX_SIDE;
    return grid_without(grid, fits ? cut : (rectangle){0});
}

desc_grid grid_mutate(const desc_grid *grid, desc_random *random) {
    desc_grid changed = one_in(random, 3) ? resize(grid, random) : grid_duplicate(grid);
    do {
        int how = between(random, 0, 5);
        (how < 3 ? change_cell : how < 4 ? swap_cells : add_feature)(&changed, random);
    } while (one_in(random, 2));
    return with_free_start(changed);
}

desc_grid grid_repack(const desc_grid *grid, desc_random *random) {
    int32_t cells = cell_count(grid);
    rectangle shape = shape_within(between(random, MAX(MIN_COLS, cells / 2), cells - 1), random);
    desc_grid packed = blank(shape.rows, shape.cols);
    int32_t spam = desc_grid_count(grid, DESC_SPAM);
    int32_t walls = one_in(random, 2) ? desc_grid_count(grid, DESC_WALL) : 0;
    for (int32_t cell = cell_count(&packed) - 1; cell >= MIN_COLS; cell--) {
        int32_t draw = between(random, 0, cell - MIN_COLS);
        uint8_t kind = draw < spam ? DESC_SPAM : draw < spam + walls ? DESC_WALL : DESC_FREE;
        spam -= kind == DESC_SPAM;
        walls -= kind == DESC_WALL;
        *desc_grid_at(&packed, cell / shape.cols, cell % shape.cols) = kind;
    }
    return packed;
}
