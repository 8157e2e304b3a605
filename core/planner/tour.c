#include "core/planner/tour.h"

#include <string.h>

#include "core/base/numbers.h"

enum { NEIGHBORS = 8, LONGEST_SHIFT = 32, LEFT_OUT = -1 };

/* The temperature falls between these percentages of the mean hop. */
enum { HOT = 35, COLD = 7 };

/* A stop is a spam, or one of these two, between which every tour runs. */
enum { START = DESC_TABLE_MAX_SPAM, FINISH, STOPS };

typedef struct annealing {
    const desc_table *table;
    desc_tour_terms terms;
    int16_t stops[STOPS], turn_of[STOPS];
    int32_t last; /* the turn of FINISH */
    int32_t length;
    int16_t neighbors[DESC_TABLE_MAX_SPAM][NEIGHBORS];
    int32_t neighbor_count;
    int32_t slack; /* how much worse the change on trial may make the tour */
} annealing;

/* `from` is never FINISH, nor `to` START. */
static inline int32_t gap(const annealing *self, int32_t from, int32_t to) {
    if (to == FINISH) {
        return 0;
    }
    return from == START ? desc_table_spam(self->table, to)->from_heads
                         : desc_table_distance(self->table, from, to);
}

static inline int32_t hop(const annealing *self, int32_t from_turn, int32_t to_turn) {
    return gap(self, self->stops[from_turn], self->stops[to_turn]);
}

static void put(annealing *self, int32_t turn, int32_t stop) {
    self->stops[turn] = (int16_t)stop;
    self->turn_of[stop] = (int16_t)turn;
}

static void reverse(annealing *self, int32_t first, int32_t last) {
    for (; first < last; first++, last--) {
        int32_t stop = self->stops[first];
        put(self, first, self->stops[last]);
        put(self, last, stop);
    }
}

static void insert(annealing *self, int32_t after, int32_t spam) {
    for (int32_t turn = ++self->last; turn > after + 1; turn--) {
        put(self, turn, self->stops[turn - 1]);
    }
    put(self, after + 1, spam);
}

/* A step past the limit costs a whole spam. */
static int32_t cost_of(const annealing *self, int32_t length) {
    return length + DESC_MAX(length - self->terms.max_length, 0) * self->terms.prize;
}

/* If it does, the caller must make the change. */
static bool accepts(annealing *self, int32_t more_steps, int32_t more_spam) {
    int32_t worse = cost_of(self, self->length + more_steps) - cost_of(self, self->length) -
                    more_spam * self->terms.prize;
    if (worse > self->slack) {
        return false;
    }
    self->length += more_steps;
    return true;
}

static void try_adding(annealing *self, int32_t after, int32_t spam) {
    int32_t detour = gap(self, self->stops[after], spam) + gap(self, spam, self->stops[after + 1]);
    if (accepts(self, detour - hop(self, after, after + 1), 1)) {
        insert(self, after, spam);
    }
}

static void try_dropping(annealing *self, int32_t turn) {
    int32_t detour = hop(self, turn - 1, turn) + hop(self, turn, turn + 1);
    if (accepts(self, hop(self, turn - 1, turn + 1) - detour, -1)) {
        self->turn_of[self->stops[turn]] = LEFT_OUT;
        for (self->last--; turn <= self->last; turn++) {
            put(self, turn, self->stops[turn + 1]);
        }
    }
}

static void try_reversing(annealing *self, int32_t first, int32_t last) {
    if (first < 1 || first >= last) {
        return;
    }
    int32_t old = hop(self, first - 1, first) + hop(self, last, last + 1);
    if (accepts(self, hop(self, first - 1, last) + hop(self, first, last + 1) - old, 0)) {
        reverse(self, first, last);
    }
}

/* Moves a stretch of the tour to follow another turn, facing whichever way is shorter. */
static void try_shifting(annealing *self, int32_t first, int32_t last, int32_t after) {
    if (first < 1 || last >= self->last || (after >= first - 1 && after <= last)) {
        return;
    }
    int32_t old =
        hop(self, first - 1, first) + hop(self, last, last + 1) + hop(self, after, after + 1);
    int32_t forwards = hop(self, after, first) + hop(self, last, after + 1);
    int32_t backwards = hop(self, after, last) + hop(self, first, after + 1);
    if (!accepts(self, hop(self, first - 1, last + 1) + DESC_MIN(forwards, backwards) - old, 0)) {
        return;
    }
    if (forwards < backwards) {
        reverse(self, first, last);
    }
    if (after > last) {
        reverse(self, last + 1, after);
        reverse(self, first, after);
    } else {
        reverse(self, after + 1, first - 1);
        reverse(self, after + 1, last);
    }
}

/* Takes a number below `count` out of some random bits, which is cheaper than drawing anew. */
static int32_t take(uint64_t *bits, int32_t count) {
    uint64_t scaled = (*bits >> 16) * (uint64_t)count;
    *bits = scaled << 16;
    return (int32_t)(scaled >> 48);
}

