#include "core/bound/ascent.h"

#include <stdlib.h>

#include "core/base/numbers.h"

enum { NONE = -1 };

/* Cells are numbered within the grid's block. An arc is numbered by the cell that it enters times
 * four, plus the direction that it comes from. */
typedef struct vertex {
    int64_t reduced_cost[4]; /* of each arc into this cell */
    int64_t remaining_prize; /* a spam's prize, less the duals of its cuts */
    int32_t visit;           /* the last search that found this cell in its component */
    int32_t next;            /* the next spam in the same queue */
    int32_t waiting;         /* the first of the spam that wait for this one to use up its prize */
    uint8_t jitter;          /* a random addition to its cut's size, so that ascents differ */
    bool active;             /* a spam that is in one of the queues */
    bool rooted;             /* known to be reached from the DESC over saturated arcs */
    bool walled_off;         /* known to be walled off from the DESC */
} vertex;

/* A bucket queue gives the smallest cut first, since its dual is charged to the fewest arcs. */
enum { QUEUES = 1024, JITTER_RANGE = 8 };

typedef struct ascent {
    const uint8_t *kinds;
    int32_t offsets[4];
    desc_ascent_terms terms;
    vertex *vertices;
    int32_t *component, *cut; /* of the last search: cells and arcs */
    int32_t component_size, cut_size, visit;
    int32_t first[QUEUES], last[QUEUES], lowest;
    int64_t dual_sum;
} ascent;

static int32_t queue_for(const ascent *self, int32_t spam, int32_t cut_size) {
    int32_t queue = (cut_size + self->vertices[spam].jitter) / self->terms.bucket_width;
    return DESC_MIN(queue, QUEUES - 1);
}

static void enqueue(ascent *self, int32_t spam, int32_t cut_size) {
    int32_t queue = queue_for(self, spam, cut_size);
    self->vertices[spam].active = true;
    self->vertices[spam].next = NONE;
    if (self->first[queue] == NONE) {
        self->first[queue] = spam;
    } else {
        self->vertices[self->last[queue]].next = spam;
    }
    self->last[queue] = spam;
    self->lowest = DESC_MIN(queue, self->lowest);
}

static int32_t dequeue(ascent *self) {
    for (; self->lowest < QUEUES; self->lowest++) {
        int32_t spam = self->first[self->lowest];
        if (spam != NONE) {
            self->first[self->lowest] = self->vertices[spam].next;
            self->vertices[spam].active = false;
            return spam;
        }
    }
    return NONE;
}

static void drop_inner_arcs(ascent *self) {
    int32_t kept = 0;
    for (int32_t i = 0; i < self->cut_size; i++) {
        int32_t arc = self->cut[i];
        self->cut[kept] = arc;
        kept +=
            self->vertices[desc_move_head(arc) + self->offsets[desc_move_direction(arc)]].visit !=
            self->visit;
    }
    self->cut_size = kept;
}

/* Finds the spam's component and cut, and returns NONE. Or returns early with a cell of the
 * component that is rooted, walled off or active, in which case no dual is raised. */
static int32_t find_cut(ascent *self, int32_t spam) {
    self->vertices[spam].visit = ++self->visit;
    self->component[0] = spam;
    self->component_size = 1;
    self->cut_size = 0;
    for (int32_t i = 0; i < self->component_size; i++) {
        int32_t cell = self->component[i];
        for (int32_t direction = 0; direction < 4; direction++) {
            int32_t from = cell + self->offsets[direction];
            vertex *source = &self->vertices[from];
            if (self->kinds[from] == DESC_WALL || source->visit == self->visit) {
                continue;
            }
            if (self->vertices[cell].reduced_cost[direction] > 0) {
                self->cut[self->cut_size++] = cell * 4 + direction;
            } else if (source->rooted || source->walled_off || source->active) {
                return from;
            } else {
                source->visit = self->visit;
                self->component[self->component_size++] = from;
            }
        }
    }
    drop_inner_arcs(self);
    return NONE;
}

