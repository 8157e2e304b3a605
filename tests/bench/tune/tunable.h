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
