/* Thinks long enough that a task can be killed in mid-run, and then plays by its seed. */
#include <time.h>

#include <desc/strategy.h>

static void *start(const desc_view *view) {
    (void)view;
    while (clock() < CLOCKS_PER_SEC / 4) {
    }
    return NULL;
}

static desc_move move(void *state, const desc_view *view) {
    (void)state;
    desc_move choice = (desc_move)((view->seed + (uint64_t)view->steps) % DESC_MOVE_COUNT);
    for (int tried = 0; tried < DESC_MOVE_COUNT && !desc_is_legal(view, choice); tried++) {
        choice = (choice + 1) % DESC_MOVE_COUNT;
    }
    return view->steps < 20 ? choice : DESC_STOP;
}

const desc_strategy desc_plugin = {
    .abi_version = DESC_ABI_VERSION,
    .size = sizeof(desc_strategy),
    .start = start,
    .move = move,
};
