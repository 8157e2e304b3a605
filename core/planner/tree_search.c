#include "core/planner/tree_search.h"

#include <math.h>

#include "core/base/numbers.h"
#include "core/planner/anneal.h"
#include "core/planner/greedy.h"
#include "core/planner/polish.h"
#include "core/planner/sweep.h"

/* Work for each open cell. */
enum {
    USUAL_WORK = 100000,    /* of a tree; more is better spent on another */
    ANNEALING_WORK = 15000, /* before any goes into polishing */
    WORK_FOR_SWEEPS = 5000, /* the least that leaves room for them */
    LEAST_WORK = 500        /* with less, it is better to leave rows out */
};

/* The least part of a tree's work that goes into annealing. */
enum { ANNEALING_PERCENT = 30 };

/* The width of a first tree's bands, in mean distances between spam. */
enum { LEAST_BAND = 3, MOST_BAND = 10 };

/* A head with so many cells to move in is as fit to lead as one with more. */
enum { AMPLE_ROOM = 4096 };

typedef struct searcher {
    desc_saved_game *best;
    desc_walker *walker;
    desc_tree_terms terms;
    desc_random *random;
    desc_tree tree;
} searcher;

static int32_t choose_leader(const searcher *self) {
    desc_walker *walker = self->walker;
    int32_t room[2];
    for (int32_t head = DESC_HEAD_A; head <= DESC_HEAD_B; head++) {
        room[head] = desc_walker_room(walker, desc_from_head(head), AMPLE_ROOM);
    }
    return room[0] == room[1] ? desc_between(self->random, 0, 1) : room[1] > room[0];
}

static void play_tree(searcher *self, desc_sweep sweep, int64_t work) {
    desc_walker *walker = self->walker;
    if (desc_budget_is_spent(walker->budget)) {
        return;
    }
    int64_t annealing =
        DESC_MAX(work / 100 * ANNEALING_PERCENT, self->terms.open_cells * ANNEALING_WORK);
    annealing = DESC_MIN(annealing, work);
    desc_tree_span(&self->tree, walker->view, sweep, walker->budget);
    desc_tree_anneal(&self->tree, walker->view, annealing, self->random, walker->budget);
    desc_tree_polish(&self->tree, walker->game, work - annealing, self->random, walker->budget);
    desc_greedy_finish(walker, self->best, self->terms.walled_off);
}

/* On a regular lattice full of spam a plain sweep is perfect, and annealing would only spoil it. */
static void play_sweeps(searcher *self) {
    int32_t rows = self->walker->view->rows;
    for (int32_t leader = DESC_HEAD_A; leader <= DESC_HEAD_B; leader++) {
        play_tree(self, (desc_sweep){leader, .band = 1, .rows = rows}, 0);
        play_tree(self, (desc_sweep){leader, .by_columns = true, .band = 1, .rows = rows}, 0);
    }
}

static void play_trees(searcher *self) {
    const desc_view *view = self->walker->view;
    const desc_budget *budget = self->walker->budget;
    int64_t work = self->terms.work, cells = self->terms.open_cells, floor = budget->work - work;
    if (view->spam_left > cells / 2 && work / cells > WORK_FOR_SWEEPS) {
        play_sweeps(self);
    }
    double spacing = sqrt((double)cells / view->spam_left);
    desc_sweep sweep = {.rows = (int32_t)DESC_MIN(work / LEAST_WORK / view->cols + 1, view->rows)};
    for (int64_t left = DESC_MAX(work / cells / USUAL_WORK, 1);
         left > 0 && !desc_budget_is_spent(budget); left--) {
        sweep.leader = choose_leader(self);
        sweep.by_columns = desc_between(self->random, 0, 1);
        sweep.band = (int32_t)(desc_between(self->random, LEAST_BAND, MOST_BAND) * spacing);
        play_tree(self, sweep, (budget->work - floor) / left);
    }
}

void desc_search_trees(desc_saved_game *best, desc_walker *walker, desc_tree_terms terms,
                       desc_random *random) {
    searcher self = {.best = best, .walker = walker, .terms = terms, .random = random};
    if (!desc_budget_is_spent(walker->budget) && desc_tree_init(&self.tree, walker->view)) {
        play_trees(&self);
    }
    desc_tree_free(&self.tree);
}
