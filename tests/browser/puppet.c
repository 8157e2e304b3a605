/* A strategy for the browser tests: it wanders with both heads, then stops or faults. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include <desc/random.h>
#include <desc/strategy.h>

enum { MOVES, ENDING, BABBLE };
enum { STOP, REFUSED_MOVE, CRASH, CRASH_IN_FINISH, SOMETIMES_REFUSED };

static const desc_param params[] = {
    [MOVES] = {sizeof(desc_param), DESC_PARAM_INTEGER, "moves", "before its ending", 60, 0, 1e8},
    [ENDING] = {sizeof(desc_param), DESC_PARAM_INTEGER, "ending", "from 0: see the enum", 0, 0, 4},
    [BABBLE] = {sizeof(desc_param), DESC_PARAM_INTEGER, "babble", "1: a note a move", 0, 0, 1},
};

static desc_random chance;

static void *start(const desc_view *view) {
    chance = desc_random_seeded(view->seed);
    return NULL;
}

/* Text that cannot be deflated. */
static void babble(const desc_view *view) {
    char text[200] = "";
    for (size_t i = 0; i + 1 < sizeof text; i++) {
        text[i] = (char)('!' + desc_random_below(&chance, '~' - '!'));
    }
    view->note(view, text);
}

/* There is a move of either kind: the game is not over, and no head may enter its own neck. */
static desc_move pick(const desc_view *view, int legal) {
    for (;;) {
        desc_move move = (desc_move)desc_random_below(&chance, DESC_MOVE_COUNT);
        if (desc_is_legal(view, move) == legal) {
            return move;
        }
    }
}

static desc_move move(void *state, const desc_view *view) {
    (void)state;
    if (view->params[BABBLE] > 0) {
        babble(view);
    }
    if (view->steps < (int64_t)view->params[MOVES]) {
        return pick(view, 1);
    }
    if (view->params[ENDING] == CRASH) {
        abort();
    }
    bool is_unlucky =
        view->params[ENDING] == SOMETIMES_REFUSED && desc_random_below(&chance, 3) == 0;
    return view->params[ENDING] == REFUSED_MOVE || is_unlucky ? pick(view, 0) : DESC_STOP;
}

static void finish(void *state, const desc_view *view) {
    (void)state;
    printf("[DATA] rows = %d\n", view->rows);
    if (view->params[ENDING] == CRASH_IN_FINISH) {
        abort();
    }
}

const desc_strategy desc_plugin = {.abi_version = DESC_ABI_VERSION,
                                   .size = sizeof(desc_strategy),
                                   .start = start,
                                   .move = move,
                                   .finish = finish,
                                   .params = params,
                                   .param_count = sizeof params / sizeof *params};
