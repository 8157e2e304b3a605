#include "core/planner/spanning.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/numbers.h"

enum { NO_SPAM = -1, SLIDE_BY = 3, CACHE_SIZE = 1 << 10 };

/* The tour may be taken up at any of its next few spam, with those before fetched or given up. */
enum { ENTRIES = 6, LONGEST_HOP = 30 };

/* The part of an estimate that depends only on which spam is left, cached for other games. */
typedef struct cache_entry {
    uint64_t left;
    int32_t slide; /* the window that it was made for */
    int32_t count;
    /* The slots in the order in which Prim's algorithm joins them, and what each join costs. The
     * path with these costs has the same bottleneck between any two spam as the tree, so it can
     * stand in for the tree when more edges are offered. */
    uint8_t joined[DESC_SLOTS];
    int16_t costs[DESC_SLOTS];
    uint8_t entries[ENTRIES];
    int16_t tour_from[ENTRIES];
} cache_entry;

typedef struct spanning {
    desc_heuristic base;
    const desc_table *table;
    const desc_tour *tour;
    desc_weights weights;
    desc_budget *budget;
    int32_t slide;
    int32_t next;         /* the tour's first spam beyond the window */
    uint64_t used, fresh; /* slots in the window, and those filled by the last slide */
    int16_t spam[DESC_SLOTS];
    uint8_t order[DESC_SLOTS]; /* the used slots as the tour visits them */
    int32_t count;
    cache_entry cache[CACHE_SIZE];
    desc_by_slot distances[]; /* for each vertex */
} spanning;

static const uint8_t *distances_from(const spanning *self, int32_t cell) {
    return self->distances[self->table->vertex_of[cell]];
}

/* ---- The window ---- */

static void keep_slots(spanning *self, uint64_t wanted) {
    int32_t kept = 0;
    for (int32_t i = 0; i < self->count; i++) {
        self->order[kept] = self->order[i];
        kept += (wanted & desc_only(self->order[i])) != 0;
    }
    self->count = kept;
    self->used &= wanted;
}

static void admit_next_spam(spanning *self) {
    int32_t slot = __builtin_ctzll(~self->used);
    int32_t vertices = self->table->vertex_count;
    self->spam[slot] = self->tour->spam[self->next++];
    self->order[self->count++] = (uint8_t)slot;
    self->used |= desc_only(slot);
    self->fresh |= desc_only(slot);
    const uint8_t *distances = desc_table_row(self->table, self->spam[slot]);
    for (int32_t vertex = 0; vertex < vertices; vertex++) {
        self->distances[vertex][slot] = distances[vertex];
    }
    desc_budget_spend(self->budget, WORK_PER_WINDOW_DISTANCE * vertices);
}

static void slide(desc_heuristic *base, uint64_t leader_left, desc_move_effect leader,
                  uint64_t wanted) {
    (void)leader;
    spanning *self = (spanning *)base;
    int32_t room = DESC_MIN(self->weights.window - __builtin_popcountll(leader_left),
                            DESC_SLOTS - __builtin_popcountll(wanted));
    self->fresh = 0;
    if (room < SLIDE_BY || self->next == self->tour->count) {
        return;
    }
    keep_slots(self, wanted);
    for (; room > 0 && self->next < self->tour->count; room--) {
        admit_next_spam(self);
    }
    self->slide++;
}

static int32_t refresh(desc_heuristic *base, desc_window_state *state, const desc_view *view) {
    const spanning *self = (const spanning *)base;
    for (uint64_t fresh = self->fresh; fresh; fresh &= fresh - 1) {
        int32_t slot = __builtin_ctzll(fresh);
        if (view->cells[desc_table_spam(self->table, self->spam[slot])->cell] == DESC_SPAM) {
            state->left |= desc_only(slot);
        }
        state->from_body[slot] = DESC_FAR;
    }
    return __builtin_popcountll(state->left) + self->tour->count - self->next;
}

/* ---- Cached trees and tours ---- */

