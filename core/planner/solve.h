/* The best game that can be found on a grid, and how far from perfect it can be. */
#pragma once

#include "core/game/rules.h"
#include "core/planner/budget.h"

typedef struct desc_solution {
    char *moves; /* as letters; the caller's to free */
    int64_t score;
    int64_t bound;      /* no game scores more, so the game is proved best if it scores this */
    bool lacked_memory; /* the exact search stopped at the memory cap */
} desc_solution;

/* Takes turns at improving the game and at proving it best, until it is proved or the budget is
 * spent. The bound and the game of `bfs` come first, and take none of the budget. The searches take
 * about `memory` bytes at most, beyond what the grid's size demands. */
bool desc_solve(const desc_grid *grid, const desc_rules *rules, int64_t memory, desc_budget *budget,
                desc_solution *solution, desc_error *error);
