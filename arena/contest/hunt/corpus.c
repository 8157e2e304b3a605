#include "arena/contest/hunt/corpus.h"

#include <math.h>
#include <sys/param.h>

#include "arena/contest/hunt/variation.h"
#include "core/game/position.h"

/* Features are hashed, and the few that collide count as one. */
enum { SLOTS = 1 << 14, MAX_STEPS_READ = 1000 };

typedef struct slot {
    desc_grid grid;
    int64_t games, last_game; /* that had the feature */
} slot;

struct corpus {
    slot slots[SLOTS];
    uint32_t used[SLOTS], used_count;
    int64_t games;
};

corpus *corpus_create(void) {
    return allocate(1, sizeof(corpus));
}

void corpus_free(corpus *self) {
    for (uint32_t i = 0; i < self->used_count; i++) {
        desc_grid_free(&self->slots[self->used[i]].grid);
    }
    free(self);
}

static void note(corpus *self, uint64_t kind, uint64_t feature, const desc_grid *grid) {
    uint32_t index = desc_random_derive(kind, feature) % SLOTS;
    slot *kept = &self->slots[index];
    if (kept->games == 0) {
        self->used[self->used_count++] = index;
    }
    if (kept->games == 0 || cell_count(grid) < cell_count(&kept->grid)) {
        desc_grid_free(&kept->grid);
        kept->grid = grid_duplicate(grid);
    }
    kept->games += kept->last_game != self->games;
    kept->last_game = self->games;
}

/* How the game ended, and the orders of magnitude of its counts. */
static uint64_t summary_of(const match_result *result) {
    const int64_t counts[] = {result->steps, result->crunched, result->leftover};
    uint64_t summary = result->outcome;
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        summary = summary << 8 | (uint64_t)ilogb((double)counts[i] + 1);
    }
    return summary;
}

/* How many cells of each kind lie beside each head. */
static uint64_t surroundings_of(const desc_view *view) {
    uint64_t counts = 0;
    for (desc_move move = 0; move < DESC_MOVE_COUNT; move++) {
        int32_t head = desc_move_head(move);
        uint8_t kind =
            desc_cell(view, desc_neighbor(desc_head(view, head), desc_move_direction(move)));
        counts += 1ULL << (16 * head + 4 * kind);
    }
    return counts;
}

void corpus_offer(corpus *self, const example *seen, const desc_rules *rules) {
    enum { SUMMARY, SURROUNDINGS };
    desc_rules exact = desc_rules_on(rules, &seen->grid);
    desc_position position;
    if (!desc_position_start(&position, &seen->grid, &exact)) {
        out_of_memory();
    }
    self->games++;
    note(self, SUMMARY, summary_of(&seen->result), &seen->grid);
    for (int64_t step = 0; step < MIN(seen->result.steps, MAX_STEPS_READ); step++) {
        desc_position_play(&position, desc_move_from_letter(seen->result.moves[step]));
        note(self, SURROUNDINGS, surroundings_of(&position.view), &seen->grid);
    }
    desc_position_free(&position);
}

const desc_grid *corpus_pick(const corpus *self, desc_random *random) {
    enum { DRAWS = 4 };
    const slot *rarest = NULL;
    for (int i = 0; i < DRAWS && self->used_count > 0; i++) {
        const slot *drawn = &self->slots[self->used[desc_random_below(random, self->used_count)]];
        rarest = !rarest || drawn->games < rarest->games ? drawn : rarest;
    }
    return rarest ? &rarest->grid : NULL;
}
