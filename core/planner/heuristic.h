/* Estimates the steps that a game still needs, from a window on the tour's next spam.
 *
 * Driving one head backs the other up, so a DESC can walk a tree with few steps wasted. The main
 * estimate is therefore the shortest tree that joins the spam to the heads, or at a higher price to
 * the body. The other is the rest of the tour. Only estimates made through the same window can be
 * compared. */
#ifndef DESC_PLANNER_HEURISTIC_H
#define DESC_PLANNER_HEURISTIC_H

#include "core/planner/tour.h"
#include "core/planner/weights.h"

/* Each spam in the window has a slot, and a set of slots is a uint64_t. */
enum { DESC_SLOTS = 64 };

/* One game's view through the window. */
typedef struct desc_prospect {
    uint64_t left;                 /* the slots whose spam it has not crunched */
    uint8_t from_body[DESC_SLOTS]; /* roughly how near the body comes to each */
} desc_prospect;

/* What a move does, in cell indexes. */
typedef struct desc_stride {
    int32_t head, tail; /* where the head that moved and the other one then are */
    int32_t vacated;    /* the cell that the other left, unless the move crunched */
    bool crunched;
} desc_stride;

typedef struct desc_outlook desc_outlook;

/* Borrows the arguments. The window is empty until it first slides. NULL if memory
 * runs out. */
desc_outlook *desc_outlook_create(const desc_chart *chart, const desc_tour *tour,
                                  const desc_style *style, desc_budget *budget);
void desc_outlook_free(desc_outlook *outlook);

/* Moves the window on if the leading game has made room in it. `wanted` are the slots that any game
 * has left. Every prospect must then be refreshed, once, before its next use. */
void desc_outlook_slide(desc_outlook *outlook, uint64_t leader_left, uint64_t wanted);
void desc_outlook_refresh(const desc_outlook *outlook, desc_prospect *prospect,
                          const desc_view *view);

/* How many of the tour's spam a game has still to crunch. */
int32_t desc_outlook_to_go(const desc_outlook *outlook, const desc_prospect *prospect);

/* Sets the prospect after a move, and returns its estimate. */
int32_t desc_outlook_judge(desc_outlook *outlook, const desc_prospect *before, desc_stride stride,
                           desc_prospect *after);

#endif
