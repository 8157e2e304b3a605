/* A seeded random walk: the floor that any idea should beat. It also shows a strategy that decides
 * one move at a time, with no plan. */
#include <stddef.h>

#include <desc/random.h>
#include <desc/strategy.h>

enum { LENGTH, PARAM_COUNT };

static const desc_param params[PARAM_COUNT] = {
    [LENGTH] = {sizeof(desc_param), DESC_PARAM_INTEGER, "length", "moves to make before stopping",
                .fallback = 200, .min = 0, .max = 10000000},
};

/* A global is safe, because every match has a process of its own. */
static desc_random dice;

static void *start(const desc_view *view) {
    dice = desc_random_seeded(view->seed);
    view->note(view, "walking at random");
    return NULL;
}

static desc_move move(void *state, const desc_view *view) {
    (void)state;
    if ((double)view->steps >= view->params[LENGTH]) {
        view->note(view, "stopping: the walk is over");
        return DESC_STOP;
    }
    /* The arena asks only while there is a legal move. */
    desc_move choice;
    do {
        choice = (desc_move)desc_random_below(&dice, DESC_MOVE_COUNT);
    } while (!desc_is_legal(view, choice));
    return choice;
}

const desc_strategy desc_plugin = {
    .abi_version = DESC_ABI_VERSION,
    .size = sizeof(desc_strategy),
    .summary = "walks at random for a while",
    .start = start,
    .move = move,
    .params = params,
    .param_count = PARAM_COUNT,
};
