#include "core/bound/ascent.h"

#include <stdlib.h>

enum { NOBODY = -1 };

/* Cells are numbered within the grid's block. A move is numbered by the cell that it enters times
 * four, plus the direction in which it comes from. */
typedef struct site {
    int64_t unpaid[4]; /* of each move into this cell */
    int64_t purse;     /* what a spam has left of its prize */
    int32_t visit;     /* the last survey that found this cell inside the moat */
    int32_t next;      /* the next spam in the same queue */
    int32_t waiting;   /* the first of the spam that wait for this one to spend its purse */
    uint8_t handicap;  /* a random addition to its shore, so that ascents differ */
    bool paying;       /* a spam that is in one of the turn queues */
    bool rooted;       /* known to be reached from the DESC over paid moves */
    bool sealed;       /* known to be walled off from the DESC */
} site;

/* Spam take turns by the length of their shore, shortest first, as that pays for fewest moves. */
enum { QUEUES = 1024, HANDICAPS = 8 };

typedef struct ascent {
    const uint8_t *kinds;
    int32_t offsets[4];
    desc_ascent_terms terms;
    site *sites;
    int32_t *moat,
        *shore; /* of the last survey: the cells inside, and the unpaid moves into them */
    int32_t moat_size, shore_size, visit;
    int32_t first[QUEUES], last[QUEUES], shortest;
    int64_t paid;
} ascent;

static int32_t queue_for(const ascent *self, int32_t spam, int32_t shore_size) {
    int32_t queue = (shore_size + self->sites[spam].handicap) / self->terms.grain;
    return queue < QUEUES ? queue : QUEUES - 1;
}

static void enqueue(ascent *self, int32_t spam, int32_t shore_size) {
    int32_t queue = queue_for(self, spam, shore_size);
    self->sites[spam].paying = true;
    self->sites[spam].next = NOBODY;
    if (self->first[queue] == NOBODY) {
        self->first[queue] = spam;
    } else {
        self->sites[self->last[queue]].next = spam;
    }
    self->last[queue] = spam;
    self->shortest = queue < self->shortest ? queue : self->shortest;
}

static int32_t dequeue(ascent *self) {
    for (; self->shortest < QUEUES; self->shortest++) {
        int32_t spam = self->first[self->shortest];
        if (spam != NOBODY) {
            self->first[self->shortest] = self->sites[spam].next;
            self->sites[spam].paying = false;
            return spam;
        }
    }
    return NOBODY;
}

static void drop_inner_moves(ascent *self) {
    int32_t kept = 0;
    for (int32_t i = 0; i < self->shore_size; i++) {
        int32_t move = self->shore[i];
        self->shore[kept] = move;
        kept +=
            self->sites[desc_move_head(move) + self->offsets[desc_move_direction(move)]].visit !=
            self->visit;
    }
    self->shore_size = kept;
}

/* Finds the spam's moat and shore, and returns NOBODY. Or returns early with a cell in the moat
 * that is rooted, sealed or paying, which settles this turn. */
static int32_t survey(ascent *self, int32_t spam) {
    self->sites[spam].visit = ++self->visit;
    self->moat[0] = spam;
    self->moat_size = 1;
    self->shore_size = 0;
    for (int32_t i = 0; i < self->moat_size; i++) {
        int32_t cell = self->moat[i];
        for (int32_t direction = 0; direction < 4; direction++) {
            int32_t from = cell + self->offsets[direction];
            site *source = &self->sites[from];
            if (self->kinds[from] == DESC_WALL || source->visit == self->visit) {
                continue;
            }
            if (self->sites[cell].unpaid[direction] > 0) {
                self->shore[self->shore_size++] = cell * 4 + direction;
            } else if (source->rooted || source->sealed || source->paying) {
                return from;
            } else {
                source->visit = self->visit;
                self->moat[self->moat_size++] = from;
            }
        }
    }
    drop_inner_moves(self);
    return NOBODY;
}

static void pay_shore(ascent *self, site *spam) {
    int64_t sum = spam->purse < self->terms.instalment ? spam->purse : self->terms.instalment;
    for (int32_t i = 0; i < self->shore_size; i++) {
        int64_t unpaid = self->sites[self->shore[i] / 4].unpaid[self->shore[i] % 4];
        sum = unpaid < sum ? unpaid : sum;
    }
    for (int32_t i = 0; i < self->shore_size; i++) {
        self->sites[self->shore[i] / 4].unpaid[self->shore[i] % 4] -= sum;
    }
    spam->purse -= sum;
    self->paid += sum;
}

static void wake_waiting(ascent *self, site *spam) {
    while (spam->waiting != NOBODY) {
        int32_t woken = spam->waiting;
        spam->waiting = self->sites[woken].next;
        enqueue(self, woken, 0);
    }
}

static void take_turn(ascent *self, int32_t spam) {
    site *own = &self->sites[spam];
    int32_t met = survey(self, spam);
    if (met != NOBODY && self->sites[met].rooted) {
        own->rooted = true;
    } else if (met != NOBODY ? self->sites[met].sealed : self->shore_size == 0) {
        own->sealed = true;
        self->paid += own->purse;
        wake_waiting(self, own);
    } else if (met != NOBODY) {
        own->next = self->sites[met].waiting;
        self->sites[met].waiting = spam;
    } else if (queue_for(self, spam, self->shore_size) > self->shortest) {
        enqueue(self, spam, self->shore_size);
    } else {
        pay_shore(self, own);
        if (own->purse > 0) {
            enqueue(self, spam, self->shore_size);
        } else {
            wake_waiting(self, own);
        }
    }
}

/* Queues all the spam in a random order, and returns their number. */
static int32_t set_up(ascent *self, const desc_grid *grid) {
    desc_random random = desc_random_seeded(self->terms.seed);
    int64_t cost = self->terms.cost;
    int32_t *order = self->moat;
    int32_t count = 0;
    for (int32_t cell = 0; cell < (int32_t)desc_grid_block_size(grid); cell++) {
        self->sites[cell] = (site){.unpaid = {cost, cost, cost, cost},
                                   .purse = self->terms.prize,
                                   .waiting = NOBODY,
                                   .rooted = self->kinds[cell] == DESC_BODY};
        if (self->kinds[cell] == DESC_SPAM) {
            uint32_t place = desc_random_below(&random, (uint32_t)count + 1);
            order[count++] = order[place];
            order[place] = cell;
            self->sites[cell].handicap = (uint8_t)desc_random_below(&random, HANDICAPS);
        }
    }
    for (int32_t queue = 0; queue < QUEUES; queue++) {
        self->first[queue] = NOBODY;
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
                   .sites = calloc(size, sizeof(site)),
                   .moat = calloc(size, sizeof(int32_t)),
                   .shore = calloc(4 * size, sizeof(int32_t))};
    bool allocated = self.sites && self.moat && self.shore;
    if (allocated) {
        int64_t prizes = set_up(&self, grid) * terms.prize;
        *work -= (int64_t)size;
        for (int32_t spam; *work > 0 && (spam = dequeue(&self)) != NOBODY;) {
            take_turn(&self, spam);
            *work -= self.moat_size;
        }
        *gain = prizes - self.paid;
    }
    free(self.sites);
    free(self.moat);
    free(self.shore);
    return allocated;
}