/* Returns the least of the gaps, once a slot's distances have narrowed them. */
static uint8_t narrow_gaps(uint8_t *restrict gaps, const uint8_t *restrict distances,
                           const uint8_t *restrict mask) {
    uint8_t least = DESC_FAR;
    for (int32_t slot = 0; slot < DESC_SLOTS; slot++) {
        uint8_t distance = DESC_MIN(distances[slot], (uint8_t)(DESC_FAR - 1));
        uint8_t gap = DESC_MIN(gaps[slot], distance) | mask[slot];
        gaps[slot] = gap;
        least = DESC_MIN(least, gap);
    }
    return least;
}

static void build_tree(const spanning *self, cache_entry *out) {
    desc_by_slot gaps, mask; /* a slot that is joined or empty is masked with all ones, DESC_FAR */
    memset(gaps, DESC_FAR, sizeof gaps);
    memset(mask, DESC_FAR, sizeof mask);
    for (uint64_t left = out->left; left; left &= left - 1) {
        mask[__builtin_ctzll(left)] = 0;
    }
    int32_t slot = __builtin_ctzll(out->left);
    uint8_t gap = DESC_FAR;
    for (int32_t i = 0; i < out->count; i++) {
        out->joined[i] = (uint8_t)slot;
        out->costs[i] = (int16_t)(i ? gap * self->weights.link_step : INT16_MAX);
        mask[slot] = DESC_FAR;
        gap =
            narrow_gaps(gaps, self->distances[self->table->spam_vertices[self->spam[slot]]], mask);
        slot = (int32_t)((const uint8_t *)memchr(gaps, gap, sizeof gaps) - gaps);
    }
}

static void measure_tour(const spanning *self, cache_entry *out) {
    int32_t later = self->next < self->tour->count ? self->tour->spam[self->next] : NO_SPAM;
    int32_t steps = 0;
    for (int32_t i = self->count - 1, turn = out->count; i >= 0; i--) {
        int32_t slot = self->order[i];
        if (!(out->left & desc_only(slot))) {
            continue;
        }
        int32_t hop =
            later == NO_SPAM ? 0 : desc_table_distance(self->table, later, self->spam[slot]);
        steps += DESC_MIN(hop, LONGEST_HOP);
        later = self->spam[slot];
        if (--turn < ENTRIES) {
            out->entries[turn] = (uint8_t)slot;
            out->tour_from[turn] = (int16_t)(steps * DESC_STEP);
        }
    }
}

static const cache_entry *look_up(spanning *self, uint64_t left) {
    cache_entry *known = &self->cache[desc_scramble(left) % CACHE_SIZE];
    if (known->left != left || known->slide != self->slide) {
        known->left = left;
        known->slide = self->slide;
        known->count = __builtin_popcountll(left);
        build_tree(self, known);
        if (self->weights.tour_share > 0) {
            measure_tour(self, known);
        }
        desc_budget_spend(self->budget, WORK_PER_TREE_EDGE * known->count);
    }
    return known;
}

/* ---- Estimates ---- */

/* Sets what it costs to join each spam straight to the DESC. Written for the vectoriser. */
static void set_root_costs(desc_weights weights, desc_end_distances from,
                           const uint8_t *restrict from_body, int16_t *restrict roots) {
    int16_t tail_penalty = (int16_t)(weights.head_penalty + weights.switch_penalty);
    int16_t body_penalty = (int16_t)(weights.body_penalty + weights.switch_penalty);
    int16_t far_penalty = (int16_t)(weights.prize - weights.prize / DESC_STEP * weights.far_step);
    for (int32_t slot = 0; slot < DESC_SLOTS; slot++) {
        uint8_t head = from.head[slot], tail = from.tail[slot], body = from_body[slot];
        uint8_t nearer = DESC_MIN(head, tail);
        int16_t by_head = (int16_t)(head * weights.head_step + weights.head_penalty);
        int16_t by_tail = (int16_t)(tail * weights.head_step + tail_penalty);
        int16_t by_body =
            (int16_t)(body * weights.body_step + nearer * weights.body_wait + body_penalty);
        int16_t from_afar = (int16_t)(nearer * weights.far_step + far_penalty);
        int16_t now = DESC_MIN(by_head, by_tail), later = DESC_MIN(by_body, from_afar);
        roots[slot] = DESC_MIN(now, later);
    }
}

