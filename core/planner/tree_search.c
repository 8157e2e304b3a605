#include "core/planner/tree_search.h"

#include <math.h>

#include "core/base/numbers.h"
#include "core/planner/anneal.h"
#include "core/planner/corridor.h"
#include "core/planner/greedy.h"
#include "core/planner/replan.h"
#include "core/planner/route.h"
#include "core/planner/sweep.h"
#include "core/planner/tree_game.h"

/* Work for each open cell. */
enum {
    USUAL_WORK = 100000,    /* of a tree from a sweep; more is better spent on another */
    WORK_FOR_SWEEPS = 5000, /* the least that leaves room for plain ones */
    LEAST_WORK = 500        /* with less, it is better to leave rows out */
};

/* Work for each spam, of a tree from a tour. */
enum { USUAL_ROUTED_WORK = 500000, LEAST_ROUTED_WORK = 60000 };

/* Of such a tree's work, the percentage for the tour; and the tour's prize against the true one. */
enum { TOUR_PERCENT = 65, TOUR_PRIZE_PERCENT = 130 };

/* Distances are measured from each spam to about so many others. */
enum { SURVEYED_SPAM = 150 };

/* A sweep can do better than a tour where the spam lies in clusters, so one tree in so many has
 * one. */
enum { SWEEP_EVERY = 3 };

/* The part of the work that goes into the beam along the best tree, and the widths of use to it. */
enum { BEAM_PERCENT = 50, LEAST_WIDTH = 10, MOST_WIDTH = 600 };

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
    desc_tree best_tree; /* without nodes if no beam will follow it */
    int64_t best_score;  /* of that tree */
    desc_table survey;   /* without spam if no tree starts from a tour */
} searcher;

static int32_t choose_leader(const searcher *self) {
    desc_walker *walker = self->walker;
    int32_t room[2];
    for (int32_t head = DESC_HEAD_A; head <= DESC_HEAD_B; head++) {
        room[head] = desc_walker_room(walker, desc_from_head(head), AMPLE_ROOM);
    }
    return room[0] == room[1] ? desc_between(self->random, 0, 1) : room[1] > room[0];
}

/* Anneals it with this much work first. */
static void play_tree(searcher *self, bool is_routed, int64_t work) {
    desc_walker *walker = self->walker;
    desc_tree_anneal(&self->tree, walker->view, is_routed, work, self->random, walker->budget);
    desc_tree_play(&self->tree, walker->game, walker->budget);
    if (self->best_tree.nodes && walker->view->score > self->best_score) {
        desc_tree worse = self->best_tree;
        self->best_tree = self->tree;
        self->best_score = walker->view->score;
        self->tree = worse;
    }
    desc_greedy_finish(walker, self->best, self->terms.walled_off);
}

static void play_sweep(searcher *self, desc_sweep sweep, int64_t work) {
    if (!desc_budget_is_spent(self->walker->budget)) {
        desc_tree_span(&self->tree, self->walker->view, sweep, self->walker->budget);
        play_tree(self, false, work);
    }
}

/* On a regular lattice full of spam a plain sweep is perfect, and annealing would only spoil it. */
static void play_plain_sweeps(searcher *self) {
    int32_t rows = self->walker->view->rows;
    for (int32_t leader = DESC_HEAD_A; leader <= DESC_HEAD_B; leader++) {
        play_sweep(self, (desc_sweep){leader, .band = 1, .rows = rows}, 0);
        play_sweep(self, (desc_sweep){leader, .by_columns = true, .band = 1, .rows = rows}, 0);
    }
}

static void play_random_sweep(searcher *self, int64_t work) {
    const desc_view *view = self->walker->view;
    double spacing = sqrt((double)self->terms.open_cells / view->spam_left);
    desc_sweep sweep = {.leader = choose_leader(self),
                        .rows = (int32_t)DESC_MIN(work / LEAST_WORK / view->cols + 1, view->rows)};
    sweep.by_columns = desc_between(self->random, 0, 1);
    sweep.band = (int32_t)(desc_between(self->random, LEAST_BAND, MOST_BAND) * spacing);
    play_sweep(self, sweep, work);
}

static void play_tour(searcher *self, int64_t work) {
    const desc_view *view = self->walker->view;
    desc_budget *budget = self->walker->budget;
    int64_t floor = budget->work - work;
    double prize = desc_tree_weights_for(view, 1, true).prize * TOUR_PRIZE_PERCENT / 100;
    int64_t trials = work / 100 * TOUR_PERCENT / WORK_PER_TOUR_TRIAL / view->spam_left;
    desc_tour_terms terms = {(int32_t)prize + 1, .max_length = INT32_MAX, (int32_t)trials};
    desc_tour tour;
    desc_tour_find(&tour, &self->survey, terms, self->random, budget);
    if (desc_tree_route(&self->tree, view, choose_leader(self), &self->survey, &tour, budget)) {
        play_tree(self, true, budget->work - floor);
    }
}

