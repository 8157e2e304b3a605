#include "core/bound/ascent.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/numbers.h"
#include "core/bound/dual.h"

enum { NONE = -1, WALL_VISIT = INT32_MAX };

/* Spam take turns, and each waits for as many ticks as its cut has arcs, since the dual of a small
 * cut uses up the least cost. The queue has a bucket for each tick, in a ring. */
enum { BUCKETS = 256, START_TICKS = 1 };

/* A turn has one more raise for so many cells of the component. */
enum { CELLS_PER_RAISE = 40 };

/* The local search's window reaches between so many cells from its middle. */
enum { MIN_RADIUS = 4, MAX_RADIUS = 10 };

typedef enum state { IDLE, QUEUED, ROOTED /* reached from the DESC over saturated arcs */ } state;

typedef struct ascent {
    const desc_grid *grid;
    int32_t offsets[4];
    desc_random random;
    desc_dual dual;
    int32_t *roots, root_count;
    int32_t *spams, spam_count; /* those that are not walled off */

    /* By cell. */
    uint8_t *states;
    bool *in_window;
    int32_t *visits;  /* the last search that came there */
    int32_t *next;    /* the next spam in the same bucket, or of those that wait together */
    int32_t *waiting; /* the first of the spam that wait for this one to use up its prize */

    int32_t *component, *cut; /* of the last search: cells and arcs */
    int32_t component_size, cut_size, visit;
    int32_t buckets[BUCKETS], now, queued;
    int64_t work;
} ascent;

static void enqueue(ascent *self, int32_t spam, int32_t delay) {
    int32_t *bucket = &self->buckets[(self->now + DESC_MIN(delay, BUCKETS - 1)) % BUCKETS];
    self->states[spam] = QUEUED;
    self->next[spam] = *bucket;
    *bucket = spam;
    self->queued++;
}

static int32_t dequeue(ascent *self) {
    while (self->buckets[self->now] == NONE) {
        self->now = (self->now + 1) % BUCKETS;
    }
    int32_t spam = self->buckets[self->now];
    self->buckets[self->now] = self->next[spam];
    self->states[spam] = IDLE;
    self->queued--;
    return spam;
}

/* The two searches add a cell or an arc by counting it, since a branch would be mispredicted. */

static void mark_rooted(ascent *self) {
    const int32_t *cost = self->dual.reduced_cost;
    int32_t *visits = self->visits, *found = self->component;
    int32_t visit = ++self->visit, count = self->root_count;
    for (int32_t i = 0; i < count; i++) {
        visits[found[i] = self->roots[i]] = visit;
    }
    memset(self->states, IDLE, self->dual.cell_count);
    for (int32_t i = 0; i < count; i++) {
        int32_t cell = found[i];
        self->states[cell] = ROOTED;
        for (int32_t direction = 0; direction < 4; direction++) {
            int32_t to = cell + self->offsets[direction];
            int32_t joins = (visits[to] < visit) & (cost[4 * to + (direction ^ 2)] == 0);
            visits[to] += (visit - visits[to]) & -joins;
            found[count] = to;
            count += joins;
        }
    }
    self->work -= count;
}

/* Completes the component from its `first` cell on, and the cut, and returns NONE. Or returns early
 * with a cell of the component that is rooted or queued. */
static int32_t find_cut(ascent *self, int32_t first) {
    const int32_t *cost = self->dual.reduced_cost;
    int32_t *visits = self->visits, *found = self->component, *cut = self->cut;
    int32_t visit = self->visit, count = self->component_size, arcs = self->cut_size;
    const int32_t stride = self->grid->stride, offsets[] = {-stride, 1, stride, -1};
    for (int32_t i = first; i < count; i++) {
        int32_t cell = found[i];
        if (self->states[cell] != IDLE) {
            self->work -= i - first;
            return cell;
        }
#pragma GCC unroll 4
        for (int32_t direction = 0; direction < 4; direction++) {
            int32_t from = cell + offsets[direction], arc = 4 * cell + direction;
            int32_t is_new = visits[from] < visit, joins = is_new & (cost[arc] == 0);
            visits[from] += (visit - visits[from]) & -joins;
            found[count] = from;
            count += joins;
            cut[arcs] = arc;
            arcs += is_new - joins;
        }
    }
    int32_t kept = 0;
    for (int32_t i = 0; i < arcs; i++) { /* some arcs' sources have joined since */
        int32_t arc = cut[kept] = cut[i];
        kept += visits[(arc >> 2) + offsets[arc & 3]] != visit;
    }
    self->component_size = count;
    self->cut_size = kept;
    self->work -= count - first + kept / 4;
    return NONE;
}

/* Takes in the cells from which a raise has saturated an arc, and goes on as find_cut. */
static int32_t widen_cut(ascent *self) {
    int32_t first = self->component_size;
    for (int32_t i = 0; i < self->cut_size; i++) {
        int32_t arc = self->cut[i], from = (arc >> 2) + self->offsets[arc & 3];
        if (self->dual.reduced_cost[arc] == 0 && self->visits[from] < self->visit) {
            self->visits[from] = self->visit;
            self->component[self->component_size++] = from;
        }
    }
    return find_cut(self, first);
}

