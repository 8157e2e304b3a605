#include "core/planner/heuristic.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/numbers.h"

enum { WORK_PER_ESTIMATE = 40, WORK_PER_BRANCH = 12, WORK_PER_DISTANCE = 2 };
enum { NO_SPAM = -1, SLIDE_BY = 3, REMEMBERED = 1 << 10 };

/* The tour may be taken up at any of its next few spam, with those before fetched or given up. */
enum { ENTRIES = 6, FETCH_STEP = 40, LONGEST_HOP = 30 };

/* Spam beyond its worth in steps still draws a head, weakly, because more may lie behind it. */
enum { FAR_STEP = 6 };

/* What depends only on which spam is left, and so serves many games. */
typedef struct layout {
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
} layout;

typedef uint8_t by_slot[DESC_SLOTS];

struct desc_outlook {
    const desc_chart *chart;
    const desc_tour *tour;
    desc_style style;
    desc_budget *budget;
    int32_t slide;
    int32_t next;         /* the tour's first spam beyond the window */
    uint64_t used, fresh; /* slots in the window, and those filled by the last slide */
    int16_t spam[DESC_SLOTS];
    uint8_t order[DESC_SLOTS]; /* the used slots as the tour visits them */
    int32_t count;
    layout layouts[REMEMBERED];
    by_slot distances[]; /* for each place */
};

static uint64_t only(int32_t slot) {
    return (uint64_t)1 << slot;
}

desc_outlook *desc_outlook_create(const desc_chart *chart, const desc_tour *tour,
                                  const desc_style *style, desc_budget *budget) {
    desc_outlook *self = calloc(1, sizeof *self + (size_t)chart->place_count * sizeof(by_slot));
    if (self) {
        self->chart = chart;
        self->tour = tour;
        self->style = *style;
        self->budget = budget;
    }
    return self;
}

void desc_outlook_free(desc_outlook *outlook) {
    free(outlook);
}

static const uint8_t *distances_from(const desc_outlook *self, int32_t cell) {
    return self->distances[self->chart->place_of[cell]];
}

/* ---- The window ---- */

static void keep_slots(desc_outlook *self, uint64_t wanted) {
    int32_t kept = 0;
    for (int32_t i = 0; i < self->count; i++) {
        self->order[kept] = self->order[i];
        kept += (wanted & only(self->order[i])) != 0;
    }
    self->count = kept;
    self->used &= wanted;
}

static void admit_next_spam(desc_outlook *self) {
    int32_t slot = __builtin_ctzll(~self->used);
    int32_t places = self->chart->place_count;
    self->spam[slot] = self->tour->spam[self->next++];
    self->order[self->count++] = (uint8_t)slot;
    self->used |= only(slot);
    self->fresh |= only(slot);
    const uint8_t *distances = desc_chart_distances(self->chart, self->spam[slot]);
    for (int32_t place = 0; place < places; place++) {
        self->distances[place][slot] = distances[place];
    }
    desc_budget_spend(self->budget, WORK_PER_DISTANCE * places);
}

void desc_outlook_slide(desc_outlook *outlook, uint64_t leader_left, uint64_t wanted) {
    int32_t room = DESC_MIN(outlook->style.window - __builtin_popcountll(leader_left),
                            DESC_SLOTS - __builtin_popcountll(wanted));
    outlook->fresh = 0;
    if (room < SLIDE_BY || outlook->next == outlook->tour->count) {
        return;
    }
    keep_slots(outlook, wanted);
    for (; room > 0 && outlook->next < outlook->tour->count; room--) {
        admit_next_spam(outlook);
    }
    outlook->slide++;
}

void desc_outlook_refresh(const desc_outlook *outlook, desc_prospect *prospect,
                          const desc_view *view) {
    for (uint64_t fresh = outlook->fresh; fresh; fresh &= fresh - 1) {
        int32_t slot = __builtin_ctzll(fresh);
        if (view->cells[desc_chart_spam(outlook->chart, outlook->spam[slot])->cell] == DESC_SPAM) {
            prospect->left |= only(slot);
        }
        prospect->from_body[slot] = DESC_FAR;
    }
}

int32_t desc_outlook_to_go(const desc_outlook *outlook, const desc_prospect *prospect) {
    return __builtin_popcountll(prospect->left) + outlook->tour->count - outlook->next;
}

/* ---- Layouts ---- */

/* Returns the least of the gaps, once a slot's distances have narrowed them. */
static uint8_t narrow_gaps(uint8_t *restrict gaps, const uint8_t *restrict distances,
                           const uint8_t *restrict shut) {
    uint8_t least = DESC_FAR;
    for (int32_t slot = 0; slot < DESC_SLOTS; slot++) {
        uint8_t distance = DESC_MIN(distances[slot], (uint8_t)(DESC_FAR - 1));
        uint8_t gap = DESC_MIN(gaps[slot], distance) | shut[slot];
        gaps[slot] = gap;
        least = DESC_MIN(least, gap);
    }
    return least;
}

static void lay_out_tree(const desc_outlook *self, layout *out) {
    by_slot gaps, shut; /* a slot that is joined or empty is shut with all ones, DESC_FAR */
    memset(gaps, DESC_FAR, sizeof gaps);
    memset(shut, DESC_FAR, sizeof shut);
    for (uint64_t left = out->left; left; left &= left - 1) {
        shut[__builtin_ctzll(left)] = 0;
    }
    int32_t slot = __builtin_ctzll(out->left);
    uint8_t gap = DESC_FAR;
    for (int32_t i = 0; i < out->count; i++) {
        out->joined[i] = (uint8_t)slot;
        out->costs[i] = (int16_t)(i ? gap * self->style.link_step : INT16_MAX);
        shut[slot] = DESC_FAR;
        gap = narrow_gaps(gaps, self->distances[self->chart->spam_places[self->spam[slot]]], shut);
        slot = (int32_t)((const uint8_t *)memchr(gaps, gap, sizeof gaps) - gaps);
    }
}