/* A tour is of no use where the spam is so close that a sweep finds as good an order, or where the
 * game is too short for most of it. */
static void survey(searcher *self, int64_t work) {
    const desc_view *view = self->walker->view;
    int64_t cells = self->terms.open_cells, spam = view->spam_left;
    int64_t size = (spam + 1) * spam + cells + 1;
    bool is_useful =
        !desc_is_crowded(view->spam_left, cells - view->length) &&
        work / spam >= LEAST_ROUTED_WORK &&
        view->rules->max_steps - view->steps >= desc_steps_to_clear(view->spam_left, cells);
    bool fits = spam <= DESC_TABLE_MAX_SPAM && cells < DESC_TABLE_MAX_VERTICES &&
                size <= self->terms.memory / 2;
    if (is_useful && fits && desc_table_init(&self->survey, view, (size_t)size)) {
        desc_table_survey(&self->survey, view, (int32_t)(SURVEYED_SPAM * cells / spam),
                          self->walker->budget);
    }
}

static void play_trees(searcher *self, int64_t work) {
    const desc_view *view = self->walker->view;
    const desc_budget *budget = self->walker->budget;
    int64_t cells = self->terms.open_cells, floor = budget->work - work;
    if (view->spam_left > cells / 2 && work / cells > WORK_FOR_SWEEPS) {
        play_plain_sweeps(self);
    }
    survey(self, work);
    bool has_tours = self->survey.spam_count > 0;
    int64_t usual = has_tours ? (int64_t)view->spam_left * USUAL_ROUTED_WORK : cells * USUAL_WORK;
    int64_t count = DESC_MAX(work / usual, 1);
    for (int64_t i = 0; i < count && !desc_budget_is_spent(budget); i++) {
        int64_t share = (budget->work - floor) / (count - i);
        if (has_tours && (i + 1) % SWEEP_EVERY > 0) {
            play_tour(self, share);
        } else {
            play_random_sweep(self, share);
        }
    }
}

/* With no more than `work` to spend on it. */
static bool can_follow(const searcher *self, int64_t work) {
    const desc_view *view = self->walker->view;
    int64_t steps = desc_steps_to_clear(view->spam_left, self->terms.open_cells);
    int64_t per_cell = DESC_CORRIDOR_BYTES_PER_CELL + sizeof(desc_node) + sizeof(desc_subtree);
    return self->terms.is_long &&
           !desc_is_crowded(view->spam_left, self->terms.open_cells - view->length) &&
           work / WORK_PER_CORRIDOR_WIDTH / steps >= LEAST_WIDTH &&
           DESC_CORRIDOR_BYTES + per_cell * view->rows * view->stride <= self->terms.memory / 2;
}

/* Half a game is of no use, so the beam may borrow as much work again. */
static void follow_best_tree(searcher *self, int64_t work) {
    desc_walker *walker = self->walker;
    const desc_tree *tree = &self->best_tree;
    int64_t width = work / WORK_PER_CORRIDOR_WIDTH / DESC_MAX(tree->steps, 1);
    walker->budget->work += work;
    desc_replan(&(desc_replanner){.game = walker->game,
                                  .tree = tree,
                                  .random = self->random,
                                  .budget = walker->budget,
                                  .width = (int32_t)desc_clamp(width, LEAST_WIDTH, MOST_WIDTH),
                                  .walled_off = walker->view->spam_left - tree->spam});
    desc_greedy_finish(walker, self->best, self->terms.walled_off);
    walker->budget->work -= work;
}

void desc_search_trees(desc_saved_game *best, desc_walker *walker, desc_tree_terms terms,
                       desc_random *random) {
    searcher self = {
        .best = best, .walker = walker, .terms = terms, .random = random, .best_score = INT64_MIN};
    int64_t following = terms.work / 100 * BEAM_PERCENT;
    following = can_follow(&self, following) ? following : 0;
    if (!desc_budget_is_spent(walker->budget) && desc_tree_init(&self.tree, walker->view) &&
        (following == 0 || desc_tree_init(&self.best_tree, walker->view))) {
        play_trees(&self, terms.work - following);
    }
    desc_table_free(&self.survey);
    desc_tree_free(&self.tree);
    if (self.best_score > INT64_MIN) {
        follow_best_tree(&self, following);
    }
    desc_tree_free(&self.best_tree);
}
