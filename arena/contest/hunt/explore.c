/* The bundled grids come first. After them, half the grids are drawn anew. The rest are mutants: of
 * the corpus, which leads to games that chance seldom gives, and of the largest loss at each size,
 * which climbs to a larger one. */
#include "arena/contest/hunt/explore.h"

#include <math.h>
#include <sys/param.h>

#include "arena/contest/hunt/corpus.h"
#include "arena/contest/hunt/variation.h"

enum { ROUND = 48, MAX_CORPUS_CELLS = 48 * 48, GLANCE_SIDE = 8 };

/* The longest side of the grids in each class of losses. */
static const int32_t loss_sides[] = {4, 5, 6, 7, GLANCE_SIDE, 12, DESC_GRID_MAX_SIDE};
enum { LOSS_CLASSES = COUNT_OF(loss_sides) };

typedef struct explorer {
    desc_random random;
    const grid_set *first_grids;
    size_t made;
    corpus *unusual;
    example losses[LOSS_CLASSES];
} explorer;

static example *loss_of_size(explorer *self, const desc_grid *grid) {
    size_t class = 0;
    while (MAX(grid->rows, grid->cols) > loss_sides[class]) {
        class ++;
    }
    return &self->losses[class];
}

static example to_compare(explorer *self, desc_grid grid) {
    return example_of(grid, loss_of_size(self, &grid)->loss);
}

/* After the first few hundred grids, larger losses come from mutants. So the rival sits out most of
 * the others, which leaves the matches for finding faults. */
static example next_example(explorer *self) {
    enum { ALL_COMPARED = 300 };
    size_t number = self->made++;
    if (number < self->first_grids->count) {
        return to_compare(self, grid_duplicate(&self->first_grids->items[number].grid));
    }
    desc_random *random = &self->random;
    uint32_t source = desc_random_below(random, 10);
    const example *loss = &self->losses[desc_random_below(random, LOSS_CLASSES)];
    if (source < 2 && loss->loss > 0) {
        return to_compare(self, grid_mutate(&loss->grid, random));
    }
    const desc_grid *parent = source >= 7 ? corpus_pick(self->unusual, random) : NULL;
    desc_grid grid = parent ? grid_mutate(parent, random) : grid_draw(random);
    return number < ALL_COMPARED || number % 5 == 0 ? to_compare(self, grid)
                                                    : example_of(grid, INFINITY);
}

static void learn_from(explorer *self, const example *seen, const desc_rules *rules) {
    /* A fault's mutants would mostly show it again, and hide what else there is. */
    if (!desc_outcome_is_fault(seen->result.outcome) &&
        cell_count(&seen->grid) <= MAX_CORPUS_CELLS) {
        corpus_offer(self->unusual, seen, rules);
    }
    example *worst = loss_of_size(self, &seen->grid);
    if (seen->loss > 0 && seen->loss >= worst->loss) {
        example_free(worst);
        *worst = example_copy(seen);
    }
}

/* A grid that can be taken in at a glance is worth a somewhat smaller loss. */
static const example *loss_to_report(const explorer *self) {
    const example *best = NULL;
    double best_worth = 0;
    for (size_t i = 0; i < LOSS_CLASSES; i++) {
        double worth = self->losses[i].loss * (loss_sides[i] <= GLANCE_SIDE ? 1.5 : 1);
        if (worth > best_worth) {
            best = &self->losses[i];
            best_worth = worth;
        }
    }
    return best;
}

/* `room` is how many matches may still be played. */
static bool play_round(explorer *self, tester *tests, int64_t room, catalogue *found,
                       desc_error *error) {
    example round[ROUND];
    size_t count = (size_t)MIN(MAX(room / 2, 1), ROUND);
    for (size_t i = 0; i < count; i++) {
        round[i] = next_example(self);
        round[i].least_loss = room > 1 ? round[i].least_loss : INFINITY;
    }
    bool ok = tester_play(tests, round, count, error);
    for (size_t i = 0; i < count; i++) {
        if (ok) {
            catalogue_note(found, &round[i]);
            learn_from(self, &round[i], &tests->games->config.settings.rules.game);
        }
        example_free(&round[i]);
    }
    return ok;
}

/* As many as there is time for at the rate so far, for the progress bar. */
static int64_t matches_expected(const tester *tests, int64_t matches) {
    int64_t started = tests->bar.started_us;
    double part = (double)(clock_now_us() - started) / (double)(tests->deadline_us - started);
    return tests->deadline_us && part > 0
               ? (int64_t)fmin((double)matches, (double)tests->played / part + 2 * ROUND)
               : matches;
}

bool explore(tester *tests, int64_t matches, catalogue *found, desc_error *error) {
    const contest *games = tests->games;
    explorer self = {desc_random_seeded(games->config.settings.seed), .first_grids = &games->grids,
                     .unusual = corpus_create()};
    bool ok = true;
    tester_begin(tests, "matches", matches);
    while (ok && tests->played < matches && !tester_is_late(tests)) {
        ok = play_round(&self, tests, matches - tests->played, found, error);
        tests->bar.total = matches_expected(tests, matches);
    }
    const example *worst = loss_to_report(&self);
    if (worst) {
        catalogue_add_loss(found, worst);
    }
    for (size_t i = 0; i < LOSS_CLASSES; i++) {
        example_free(&self.losses[i]);
    }
    corpus_free(self.unusual);
    return ok;
}
