#include "core/planner/corridor.h"

#include <stdlib.h>

#include "core/planner/distances.h"

enum {
    A_WALL = -1,
    NO_ZONE = INT32_MAX,
    LEAST_MARGIN = 8,
    MOST_REACHED = 16384,
    CACHE_SIZE = 1 << 9
};

/* The window slides once in so many steps, to hold so many spam ahead of the leading head. */
enum { SLIDE_EVERY = 4, AHEAD = 8 };

/* A spam can be joined to one of so many before it, and is measured from as far back as those. */
enum { LINKS = 3 };

/* A spam of the tree, in the order of its traversal. */
typedef struct stop {
    int32_t cell, zone;
    bool is_late;    /* the trailing head will not come to it */
    bool is_waiting; /* it is left for that head, and out of the window until it comes */
} stop;

/* The part of an estimate that depends only on which spam is left, cached for other games. */
typedef struct cache_entry {
    uint64_t left;
    int32_t slide, count;
    desc_by_slot slots; /* this and the rest are in the order of their stops */
    desc_by_slot links; /* the distance from the nearest earlier spam */
    int32_t tour_from[DESC_SLOTS];
} cache_entry;

typedef struct corridor {
    desc_heuristic base;
    desc_weights weights;
    desc_budget *budget;
    int32_t offsets[4];
    int32_t margin; /* in zones: how far off is near */
    stop *stops;
    int32_t stop_count, waiting;
    int32_t next, next_behind; /* the first stops that the two heads have not come near */
    int32_t *zones;            /* by cell index, as the next */
    desc_by_slot *distances;

    int32_t steps, slide;    /* so far, and at the last slide */
    int32_t leader, trailer; /* the zones of the leading game's heads */
    uint64_t used, fresh;    /* slots in the window, and those filled by the last slide */
    int32_t count;
    desc_by_slot order, is_late;
    int32_t stop_of[DESC_SLOTS];
    int32_t reached_counts[DESC_SLOTS]; /* the cells whose distance is set, for each slot */
    int32_t reached[DESC_SLOTS][MOST_REACHED + 3];
    cache_entry cache[CACHE_SIZE];
    desc_by_slot space[]; /* for `distances`, `zones` and `stops` */
} corridor;

/* ---- The window ---- */

static void measure(corridor *self, int32_t slot) {
    desc_by_slot *distances = self->distances;
    int32_t *reached = self->reached[slot], count = 1, index = self->stop_of[slot];
    for (int32_t i = 0; i < self->reached_counts[slot]; i++) {
        distances[reached[i]][slot] = DESC_FAR;
    }
    int32_t first = (index < LINKS ? 0 : self->stops[index - LINKS].zone) - self->margin;
    int32_t last = self->stops[index].zone + self->margin;
    distances[reached[0] = self->stops[index].cell][slot] = 0;
    for (int32_t i = 0; i < count && count < MOST_REACHED; i++) {
        int32_t further = distances[reached[i]][slot] + 1;
        for (int32_t direction = 0; direction < 4; direction++) {
            int32_t to = reached[i] + self->offsets[direction];
            if (self->zones[to] >= first && self->zones[to] <= last &&
                distances[to][slot] > further) {
                distances[reached[count++] = to][slot] = (uint8_t)further;
            }
        }
    }
    self->reached_counts[slot] = count;
    desc_budget_spend(self->budget, WORK_PER_CORRIDOR_CELL * count);
}

static void admit(corridor *self, int32_t index) {
    int32_t slot = __builtin_ctzll(~self->used), turn = self->count++;
    for (; turn > 0 && self->stop_of[self->order[turn - 1]] > index; turn--) {
        self->order[turn] = self->order[turn - 1];
    }
    self->order[turn] = (uint8_t)slot;
    self->stop_of[slot] = index;
    self->is_late[slot] = self->stops[index].is_late;
    self->used |= desc_only(slot);
    self->fresh |= desc_only(slot);
    measure(self, slot);
}

static void put_off(corridor *self, int32_t index) {
    self->stops[index].is_waiting = index >= self->next_behind && !self->stops[index].is_late;
    self->waiting += self->stops[index].is_waiting;
}

static void drop_passed(corridor *self, uint64_t wanted) {
    int32_t kept = 0;
    self->used = self->fresh = 0;
    for (int32_t i = 0; i < self->count; i++) {
        int32_t slot = self->order[i], index = self->stop_of[slot];
        int32_t passer = index < self->next_behind ? self->trailer : self->leader;
        if (wanted & desc_only(slot) && self->stops[index].zone < passer - self->margin) {
            put_off(self, index);
        } else if (wanted & desc_only(slot)) {
            self->order[kept++] = (uint8_t)slot;
            self->used |= desc_only(slot);
        }
    }
    self->count = kept;
}