static int64_t *reduced_cost_of(const ascent *self, int32_t arc) {
    return &self->vertices[arc / 4].reduced_cost[arc % 4];
}

static void raise_dual(ascent *self, vertex *spam) {
    int64_t increment = DESC_MIN(spam->remaining_prize, self->terms.max_increment);
    for (int32_t i = 0; i < self->cut_size; i++) {
        increment = DESC_MIN(*reduced_cost_of(self, self->cut[i]), increment);
    }
    for (int32_t i = 0; i < self->cut_size; i++) {
        *reduced_cost_of(self, self->cut[i]) -= increment;
    }
    spam->remaining_prize -= increment;
    self->dual_sum += increment;
}

static void wake_waiting(ascent *self, vertex *spam) {
    while (spam->waiting != NONE) {
        int32_t woken = spam->waiting;
        spam->waiting = self->vertices[woken].next;
        enqueue(self, woken, 0);
    }
}

static void process_spam(ascent *self, int32_t spam) {
    vertex *own = &self->vertices[spam];
    int32_t met = find_cut(self, spam);
    if (met != NONE && self->vertices[met].rooted) {
        own->rooted = true;
    } else if (met != NONE ? self->vertices[met].walled_off : self->cut_size == 0) {
        own->walled_off = true;
        self->dual_sum += own->remaining_prize;
        wake_waiting(self, own);
    } else if (met != NONE) {
        own->next = self->vertices[met].waiting;
        self->vertices[met].waiting = spam;
    } else if (queue_for(self, spam, self->cut_size) > self->lowest) {
        enqueue(self, spam, self->cut_size);
    } else {
        raise_dual(self, own);
        if (own->remaining_prize > 0) {
            enqueue(self, spam, self->cut_size);
        } else {
            wake_waiting(self, own);
        }
    }
}

/* Queues all the spam in a random order, and returns their number. */
static int32_t set_up(ascent *self, const desc_grid *grid) {
    desc_random random = desc_random_seeded(self->terms.seed);
    int64_t cost = self->terms.cost;
    int32_t *order = self->component;
    int32_t count = 0;
    for (int32_t cell = 0; cell < (int32_t)desc_grid_block_size(grid); cell++) {
        self->vertices[cell] = (vertex){.reduced_cost = {cost, cost, cost, cost},
                                        .remaining_prize = self->terms.prize,
                                        .waiting = NONE,
                                        .rooted = self->kinds[cell] == DESC_BODY};
        if (self->kinds[cell] == DESC_SPAM) {
            uint32_t place = desc_random_below(&random, (uint32_t)count + 1);
            order[count++] = order[place];
            order[place] = cell;
            self->vertices[cell].jitter = (uint8_t)desc_random_below(&random, JITTER_RANGE);
        }
    }
    for (int32_t queue = 0; queue < QUEUES; queue++) {
        self->first[queue] = NONE;
    }
    for (int32_t i = 0; i < count; i++) {
        enqueue(self, order[i], 0);
    }
    return count;
}

bool desc_ascend(const desc_grid *grid, desc_ascent_terms terms, int64_t *work, int64_t *gain) {
    size_t size = desc_grid_block_size(grid);
    ascent self = {.kinds = desc_grid_block(grid),
                   .offsets = {-grid->stride, 1, grid->stride, -1},
                   .terms = terms,
                   .vertices = calloc(size, sizeof(vertex)),
                   .component = calloc(size, sizeof(int32_t)),
                   .cut = calloc(4 * size, sizeof(int32_t))};
    bool allocated = self.vertices && self.component && self.cut;
    if (allocated) {
        int64_t prizes = set_up(&self, grid) * terms.prize;
        *work -= (int64_t)size;
        for (int32_t spam; *work > 0 && (spam = dequeue(&self)) != NONE;) {
            process_spam(&self, spam);
            *work -= self.component_size;
        }
        *gain = prizes - self.dual_sum;
    }
    free(self.vertices);
    free(self.component);
    free(self.cut);
    return allocated;
}
