#include "core/planner/longest_path.h"

#include <stdlib.h>

#include "core/base/numbers.h"

/* One time in so many, the other end takes over, or the end gives up a fork. */
enum { TURN_ODDS = 64, RETREAT_ODDS = 32 };

/* How much more weight a neighbour off the path has than one on it. */
enum { GROWTH_ODDS = 4 };

typedef struct path {
    const desc_view *view; /* of the game at its origin */
    int32_t offsets[4];
    int32_t *cells; /* the last is the end that moves */
    int32_t length;
    int32_t record;  /* the greatest length that has been offered */
    int32_t *places; /* by cell index: its place in `cells`, if it is there */
    int64_t work;
} path;

static bool is_usable(const path *self, int32_t cell) {
    return self->view->cells[cell] == DESC_SPAM || self->view->cells[cell] == DESC_BODY;
}

static bool is_fixed(const path *self, int32_t place) {
    return self->view->cells[self->cells[place]] == DESC_BODY;
}

static bool holds(const path *self, int32_t cell) {
    return self->places[cell] < self->length && self->cells[self->places[cell]] == cell;
}

static void put(path *self, int32_t place, int32_t cell) {
    self->cells[place] = cell;
    self->places[cell] = place;
}

static void reverse_from(path *self, int32_t first) {
    self->work += WORK_PER_REVERSED_CELL * (self->length - first);
    for (int32_t last = self->length - 1; first < last; first++, last--) {
        int32_t cell = self->cells[first];
        put(self, first, self->cells[last]);
        put(self, last, cell);
    }
}

static bool is_fork(const path *self, int32_t cell) {
    int32_t ways = 0;
    for (int32_t direction = 0; direction < 4; direction++) {
        ways += is_usable(self, cell + self->offsets[direction]);
    }
    return ways > 2;
}

/* Out of a corridor, where the end would have no choice but to undo the last rotation. */
static void retreat_to_fork(path *self) {
    while (!is_fixed(self, self->length - 1) && !is_fork(self, self->cells[self->length - 1])) {
        self->length--;
        self->work += WORK_PER_ROTATION;
    }
}

/* A random neighbour of the end, or -1 at a dead end. One off the path is more likely, and certain
 * if it would beat the record. */
static int32_t choose_neighbor(const path *self, desc_random *random) {
    int32_t chosen = -1;
    uint64_t odds = self->length < self->record ? GROWTH_ODDS : UINT32_MAX;
    uint64_t bits = desc_random_next(random), most = 0;
    for (int32_t direction = 0; direction < 4; direction++, bits >>= 16) {
        int32_t cell = self->cells[self->length - 1] + self->offsets[direction];
        if (is_usable(self, cell) && cell != self->cells[self->length - 2]) {
            uint64_t ticket = ((bits & 0xFFFF) + 1) * (holds(self, cell) ? 1 : odds);
            chosen = ticket > most ? cell : chosen;
            most = DESC_MAX(ticket, most);
        }
    }
    return chosen;
}

/* Has a head go from its place to the end of the path that lies `way`, 1 or -1, from there. */
static void play_outwards(const path *self, desc_game *game, int32_t head, int32_t place,
                          int32_t way) {
    for (; place + way >= 0 && place + way < self->length; place += way) {
        int32_t direction = 0;
        while (self->cells[place] + self->offsets[direction] != self->cells[place + way]) {
            direction++;
        }
        desc_game_play(game, desc_move_of(head, direction));
    }
}

static void offer(path *self, desc_saved_game *best, desc_game *game) {
    int32_t first = self->view->last_head == DESC_HEAD_B, places[2];
    for (int32_t head = DESC_HEAD_A; head <= DESC_HEAD_B; head++) {
        places[head] = self->places[desc_cell_index(self->view, desc_head(self->view, head))];
    }
    int32_t way = places[first] > places[!first] ? 1 : -1;
    play_outwards(self, game, first, places[first], way);
    play_outwards(self, game, !first, places[!first], -way);
    desc_saved_offer(best, game, 0);
    desc_game_rewind(game, best->origin);
    self->work += WORK_PER_REPLAYED_MOVE * self->length;
}

/* Rotates about a cell of the path, unless that would part the body; or with -1 only retreats. */
static void rotate(path *self, int32_t pivot, desc_random *random) {
    int32_t place = pivot < 0 ? -1 : self->places[pivot];
    if (place >= 0 && !(is_fixed(self, place) && is_fixed(self, place + 1))) {
        reverse_from(self, place + 1);
    }
    retreat_to_fork(self);
    if (desc_random_below(random, RETREAT_ODDS) == 0 && !is_fixed(self, self->length - 1)) {
        self->length--;
    } else if (desc_random_below(random, TURN_ODDS) == 0) {
        reverse_from(self, 0);
    }
}

static void search(path *self, desc_saved_game *best, desc_game *game, int64_t floor,
                   desc_random *random, desc_budget *budget) {
    self->record = self->length;
    while (budget->work > floor && self->record < self->view->length + self->view->spam_left) {
        int32_t next = choose_neighbor(self, random);
        self->work = WORK_PER_ROTATION;
        if (next >= 0 && !holds(self, next)) {
            put(self, self->length++, next);
        } else if (self->length > self->record) {
            self->record = self->length;
            offer(self, best, game);
            reverse_from(self, 0); /* the other end may be able to go on */
        } else {
            rotate(self, next, random);
        }
        desc_budget_spend(budget, self->work);
    }
}

/* Takes the body that `best` ends with. False unless it ate at every move until it was stuck. */
static bool load(path *self, const desc_saved_game *best, desc_game *game) {
    int32_t length = self->view->length;
    desc_saved_replay(best, game, 0, best->count);
    for (self->length = 0; self->length < self->view->length; self->length++) {
        put(self, self->length, desc_cell_index(self->view, self->view->body[self->length]));
    }
    bool is_stuck = !self->view->legal_moves && self->view->steps < self->view->rules->max_steps;
    desc_game_rewind(game, best->origin);
    return is_stuck && self->length == length + best->count;
}

void desc_lengthen(desc_saved_game *best, desc_game *game, int64_t work, desc_random *random,
                   desc_budget *budget) {
    const desc_view *view = desc_game_view(game);
    path self = {.view = view,
                 .offsets = {-view->stride, 1, view->stride, -1},
                 .cells = calloc((size_t)view->length + (size_t)view->spam_left, sizeof(int32_t)),
                 .places = calloc((size_t)view->rows * (size_t)view->stride, sizeof(int32_t))};
    if (self.cells && self.places && load(&self, best, game)) {
        search(&self, best, game, DESC_MAX(budget->work - work, 0), random, budget);
    }
    free(self.cells);
    free(self.places);
}
