/* Breadth-first search from the heads: the cells that they can reach, nearest first, and the moves
 * that lead there. One desc_paths serves any number of searches, and each costs only what it
 * visits.
 *
 *     desc_paths *paths = desc_paths_create(view);                 // once, in `start`
 *     desc_pos spam;
 *     desc_paths_start(paths, view, DESC_FROM_BOTH);
 *     if (desc_paths_next_spam(paths, &spam)) {
 *         return desc_paths_moves(paths, spam)[0];
 *     }
 */
#ifndef DESC_PATH_H
#define DESC_PATH_H

#include <stdbool.h>

#include <desc/strategy.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct desc_paths desc_paths;

/* A search's options, joined with `|`. The low eight bits are the moves that a path may begin
 * with, as in `legal_moves`, so `1 << move` searches on from that one move. */
enum {
    DESC_FROM_A = 0x0F,
    DESC_FROM_B = 0xF0,
    DESC_FROM_BOTH = 0xFF,
    /* Also enter cells of the DESC that its other end will have left by then. Every path found is
     * legal, but one that works only by dawdling until a cell is left is not found. */
    DESC_THROUGH_TAIL = 0x100,
    /* The head that did not move last sets out later, by the steps that a switch is worth. */
    DESC_COUNT_SWITCH = 0x200
};

static inline uint32_t desc_from_head(int32_t head) {
    return head == DESC_HEAD_A ? DESC_FROM_A : DESC_FROM_B;
}

/* For any view with this one's rows and columns. NULL if memory runs out. */
desc_paths *desc_paths_create(const desc_view *view);

/* NULL is allowed. */
void desc_paths_free(desc_paths *paths);

/* Begins a search and forgets the last. Whenever the search is taken further, `view` must show the
 * position that it shows now; moves may be played and undone in between. */
void desc_paths_start(desc_paths *paths, const desc_view *view, uint32_t options);

/* Goes on to the next nearest cell; false when there is none. Of equal paths, head A's comes first,
 * then the one that goes north, east, south or west, in that order, where they part. */
bool desc_paths_next(desc_paths *paths, desc_pos *cell);

/* The same, passing over cells without spam. */
bool desc_paths_next_spam(desc_paths *paths, desc_pos *cell);

/* Goes on until `cell` is reached. False if that takes more than `max_steps` moves. */
bool desc_paths_reach(desc_paths *paths, desc_pos cell, int32_t max_steps);

/* How many moves lead to a cell, or -1 if the search has not reached it. */
int32_t desc_paths_distance(const desc_paths *paths, desc_pos cell);

/* Those moves, all by one head and followed by DESC_STOP; that alone for a cell not reached. The
 * array lasts until the next call of this function. */
const desc_move *desc_paths_moves(desc_paths *paths, desc_pos cell);

/* The room left to move in: how many cells a new search reaches, counting no further than
 * `enough`. With `1 << move` it tells whether that move leads into a pocket. */
int32_t desc_paths_room(desc_paths *paths, const desc_view *view, uint32_t options, int32_t enough);

#ifdef __cplusplus
}
#endif

#endif