/* A large component takes long to find, and so is raised several times in one turn. */
static bool take_turn(ascent *self, int32_t spam, int32_t max_increment) {
    self->visits[self->component[0] = spam] = ++self->visit;
    self->component_size = 1;
    self->cut_size = 0;
    int32_t met = find_cut(self, 0);
    for (int32_t raises = self->component_size / CELLS_PER_RAISE + 1, delay = 0; met == NONE;
         met = widen_cut(self)) {
        if (!desc_dual_raise(&self->dual, spam, self->cut, self->cut_size, max_increment)) {
            return false;
        }
        delay += self->cut_size;
        if (self->dual.remaining_prize[spam] == 0) {
            for (int32_t woken; (woken = self->waiting[spam]) != NONE;) {
                self->waiting[spam] = self->next[woken];
                enqueue(self, woken, self->cut_size);
            }
            return true;
        }
        if (--raises == 0) {
            enqueue(self, spam, delay);
            return true;
        }
    }
    if (self->states[met] == ROOTED) {
        self->states[spam] = ROOTED;
    } else {
        self->next[spam] = self->waiting[met];
        self->waiting[met] = spam;
    }
    return true;
}

static bool ascend(ascent *self, int32_t max_increment) {
    mark_rooted(self);
    memset(self->buckets, NONE, sizeof self->buckets);
    self->queued = 0;
    for (int32_t i = 0; i < self->spam_count; i++) {
        int32_t spam = self->spams[i];
        self->waiting[spam] = NONE;
        if (self->states[spam] == IDLE && self->dual.remaining_prize[spam] > 0) {
            enqueue(self, spam, desc_between(&self->random, 0, START_TICKS));
        }
    }
    bool ok = true;
    while (ok && self->queued > 0 && self->work > 0) {
        ok = take_turn(self, dequeue(self), max_increment);
    }
    return ok;
}

static void choose_window(ascent *self) {
    const desc_grid *grid = self->grid;
    int32_t middle = self->spams[desc_between(&self->random, 0, self->spam_count - 1)];
    int32_t radius = desc_between(&self->random, MIN_RADIUS, MAX_RADIUS);
    int32_t row = middle / grid->stride, col = middle % grid->stride;
    int32_t left = DESC_MAX(col - radius, 1), right = DESC_MIN(col + radius, grid->cols);
    memset(self->in_window, false, self->dual.cell_count);
    for (int32_t r = DESC_MAX(row - radius, 1); r <= DESC_MIN(row + radius, grid->rows); r++) {
        memset(self->in_window + r * grid->stride + left, true, (size_t)(right - left) + 1);
    }
}

static void swap(desc_dual *a, desc_dual *b) {
    desc_dual first = *a;
    *a = *b;
    *b = first;
}

static bool search_locally(ascent *self, desc_ascent_terms terms) {
    desc_dual before;
    bool ok = desc_dual_init(&before, self->dual.cell_count);
    for (self->work = terms.search_visits; ok && self->work > 0 && self->dual.log_size > 0;) {
        choose_window(self);
        swap(&before, &self->dual);
        ok = desc_dual_copy_without(&self->dual, &before, self->in_window) &&
             ascend(self, desc_between(&self->random, 0, 1) ? terms.cost : (terms.cost + 1) / 2);
        if (self->dual.gain > before.gain) {
            swap(&before, &self->dual);
        }
        self->work -= (int64_t)before.cell_count / 4; /* for the copying */
    }
    desc_dual_free(&before);
    return ok;
}

/* While no arc has a cost yet, the rooted cells are those that are not walled off. */
static void set_up(ascent *self, desc_ascent_terms terms) {
    const uint8_t *kinds = desc_grid_block(self->grid);
    int32_t size = (int32_t)self->dual.cell_count;
    for (int32_t cell = 0; cell < size; cell++) {
        self->visits[cell] = kinds[cell] == DESC_WALL ? WALL_VISIT : 0;
        if (kinds[cell] == DESC_BODY) {
            self->roots[self->root_count++] = cell;
        }
    }
    mark_rooted(self);
    for (int32_t cell = 0; cell < size; cell++) {
        if (kinds[cell] == DESC_SPAM && self->states[cell] == ROOTED) {
            self->spams[self->spam_count++] = cell;
            self->dual.remaining_prize[cell] = terms.prize;
            self->dual.gain += terms.prize;
        }
    }
    for (int32_t arc = 0; arc < 4 * size; arc++) {
        self->dual.reduced_cost[arc] = terms.cost;
    }
}

bool desc_ascend(const desc_grid *grid, desc_ascent_terms terms, int64_t *work, int64_t *gain) {
    size_t size = desc_grid_block_size(grid);
    int32_t *numbers = calloc(10 * size, sizeof *numbers);
    ascent self = {.grid = grid,
                   .offsets = {-grid->stride, 1, grid->stride, -1},
                   .random = desc_random_seeded(1),
                   .states = malloc(size),
                   .in_window = malloc(size),
                   .work = *work};
    bool ok = desc_dual_init(&self.dual, size) && numbers && self.states && self.in_window;
    if (ok) {
        self.spams = numbers;
        self.visits = numbers + size;
        self.next = numbers + 2 * size;
        self.waiting = numbers + 3 * size;
        self.component = numbers + 4 * size;
        self.roots = numbers + 5 * size;
        self.cut = numbers + 6 * size;
        set_up(&self, terms);
        ok = ascend(&self, (terms.cost + 3) / 4);
        *work = self.work;
        ok = ok && (terms.search_visits == 0 || search_locally(&self, terms));
        *gain = self.dual.gain;
    }
    desc_dual_free(&self.dual);
    free(numbers);
    free(self.states);
    free(self.in_window);
    return ok;
}
