/* What the strategies of the tuning benchmark have in common. They keep no globals, so that one
 * process can play many of their matches. */
#pragma once

#include <math.h>
#include <stdlib.h>

#include <desc/path.h>
#include <desc/random.h>

#include "tests/plugins/plugin.h"

#define REAL(name, fallback, min, max) {sizeof(desc_param), 0, name, NULL, fallback, min, max}
#define WHOLE(name, fallback, min, max)                                                            \
    {sizeof(desc_param), DESC_PARAM_INTEGER, name, NULL, fallback, min, max}

typedef struct player {
    desc_paths *paths;
    const desc_move *way; /* what is left of the path that it follows, or NULL */
    desc_random random;
    int32_t length, hunger; /* the length before the last move, and the steps since it grew */
} player;

static inline void *start(const desc_view *view) {
    player *self = malloc(sizeof *self);
    *self = (player){.paths = desc_paths_create(view), .random = desc_random_seeded(view->seed)};
    return self;
}

static inline void finish(void *state, const desc_view *view) {
    (void)view;
    desc_paths_free(((player *)state)->paths);
    free(state);
}

/* The next move of the path, or of a new one from `choose`. */
static inline desc_move follow(player *self, const desc_view *view,
                               const desc_move *(*choose)(player *, const desc_view *)) {
    if (!self->way || !desc_is_legal(view, *self->way)) {
        self->way = choose(self, view);
    }
    return self->way ? *self->way++ : DESC_STOP;
}

static inline int neighbours(const desc_view *view, desc_pos cell, uint8_t kind) {
    int count = 0;
    for (int32_t direction = 0; direction < 4; direction++) {
        count += desc_cell(view, desc_neighbor(cell, direction)) == kind;
    }
    return count;
}

static inline bool is_switch(const desc_view *view, desc_move move) {
    return view->last_head >= 0 && desc_move_head(move) != view->last_head;
}

static inline int off_centre(const desc_view *view, desc_pos cell) {
    return abs(cell.row - view->rows / 2) + abs(cell.col - view->cols / 2);
}

/* The cells of a kind in the square that reaches so far from `centre`. */
static inline int within(const desc_view *view, desc_pos centre, int32_t radius, uint8_t kind) {
    int count = 0;
    for (int32_t row = centre.row - radius; row <= centre.row + radius; row++) {
        for (int32_t col = centre.col - radius; col <= centre.col + radius; col++) {
            count += desc_cell(view, (desc_pos){row, col}) == kind;
        }
    }
    return count;
}

/* The path to the cheapest of so many nearest spam within reach, or NULL. */
static inline const desc_move *cheapest(player *self, const desc_view *view, double choices,
                                        double reach,
                                        double (*cost)(player *, const desc_view *, desc_pos)) {
    desc_pos best = desc_head(view, DESC_HEAD_A);
    double least = INFINITY;
    desc_pos spam;
    desc_paths_start(self->paths, view, DESC_FROM_BOTH);
    for (int seen = 0; seen < choices && desc_paths_next_spam(self->paths, &spam) &&
                       desc_paths_distance(self->paths, spam) <= reach;
         seen++) {
        double price = cost(self, view, spam);
        if (price < least) {
            least = price;
            best = spam;
        }
    }
    return least < INFINITY ? desc_paths_moves(self->paths, best) : NULL;
}