/* Tries to bring a random spam next to one of its neighbours, or to drop it. */
static void try_change(annealing *self, uint64_t bits) {
    int32_t spam = take(&bits, self->table->spam_count);
    int32_t turn = self->turn_of[spam];
    int32_t other = self->turn_of[self->neighbors[spam][take(&bits, self->neighbor_count)]];
    int32_t side = take(&bits, 2);
    int32_t kind = take(&bits, 16);
    if (turn != LEFT_OUT && kind == 0) {
        try_dropping(self, turn);
    } else if (turn != LEFT_OUT && kind == 1) {
        try_reversing(self, turn, self->last - 1);
    } else if (other == LEFT_OUT) {
        return;
    } else if (turn == LEFT_OUT) {
        try_adding(self, DESC_MAX(other - side, 0), spam);
    } else if (kind < 8) {
        try_reversing(self, DESC_MIN(turn, other) + !side, DESC_MAX(turn, other) - side);
    } else {
        int32_t more = take(&bits, kind < 12 ? 2 : LONGEST_SHIFT);
        int32_t first = kind % 2 ? turn : turn - more;
        try_shifting(self, first, first + more, DESC_MAX(other - side, 0));
    }
}

static void find_neighbors(annealing *self, int32_t spam) {
    int16_t *nearest = self->neighbors[spam];
    int32_t gaps[NEIGHBORS] = {gap(self, START, spam)};
    int32_t count = 1;
    nearest[0] = START;
    for (int32_t other = 0; other < self->table->spam_count; other++) {
        int32_t distance = desc_table_distance(self->table, spam, other);
        if (other == spam || (count == NEIGHBORS && distance >= gaps[NEIGHBORS - 1])) {
            continue;
        }
        int32_t i = count < NEIGHBORS ? count++ : NEIGHBORS - 1;
        for (; i > 0 && gaps[i - 1] > distance; i--) {
            gaps[i] = gaps[i - 1];
            nearest[i] = nearest[i - 1];
        }
        gaps[i] = distance;
        nearest[i] = (int16_t)other;
    }
    self->neighbor_count = count;
}

static int32_t nearest_left_out(const annealing *self, int32_t from) {
    int32_t nearest = LEFT_OUT;
    int32_t least = INT32_MAX;
    for (int32_t spam = 0; spam < self->table->spam_count; spam++) {
        if (self->turn_of[spam] == LEFT_OUT && gap(self, from, spam) < least) {
            least = gap(self, from, spam);
            nearest = spam;
        }
    }
    return nearest;
}

/* Goes to the first spam, and then always to the nearest, as far as the limit. */
static void start_greedily(annealing *self, int32_t first) {
    memset(self->turn_of, LEFT_OUT, sizeof self->turn_of);
    put(self, 0, START);
    put(self, self->last = 1, FINISH);
    self->length = 0;
    while (self->last <= self->table->spam_count && self->length < self->terms.max_length) {
        int32_t from = self->stops[self->last - 1];
        int32_t spam = from == START ? first : nearest_left_out(self, from);
        self->length += gap(self, from, spam);
        insert(self, self->last - 1, spam);
    }
}

static int32_t random_spam_within(const desc_table *table, int32_t steps, desc_random *random) {
    int32_t last = 0;
    while (last + 1 < table->spam_count && desc_table_spam(table, last + 1)->from_heads <= steps) {
        last++;
    }
    return desc_between(random, 0, last);
}

static void anneal(annealing *self, desc_random *random, desc_budget *budget) {
    int32_t trials = self->terms.trials;
    int64_t mean_hop = 256 * self->length / DESC_MAX(self->last - 1, 1);
    for (int32_t round = 0; round < trials && !desc_budget_is_spent(budget); round++) {
        int64_t temperature = mean_hop * (HOT * (trials - round) + COLD * round) / (100 * trials);
        for (int32_t i = 0; i < self->table->spam_count; i++) {
            uint64_t bits = desc_random_next(random);
            self->slack = (int32_t)(temperature * desc_exponential(desc_scramble(bits)) >> 16);
            try_change(self, bits);
        }
        desc_budget_spend(budget, WORK_PER_TOUR_TRIAL * self->table->spam_count);
    }
}

void desc_tour_find(desc_tour *tour, const desc_table *table, desc_tour_terms terms,
                    desc_random *random, desc_budget *budget) {
    annealing self = {.table = table, .terms = terms};
    for (int32_t spam = 0; spam < table->spam_count; spam++) {
        find_neighbors(&self, spam);
    }
    start_greedily(&self, 0);
    if (self.last <= table->spam_count && desc_random_below(random, 4) > 0) {
        /* Annealing would not move a short tour to denser spam, so vary where it starts. */
        start_greedily(&self, random_spam_within(table, terms.max_length / 4 * 3, random));
    }
    desc_budget_spend(budget, WORK_PER_SPAM_PAIR * table->spam_count * table->spam_count);
    anneal(&self, random, budget);
    *tour = (desc_tour){.count = self.last - 1};
    for (int32_t turn = 1; turn < self.last; turn++) {
        tour->spam[turn - 1] = self.stops[turn];
        tour->longest_hop = DESC_MAX(tour->longest_hop, hop(&self, turn - 1, turn));
    }
}
