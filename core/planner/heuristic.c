#include "core/planner/heuristic.h"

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

typedef uint8_t by_slot[DESC_SLOTS];

struct desc_heuristic {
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
    by_slot distances[]; /* for each vertex */
};

static uint64_t only(int32_t slot) {
    return (uint64_t)1 << slot;
}

desc_heuristic *desc_heuristic_create(const desc_table *table, const desc_tour *tour,
                                      const desc_weights *weights, desc_budget *budget) {
    desc_heuristic *self = calloc(1, sizeof *self + (size_t)table->vertex_count * sizeof(by_slot));
    if (self) {
        self->table = table;
        self->tour = tour;
        self->weights = *weights;
        self->budget = budget;
    }
    return self;
}

void desc_heuristic_free(desc_heuristic *heuristic) {
    free(heuristic);
}

static const uint8_t *distances_from(const desc_heuristic *self, int32_t cell) {
    return self->distances[self->table->vertex_of[cell]];
}

/* ---- The window ---- */

static void keep_slots(desc_heuristic *self, uint64_t wanted) {
    int32_t kept = 0;
    for (int32_t i = 0; i < self->count; i++) {
        self->order[kept] = self->order[i];
        kept += (wanted & only(self->order[i])) != 0;
    }
    self->count = kept;
    self->used &= wanted;
}

static void admit_next_spam(desc_heuristic *self) {
    int32_t slot = __builtin_ctzll(~self->used);
    int32_t vertices = self->table->vertex_count;
    self->spam[slot] = self->tour->spam[self->next++];
    self->order[self->count++] = (uint8_t)slot;
    self->used |= only(slot);
    self->fresh |= only(slot);
    const uint8_t *distances = desc_table_row(self->table, self->spam[slot]);
    for (int32_t vertex = 0; vertex < vertices; vertex++) {
        self->distances[vertex][slot] = distances[vertex];
    }
    desc_budget_spend(self->budget, WORK_PER_WINDOW_DISTANCE * vertices);
}

void desc_heuristic_slide(desc_heuristic *heuristic, uint64_t leader_left, uint64_t wanted) {
    int32_t room = DESC_MIN(heuristic->weights.window - __builtin_popcountll(leader_left),
                            DESC_SLOTS - __builtin_popcountll(wanted));
    heuristic->fresh = 0;
    if (room < SLIDE_BY || heuristic->next == heuristic->tour->count) {
        return;
    }
    keep_slots(heuristic, wanted);
    for (; room > 0 && heuristic->next < heuristic->tour->count; room--) {
        admit_next_spam(heuristic);
    }
    heuristic->slide++;
}

void desc_heuristic_refresh(const desc_heuristic *heuristic, desc_window_state *state,
                            const desc_view *view) {
    for (uint64_t fresh = heuristic->fresh; fresh; fresh &= fresh - 1) {
        int32_t slot = __builtin_ctzll(fresh);
        if (view->cells[desc_table_spam(heuristic->table, heuristic->spam[slot])->cell] ==
            DESC_SPAM) {
            state->left |= only(slot);
        }
        state->from_body[slot] = DESC_FAR;
    }
}

int32_t desc_heuristic_to_go(const desc_heuristic *heuristic, const desc_window_state *state) {
    return __builtin_popcountll(state->left) + heuristic->tour->count - heuristic->next;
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

static void build_tree(const desc_heuristic *self, cache_entry *out) {
    by_slot gaps, mask; /* a slot that is joined or empty is masked with all ones, DESC_FAR */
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

static void measure_tour(const desc_heuristic *self, cache_entry *out) {
    int32_t later = self->next < self->tour->count ? self->tour->spam[self->next] : NO_SPAM;
    int32_t steps = 0;
    for (int32_t i = self->count - 1, turn = out->count; i >= 0; i--) {
        int32_t slot = self->order[i];
        if (!(out->left & only(slot))) {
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

static const cache_entry *look_up(desc_heuristic *self, uint64_t left) {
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

/* The distances, by slot, from the three cells of a move's effect. */
typedef struct end_distances {
    const uint8_t *restrict head, *restrict tail, *restrict vacated;
} end_distances;

/* Sets what it costs to join each spam straight to the DESC. Written for the vectoriser. */
static void set_root_costs(desc_weights weights, end_distances from,
                           const uint8_t *restrict was_from_body, uint8_t *restrict from_body,
                           int16_t *restrict roots) {
    int16_t tail_penalty = (int16_t)(weights.head_penalty + weights.switch_penalty);
    int16_t body_penalty = (int16_t)(weights.body_penalty + weights.switch_penalty);
    int16_t far_penalty = (int16_t)(weights.prize - weights.prize / DESC_STEP * weights.far_step);
    for (int32_t slot = 0; slot < DESC_SLOTS; slot++) {
        uint8_t head = from.head[slot], tail = from.tail[slot], body = was_from_body[slot];
        body = from.vacated[slot] <= body ? tail : body;
        body = DESC_MIN(body, head);
        from_body[slot] = body;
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

/* Each spam closes one cycle through the DESC, from which the heaviest edge is dropped. */
static int32_t estimate_tree(const cache_entry *spam, const int16_t *roots) {
    int32_t settled = 0;
    int32_t heaviest = 0; /* on the way from the last spam to the DESC */
    for (int32_t i = 0; i < spam->count; i++) {
        int32_t link = spam->costs[i], root = roots[spam->joined[i]];
        settled += DESC_MIN(link, heaviest);
        heaviest = DESC_MAX(link, heaviest);
        heaviest = DESC_MIN(root, heaviest);
    }
    return settled + heaviest;
}

static int32_t estimate_tour(const desc_weights *weights, const cache_entry *spam,
                             end_distances from) {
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

/* The slot whose spam is at no distance, if there is one. */
static uint64_t slots_at(const uint8_t *distances, uint64_t among) {
    for (; among; among &= among - 1) {
        if (distances[__builtin_ctzll(among)] == 0) {
            return only(__builtin_ctzll(among));
        }
    }
    return 0;
}

int32_t desc_heuristic_estimate(desc_heuristic *heuristic, const desc_window_state *before,
                                desc_move_effect effect, desc_window_state *after) {
    end_distances from = {distances_from(heuristic, effect.head),
                          distances_from(heuristic, effect.tail),
                          effect.crunched ? heuristic->distances[DESC_NOWHERE]
                                          : distances_from(heuristic, effect.vacated)};
    after->left = before->left & ~(effect.crunched ? slots_at(from.head, before->left) : 0);
    int16_t roots[DESC_SLOTS];
    set_root_costs(heuristic->weights, from, before->from_body, after->from_body, roots);
    if (!after->left) {
        return 0;
    }
    const cache_entry *spam = look_up(heuristic, after->left);
    desc_budget_spend(heuristic->budget, WORK_PER_ESTIMATE + spam->count);
    int32_t share = heuristic->weights.tour_share;
    int32_t tree = estimate_tree(spam, roots);
    return share
               ? (tree * (16 - share) + estimate_tour(&heuristic->weights, spam, from) * share) / 16
               : tree;
}