/* A part of the path of spam, joined to the DESC as cheaply as it can be. */
typedef struct joined_part {
    int32_t settled;
    int32_t
        heaviest; /* the one edge that is not settled, on the way from its last spam to the DESC */
} joined_part;

/* Each spam closes one cycle through the DESC, from which the heaviest edge is dropped. */
static joined_part join(joined_part part, int32_t link, int32_t root) {
    int32_t heavier = DESC_MAX(link, part.heaviest);
    return (joined_part){part.settled + link + part.heaviest - heavier, DESC_MIN(root, heavier)};
}

/* It works from both ends of the path, because a processor can do the two at once. */
static int32_t estimate_tree(const cache_entry *spam, const int16_t *roots) {
    int32_t low = 0, high = spam->count - 1;
    joined_part front = {0, 0}, back = {0, 0};
    int32_t link = INT16_MAX; /* from `high` to the spam after it */
    for (; low < high; link = spam->costs[high--], low++) {
        front = join(front, spam->costs[low], roots[spam->joined[low]]);
        back = join(back, link, roots[spam->joined[high]]);
    }
    if (low == high) {
        front = join(front, spam->costs[low], roots[spam->joined[low]]);
    }
    front = join(front, link, back.heaviest);
    return front.settled + back.settled + front.heaviest;
}

static int32_t estimate_tour(const desc_weights *weights, const cache_entry *spam,
                             desc_end_distances from) {
    int32_t least = INT32_MAX;
    int32_t passed = 0;
    for (int32_t i = 0; i < spam->count && i < ENTRIES; i++) {
        int32_t by_head = from.head[spam->entries[i]] * DESC_STEP;
        int32_t by_tail = from.tail[spam->entries[i]] * DESC_STEP + weights->switch_penalty;
        int32_t way = DESC_MIN(by_head, by_tail);
        least = DESC_MIN(least, passed + way + spam->tour_from[i]);
        passed += DESC_MIN(way * weights->fetch_step / DESC_STEP, weights->prize);
    }
    return least;
}

static void estimate(desc_heuristic *base, const desc_window_state *before, desc_move_effect effect,
                     desc_window_state *after) {
    spanning *self = (spanning *)base;
    desc_end_distances from = {distances_from(self, effect.head), distances_from(self, effect.tail),
                               effect.crunched ? self->distances[DESC_NOWHERE]
                                               : distances_from(self, effect.vacated)};
    desc_window_move(before, effect.crunched, from, after);
    after->estimate = 0;
    if (!after->left) {
        return;
    }
    int16_t roots[DESC_SLOTS];
    set_root_costs(self->weights, from, after->from_body, roots);
    const cache_entry *spam = look_up(self, after->left);
    desc_budget_spend(self->budget, WORK_PER_ESTIMATE + spam->count);
    int32_t share = self->weights.tour_share, tree = estimate_tree(spam, roots);
    after->estimate =
        share ? (tree * (16 - share) + estimate_tour(&self->weights, spam, from) * share) / 16
              : tree;
}

desc_heuristic *desc_spanning_create(const desc_table *table, const desc_tour *tour,
                                     const desc_weights *weights, desc_budget *budget) {
    spanning *self = calloc(1, sizeof *self + (size_t)table->vertex_count * sizeof(desc_by_slot));
    if (!self) {
        return NULL;
    }
    self->base = (desc_heuristic){slide, refresh, estimate, tour->longest_hop};
    self->table = table;
    self->tour = tour;
    self->weights = *weights;
    self->budget = budget;
    return &self->base;
}