static void admit_ahead(corridor *self) {
    for (; self->next < self->stop_count && self->count < DESC_SLOTS; self->next++) {
        if (self->next >= AHEAD && self->stops[self->next - AHEAD].zone > self->leader) {
            return;
        }
        if (self->stops[self->next].zone < self->leader - self->margin) {
            put_off(self, self->next); /* the game began further on */
        } else {
            admit(self, self->next);
        }
    }
}

static void admit_behind(corridor *self) {
    for (; self->next_behind < self->next && self->count < DESC_SLOTS; self->next_behind++) {
        const stop *spam = &self->stops[self->next_behind];
        if (spam->zone > self->trailer + self->margin) {
            return;
        }
        if (spam->is_waiting) {
            self->waiting--;
            admit(self, self->next_behind);
        }
    }
}

/* A head that strays for a moment may be in the zone of a far part of the trunk. */
static int32_t approach(const corridor *self, int32_t known, int32_t seen, int32_t most) {
    return self->slide == 0 ? seen : (int32_t)desc_clamp(seen, known - most, known + most);
}

static void slide(desc_heuristic *base, uint64_t leader_left, desc_move_effect at,
                  uint64_t wanted) {
    (void)leader_left;
    corridor *self = (corridor *)base;
    if (self->steps++ % SLIDE_EVERY == 0) {
        int32_t one = self->zones[at.head], other = self->zones[at.tail];
        self->leader = approach(self, self->leader, DESC_MAX(one, other), 2 * SLIDE_EVERY);
        self->trailer = approach(self, self->trailer, DESC_MIN(one, other), SLIDE_EVERY);
        drop_passed(self, wanted);
        admit_ahead(self);
        admit_behind(self);
        self->slide = self->steps;
    }
}

/* ---- Estimates ---- */

static const uint8_t *distances_from(const corridor *self, int32_t slot) {
    return self->distances[self->stops[self->stop_of[slot]].cell];
}

static void fill(const corridor *self, cache_entry *out) {
    out->count = 0;
    for (int32_t i = 0; i < self->count; i++) {
        out->slots[out->count] = self->order[i];
        out->count += (out->left & desc_only(self->order[i])) != 0;
    }
    bool is_last = self->next == self->stop_count;
    const uint8_t *later = self->distances[is_last ? A_WALL : self->stops[self->next].cell];
    for (int32_t i = out->count - 1, steps = 0; i >= 0; i--) {
        const uint8_t *here = distances_from(self, out->slots[i]);
        int32_t hop = later[out->slots[i]];
        if (i + 1 < out->count) {
            hop = DESC_MIN(hop, here[out->slots[i + 1]]);
        } else if (is_last) {
            hop = 0;
        }
        out->tour_from[i] = steps += hop * DESC_STEP - self->weights.hop_saving;
        out->links[i] = DESC_FAR;
        for (int32_t earlier = DESC_MAX(i - LINKS, 0); earlier < i; earlier++) {
            out->links[i] = DESC_MIN(out->links[i], here[out->slots[earlier]]);
        }
        later = here;
    }
}

static const cache_entry *look_up(corridor *self, uint64_t left) {
    cache_entry *known = &self->cache[desc_scramble(left) % CACHE_SIZE];
    if (known->left != left || known->slide != self->slide) {
        known->left = left;
        known->slide = self->slide;
        fill(self, known);
        desc_budget_spend(self->budget, WORK_PER_TREE_EDGE * known->count);
    }
    return known;
}

static int32_t cost_to_go(corridor *self, const desc_window_state *state, desc_move_effect at) {
    const desc_weights *weights = &self->weights;
    const cache_entry *spam = look_up(self, state->left);
    const uint8_t *head = self->distances[at.head], *tail = self->distances[at.tail];
    int32_t passed = 0, least = INT32_MAX;
    for (int32_t i = 0; i < spam->count; i++) {
        int32_t slot = spam->slots[i], nearer = DESC_MIN(head[slot], tail[slot]);
        least = DESC_MIN(least, passed + nearer * DESC_STEP + spam->tour_from[i]);
        int32_t way = self->is_late[slot] ? nearer : state->from_body[slot];
        way = DESC_MIN(way, spam->links[i]);
        passed += self->is_late[slot] ? way * weights->fetch_step
                                      : way * weights->body_step + weights->body_penalty;
    }
    desc_budget_spend(self->budget, WORK_PER_ESTIMATE + spam->count);
    return self->next < self->stop_count && spam->count ? least : DESC_MIN(least, passed);
}

