/* A DESC strategy: it goes for the nearest spam, and stops when that is too far away.
 *
 *     desc play template.c first-steps      watch it
 *     desc run template.c bfs               rank it
 *     desc run template.c:reach=30          set its parameter
 *
 * <desc/strategy.h> describes the game as a strategy sees it. <desc/path.h>, <desc/game.h>,
 * <desc/plan.h> and <desc/random.h> are helpers that you may use or not. */
#include <stdio.h>

#include <desc/path.h>
#include <desc/strategy.h>

/* Numbers that can be set without recompiling. Their values arrive in view->params. */
enum { REACH, PARAM_COUNT };

static const desc_param params[PARAM_COUNT] = {
    [REACH] = {sizeof(desc_param), DESC_PARAM_INTEGER, "reach", "the most steps to take for a spam",
               .fallback = 15, .min = 1, .max = 100},
};

/* Globals are fine: every match has a process of its own. */
static desc_paths *paths;
static desc_pos target;

/* Called once, before the first move. What it returns is the `state` of the other two. */
static void *start(const desc_view *view) {
    paths = desc_paths_create(view);
    return NULL;
}

/* Notes and marks show in replays, to tell you what the strategy was thinking. */
static void aim_at(const desc_view *view, desc_pos spam) {
    if (spam.row != target.row || spam.col != target.col) {
        char text[64];
        snprintf(text, sizeof text, "going for %d,%d", spam.row, spam.col);
        view->note(view, text);
        view->clear_marks(view);
        view->mark(view, spam, DESC_MARK_TARGET);
        target = spam;
    }
}

/* Called for each move. Returns a legal one, or DESC_STOP to end the game with its score. */
static desc_move move(void *state, const desc_view *view) {
    (void)state;
    if (!paths) {
        return DESC_STOP; /* out of memory */
    }
    /* The search hands out the cells that either head can reach, nearest first. */
    desc_pos cell;
    desc_paths_start(paths, view, DESC_FROM_BOTH);
    while (desc_paths_next(paths, &cell) &&
           desc_paths_distance(paths, cell) <= view->params[REACH]) {
        if (desc_cell(view, cell) == DESC_SPAM) {
            aim_at(view, cell);
            return desc_paths_moves(paths, cell)[0];
        }
    }
    view->note(view, "no spam within reach");
    return DESC_STOP;
}

static void finish(void *state, const desc_view *view) {
    (void)state;
    (void)view;
    desc_paths_free(paths);
}

/* The one symbol that the arena looks for. */
const desc_strategy desc_plugin = {
    .abi_version = DESC_ABI_VERSION,
    .size = sizeof(desc_strategy),
    .summary = "goes for the nearest spam within reach",
    .start = start,
    .move = move,
    .finish = finish,
    .params = params,
    .param_count = PARAM_COUNT,
};
