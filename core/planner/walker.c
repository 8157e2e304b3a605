#include "core/planner/walker.h"

#include <stddef.h>

#include "core/helpers/path.h"

bool desc_walker_init(desc_walker *walker, desc_game *game, desc_budget *budget) {
    const desc_view *view = desc_game_view(game);
    *walker = (desc_walker){game, view, budget, .paths = desc_paths_create(view)};
    if (walker->paths) {
        desc_paths_charge_to(walker->paths, &walker->allowance);
    }
    return walker->paths != NULL;
}

void desc_walker_free(desc_walker *walker) {
    desc_paths_free(walker->paths);
}

void desc_walker_settle(desc_walker *walker) {
    desc_budget_spend(walker->budget, (walker->granted - walker->allowance) * WORK_PER_PATH_CELL);
    walker->allowance = walker->granted = walker->budget->work / WORK_PER_PATH_CELL;
}

desc_paths *desc_walker_search(desc_walker *walker, uint32_t options) {
    desc_walker_settle(walker);
    desc_paths_start(walker->paths, walker->view, options);
    return walker->paths;
}

int32_t desc_walker_room(desc_walker *walker, uint32_t options, int32_t enough) {
    desc_walker_settle(walker);
    return desc_paths_room(walker->paths, walker->view, options, enough);
}

bool desc_walker_follow(desc_walker *walker, desc_pos cell) {
    const desc_move *move = desc_paths_moves(walker->paths, cell);
    for (; *move != DESC_STOP && desc_game_play(walker->game, *move); move++) {
        desc_budget_spend(walker->budget, WORK_PER_PATH_MOVE);
    }
    return *move == DESC_STOP;
}