static void estimate(desc_heuristic *base, const desc_window_state *before, desc_move_effect effect,
                     desc_window_state *after) {
    corridor *self = (corridor *)base;
    desc_end_distances from = {self->distances[effect.head], self->distances[effect.tail],
                               self->distances[effect.crunched ? A_WALL : effect.vacated]};
    desc_window_move(before, effect.crunched, from, after);
    after->carried = before->carried;
    after->estimate = after->carried + cost_to_go(self, after, effect);
}

/* Looks at so many cells from each end. */
static uint8_t from_ends(const corridor *self, const desc_view *view, int32_t slot, int32_t count) {
    uint8_t least = DESC_FAR;
    for (int32_t i = 0; i < count && i < view->length; i++) {
        uint8_t a = self->distances[desc_cell_index(view, view->body[i])][slot];
        uint8_t b = self->distances[desc_cell_index(view, view->body[view->length - 1 - i])][slot];
        least = DESC_MIN(least, DESC_MIN(a, b));
    }
    return least;
}

/* A slide changes no estimate, so a game goes on paying for the spam that it has left behind. */
static int32_t refresh(desc_heuristic *base, desc_window_state *state, const desc_view *view) {
    corridor *self = (corridor *)base;
    if (self->slide == self->steps) {
        state->left &= self->used & ~self->fresh;
        for (uint64_t fresh = self->fresh; fresh; fresh &= fresh - 1) {
            int32_t slot = __builtin_ctzll(fresh);
            const stop *spam = &self->stops[self->stop_of[slot]];
            bool is_passed = spam->is_waiting || self->steps == 1;
            state->left |= view->cells[spam->cell] == DESC_SPAM ? desc_only(slot) : 0;
            state->from_body[slot] = from_ends(self, view, slot, is_passed ? 2 * self->margin : 1);
        }
        state->carried = state->estimate - cost_to_go(self, state, desc_effect_so_far(view));
    }
    return __builtin_popcountll(state->left) + self->waiting + self->stop_count - self->next;
}

/* ---- Setting up ---- */

/* Until it is filled, `distances` serves as the queue. */
static void find_stops_and_zones(corridor *self, const desc_tree *tree, const desc_view *view) {
    int32_t *queue = (int32_t *)self->space, count = 0;
    for (int32_t rank = 0, fork = 0, last = 0; rank < tree->count; rank++) {
        int32_t cell = tree->preorder[rank].cell;
        const desc_node *node = &tree->nodes[cell];
        fork = node->role == DESC_TRUNK ? node->depth : fork;
        self->zones[queue[count++] = cell] = fork;
        if (view->cells[cell] == DESC_SPAM) {
            bool is_late = fork > tree->tail_depth - self->margin;
            self->stops[self->stop_count++] = (stop){cell, fork, is_late, false};
        }
        if (desc_node_has_spam(node)) {
            self->base.longest_hop = DESC_MAX(self->base.longest_hop, node->depth - last);
            last = fork;
        }
    }
    for (int32_t i = 0; i < count; i++) {
        for (int32_t direction = 0; direction < 4; direction++) {
            int32_t to = queue[i] + self->offsets[direction];
            if (view->cells[to] != DESC_WALL && self->zones[to] == NO_ZONE) {
                self->zones[queue[count++] = to] = self->zones[queue[i]];
            }
        }
    }
}

desc_heuristic *desc_corridor_create(const desc_tree *tree, const desc_view *view,
                                     const desc_weights *weights, desc_budget *budget) {
    size_t cells = (size_t)(view->rows + 2) * (size_t)view->stride;
    corridor *self = calloc(1, sizeof *self + cells * (sizeof(desc_by_slot) + sizeof(int32_t)) +
                                   (size_t)tree->spam * sizeof(stop));
    if (!self) {
        return NULL;
    }
    self->base = (desc_heuristic){slide, refresh, estimate, 0};
    self->weights = *weights;
    self->budget = budget;
    memcpy(self->offsets, tree->offsets, sizeof self->offsets);
    self->margin = LEAST_MARGIN + weights->margin * tree->count / DESC_MAX(tree->spam, 1);
    int32_t *zones = (int32_t *)(self->space + cells);
    for (size_t cell = 0; cell < cells; cell++) {
        zones[cell] = NO_ZONE;
    }
    self->stops = (stop *)(zones + cells);
    self->zones = zones + view->stride + 1;
    self->distances = self->space + view->stride + 1;
    find_stops_and_zones(self, tree, view);
    memset(self->space, DESC_FAR, cells * sizeof(desc_by_slot));
    desc_budget_spend(budget, WORK_PER_VERTEX * (int64_t)cells);
    return &self->base;
}