static void lay_out_tour(const desc_outlook *self, layout *out) {
    int32_t later = self->next < self->tour->count ? self->tour->spam[self->next] : NO_SPAM;
    int32_t steps = 0;
    for (int32_t i = self->count - 1, turn = out->count; i >= 0; i--) {
        int32_t slot = self->order[i];
        if (!(out->left & only(slot))) {
            continue;
        }
        int32_t hop = later == NO_SPAM ? 0 : desc_chart_gap(self->chart, later, self->spam[slot]);
        steps += DESC_MIN(hop, LONGEST_HOP);
        later = self->spam[slot];
        if (--turn < ENTRIES) {
            out->entries[turn] = (uint8_t)slot;
            out->tour_from[turn] = (int16_t)(steps * DESC_STEP);
        }
    }
}

static const layout *layout_of(desc_outlook *self, uint64_t left) {
    layout *known = &self->layouts[desc_scramble(left) % REMEMBERED];
    if (known->left != left || known->slide != self->slide) {
        known->left = left;
        known->slide = self->slide;
        known->count = __builtin_popcountll(left);
        lay_out_tree(self, known);
        if (self->style.tour_share > 0) {
            lay_out_tour(self, known);
        }
        desc_budget_spend(self->budget, WORK_PER_BRANCH * known->count);
    }
    return known;
}

/* ---- Estimates ---- */

/* The distances, by slot, from the three cells of a stride. */
typedef struct bearings {
    const uint8_t *restrict head, *restrict tail, *restrict vacated;
} bearings;

/* Sets what it costs to join each spam straight to the DESC. Written for the vectoriser. */
static void price_roots(desc_style style, bearings from, const uint8_t *restrict was_from_body,
                        uint8_t *restrict from_body, int16_t *restrict roots) {
    int16_t tail_toll = (int16_t)(style.head_toll + style.switch_toll);
    int16_t body_toll = (int16_t)(style.body_toll + style.switch_toll);
    int16_t far_toll = (int16_t)(style.prize - style.prize / DESC_STEP * FAR_STEP);
    for (int32_t slot = 0; slot < DESC_SLOTS; slot++) {
        uint8_t head = from.head[slot], tail = from.tail[slot], body = was_from_body[slot];
        body = from.vacated[slot] <= body ? tail : body;
        body = DESC_MIN(body, head);
        from_body[slot] = body;
        uint8_t nearer = DESC_MIN(head, tail);
        int16_t by_head = (int16_t)(head * style.head_step + style.head_toll);
        int16_t by_tail = (int16_t)(tail * style.head_step + tail_toll);
        int16_t by_body = (int16_t)(body * style.body_step + nearer * style.body_wait + body_toll);
        int16_t from_afar = (int16_t)(nearer * FAR_STEP + far_toll);
        int16_t now = DESC_MIN(by_head, by_tail), later = DESC_MIN(by_body, from_afar);
        roots[slot] = DESC_MIN(now, later);
    }
}

/* Each spam closes one cycle through the DESC, from which the dearest edge is dropped. */
static int32_t estimate_tree(const layout *spam, const int16_t *roots) {
    int32_t settled = 0;
    int32_t dearest = 0; /* on the way from the last spam to the DESC */
    for (int32_t i = 0; i < spam->count; i++) {
        int32_t link = spam->costs[i], root = roots[spam->joined[i]];
        settled += DESC_MIN(link, dearest);
        dearest = DESC_MAX(link, dearest);
        dearest = DESC_MIN(root, dearest);
    }
    return settled + dearest;
}

static int32_t estimate_tour(const desc_style *style, const layout *spam, bearings from) {
    int32_t least = INT32_MAX;
    int32_t passed = 0;
    for (int32_t i = 0; i < spam->count && i < ENTRIES; i++) {
        int32_t by_head = from.head[spam->entries[i]] * DESC_STEP;
        int32_t by_tail = from.tail[spam->entries[i]] * DESC_STEP + style->switch_toll;
        int32_t way = DESC_MIN(by_head, by_tail);
        least = DESC_MIN(least, passed + way + spam->tour_from[i]);
        passed += DESC_MIN(way * FETCH_STEP / DESC_STEP, style->prize);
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

int32_t desc_outlook_judge(desc_outlook *outlook, const desc_prospect *before, desc_stride stride,
                           desc_prospect *after) {
    bearings from = {distances_from(outlook, stride.head), distances_from(outlook, stride.tail),
                     stride.crunched ? outlook->distances[DESC_NOWHERE]
                                     : distances_from(outlook, stride.vacated)};
    after->left = before->left & ~(stride.crunched ? slots_at(from.head, before->left) : 0);
    int16_t roots[DESC_SLOTS];
    price_roots(outlook->style, from, before->from_body, after->from_body, roots);
    if (!after->left) {
        return 0;
    }
    const layout *spam = layout_of(outlook, after->left);
    desc_budget_spend(outlook->budget, WORK_PER_ESTIMATE + spam->count);
    int32_t share = outlook->style.tour_share;
    int32_t tree = estimate_tree(spam, roots);
    return share ? (tree * (16 - share) + estimate_tour(&outlook->style, spam, from) * share) / 16
                 : tree;
}
