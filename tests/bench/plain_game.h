/* The baseline for the helper library: what an author would write inline for one 40x40 grid. A byte
 * grid, a ring of 16-bit cells and a stamped queue, with no checks that a careful caller can spare.
 */
#pragma once

#include <desc/strategy.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

enum { SIDE = 40, STRIDE = SIDE + 2, CELLS = STRIDE * STRIDE, RING = 2048 };

static const int plain_offsets[4] = {-STRIDE, 1, STRIDE, -1};

typedef struct plain_game {
    int score, spam_left, steps;
    unsigned first, length; /* of the body in the ring */
    uint8_t cells[CELLS];
    uint16_t ring[RING];
} plain_game;

typedef struct plain_undo {
    uint16_t left; /* the cell that the other end left, or 0 if the move crunched */
    uint8_t head;
} plain_undo;

static inline void plain_start(plain_game *game, const desc_view *view) {
    *game = (plain_game){(int)view->score, view->spam_left, 0, 0, (unsigned)view->length, {0}, {0}};
    memcpy(game->cells, view->cells - STRIDE - 1, CELLS);
    for (int i = 0; i < view->length; i++) {
        game->ring[i] = (uint16_t)((view->body[i].row + 1) * STRIDE + view->body[i].col + 1);
    }
}

static inline unsigned plain_end(const plain_game *game, int head) {
    return (game->first + (head ? game->length - 1 : 0)) % RING;
}

static inline bool plain_play(plain_game *game, desc_move move, plain_undo *undo) {
    int head = desc_move_head(move);
    unsigned front = plain_end(game, head);
    int to = game->ring[front] + plain_offsets[desc_move_direction(move)];
    uint8_t kind = game->cells[to];
    if (kind >= DESC_WALL) {
        return false;
    }
    *undo = (plain_undo){kind == DESC_SPAM ? 0 : game->ring[plain_end(game, !head)], (uint8_t)head};
    game->ring[(head ? front + 1 : front - 1) % RING] = (uint16_t)to;
    game->steps++;
    if (kind == DESC_SPAM) {
        game->first -= !head;
        game->length++;
        game->spam_left--;
        game->score += 28;
    } else {
        game->first += head ? 1 : -1U;
        game->score -= 2;
        game->cells[undo->left] = DESC_FREE;
    }
    game->cells[to] = DESC_BODY;
    return true;
}

static inline void plain_take_back(plain_game *game, plain_undo undo) {
    int entered = game->ring[plain_end(game, undo.head)];
    game->steps--;
    if (undo.left == 0) {
        game->first += !undo.head;
        game->length--;
        game->spam_left++;
        game->score -= 28;
        game->cells[entered] = DESC_SPAM;
    } else {
        game->first -= undo.head ? 1 : -1U;
        game->ring[plain_end(game, !undo.head)] = undo.left;
        game->score += 2;
        game->cells[entered] = DESC_FREE;
        game->cells[undo.left] = DESC_BODY;
    }
}

/* Only the part of the ring that is in use. */
static inline void plain_copy(plain_game *to, const plain_game *from) {
    unsigned first = from->first % RING;
    unsigned before_wrap = from->length < RING - first ? from->length : RING - first;
    memcpy(to, from, offsetof(plain_game, ring));
    memcpy(to->ring + first, from->ring + first, before_wrap * sizeof *to->ring);
    memcpy(to->ring, from->ring, (from->length - before_wrap) * sizeof *to->ring);
}

typedef struct plain_search {
    uint32_t stamp, stamps[CELLS];
    uint16_t queue[CELLS];
    uint8_t first_moves[CELLS];
} plain_search;

static inline uint32_t plain_begin(plain_search *search, const plain_game *game) {
    search->queue[0] = game->ring[plain_end(game, 0)];
    search->queue[1] = game->ring[plain_end(game, 1)];
    return ++search->stamp;
}

/* The first move towards the nearest spam. */
static inline desc_move plain_nearest(plain_search *search, const plain_game *game) {
    uint32_t stamp = plain_begin(search, game);
    for (int next = 0, end = 2; next < end; next++) {
        int from = search->queue[next];
#pragma GCC unroll 4
        for (int direction = 0; direction < 4; direction++) {
            int to = from + plain_offsets[direction];
            if (game->cells[to] >= DESC_WALL || search->stamps[to] == stamp) {
                continue;
            }
            desc_move first = next < 2 ? desc_move_of(next, direction) : search->first_moves[from];
            if (game->cells[to] == DESC_SPAM) {
                return first;
            }
            search->first_moves[to] = (uint8_t)first;
            search->stamps[to] = stamp;
            search->queue[end++] = (uint16_t)to;
        }
    }
    return DESC_STOP;
}

/* Whether it is faster with branches or without depends on the processor. */
static inline __attribute__((always_inline)) int plain_room(plain_search *search,
                                                            const plain_game *game, bool branches) {
    uint32_t stamp = plain_begin(search, game);
    int end = 2;
    for (int next = 0; next < end; next++) {
        int from = search->queue[next];
#pragma GCC unroll 4
        for (int direction = 0; direction < 4; direction++) {
            int to = from + plain_offsets[direction];
            if (branches && (game->cells[to] >= DESC_WALL || search->stamps[to] == stamp)) {
                continue;
            }
            search->queue[end] = (uint16_t)to;
            end += branches || ((game->cells[to] < DESC_WALL) & (search->stamps[to] != stamp));
            search->stamps[to] = stamp;
        }
    }
    return end - 2;
}
