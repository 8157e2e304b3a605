#include "core/planner/beam.h"

#include <stdlib.h>

#include "core/base/numbers.h"
#include "core/planner/pool.h"
#include "core/planner/saved_game.h"
#include "core/planner/spanning.h"

/* Steps that the beam may go without a crunch beyond the tour's longest hop, and after a game has
 * finished the tour, in case another does so with fewer switches. */
enum { PATIENCE = 40, EXTRA_STEPS = 6 };

/* What is known of a line without playing it. */
typedef struct node {
    desc_window_state state;
    uint64_t spam_hash, body; /* as in desc_candidate */
    desc_move_effect effect;  /* of its last move */
    int32_t spent;            /* on switches, less the bonuses for crunching */
} node;

typedef struct beam {
    const desc_weights *weights;
    const desc_view *view;
    desc_random *random;
    desc_budget *budget;
    desc_lines lines;
    desc_pool pool;
    desc_heuristic *heuristic;
    node *nodes, *children; /* by line, and by candidate */
    desc_branch *branches;
    desc_saved_game best;
    int64_t saved; /* how many moves `best` shares with every line */
    int32_t least_to_go;
    int32_t patience;
    bool finished;
} beam;

static uint64_t hash_of(int32_t cell) {
    return desc_scramble((uint64_t)cell + 1);
}

static void try_move(beam *self, int32_t line, desc_move move) {
    const desc_weights *weights = self->weights;
    const node *parent = &self->nodes[line];
    node *child = &self->children[self->pool.count];
    desc_move_effect effect = desc_move_effect_of(self->view, move);
    if (effect.head == parent->effect.vacated && effect.vacated == parent->effect.head &&
        !parent->effect.crunched) {
        return; /* it only takes the last move back */
    }
    uint64_t head = hash_of(effect.head);
    child->spam_hash = parent->spam_hash + (effect.crunched ? desc_scramble(head) : 0);
    child->body = parent->body + head - (effect.crunched ? 0 : hash_of(effect.vacated));
    bool switches = self->view->last_head == !desc_move_head(move);
    child->spent = parent->spent + (switches ? weights->switch_penalty : 0);
    /* The heads are alike unless changing them costs. */
    uint64_t heads = head * (weights->switch_penalty ? 3 : 1) + hash_of(effect.tail);
    desc_candidate candidate = {.branch = {line, move},
                                .spam_hash = child->spam_hash,
                                .state_hash = child->spam_hash + heads,
                                .body = child->body + (uint64_t)child->spent};
    if (desc_pool_wants(&self->pool, &candidate)) {
        child->effect = effect;
        self->heuristic->estimate(self->heuristic, &parent->state, effect, &child->state);
        /* Spam outside the window earns nothing, or a head would leave the tour for it. */
        child->spent -= child->state.left != parent->state.left ? weights->crunch_bonus : 0;
        candidate.estimate = child->spent + child->state.estimate;
        desc_pool_add(&self->pool, &candidate);
    }
}

static void expand(beam *self, int32_t line) {
    const desc_view *view = self->view;
    desc_window_state *state = &self->nodes[line].state;
    if (view->score > self->best.score) {
        if (desc_saved_offer(&self->best, self->lines.game, self->saved)) {
            desc_budget_spend(self->budget, WORK_PER_SAVED_MOVE * (self->best.count - self->saved));
            self->saved = self->lines.items[0].shared - self->best.origin;
        }
    }
    int32_t to_go = self->heuristic->refresh(self->heuristic, state, view);
    if (to_go < self->least_to_go && !self->finished) {
        self->least_to_go = to_go;
        self->patience = PATIENCE + self->heuristic->longest_hop;
    }
    if (to_go == 0 || view->steps >= view->rules->max_steps) {
        self->patience = DESC_MIN(self->patience, EXTRA_STEPS);
        self->finished = true;
        return;
    }
    for (uint32_t legal = view->legal_moves; legal; legal &= legal - 1) {
        try_move(self, line, __builtin_ctz(legal));
    }
}

/* Makes lines of the best candidates. False if there are none. */
static bool select_lines(beam *self) {
    desc_pool *pool = &self->pool;
    int32_t group_limit = 3 + pool->width * self->weights->group_percent / 100;
    int32_t first = (int32_t)desc_random_below(self->random, (uint32_t)pool->count);
    int32_t leader = desc_pool_choose(pool, group_limit, first);
    int32_t count = 0;
    uint64_t wanted = 0;
    for (int32_t i = 0; i < pool->count; i++) {
        if (pool->candidates[i].chosen) {
            wanted |= self->children[i].state.left;
            self->nodes[count] = self->children[i];
            self->branches[count++] = pool->candidates[i].branch;
        }
    }
    if (!desc_lines_branch(&self->lines, self->branches, count)) {
        return false;
    }
    const node *best = &self->children[leader];
    self->heuristic->slide(self->heuristic, best->state.left, best->effect, wanted);
    return true;
}

static bool take_step(beam *self) {
    desc_pool_clear(&self->pool);
    desc_budget_spend(self->budget, WORK_PER_BEAM_STEP);
    for (int32_t line = 0; line < self->lines.count; line++) {
        int32_t played = desc_lines_visit(&self->lines, line);
        if (played < 0 || desc_budget_is_spent(self->budget)) {
            return false;
        }
        desc_budget_spend(self->budget, WORK_PER_LINE + WORK_PER_LINE_MOVE * played);
        expand(self, line);
    }
    return --self->patience > 0 && select_lines(self);
}

bool desc_beam_search(desc_game *game, desc_heuristic *heuristic, const desc_weights *weights,
                      int32_t width, desc_random *random, desc_budget *budget) {
    beam self = {.weights = weights,
                 .view = desc_game_view(game),
                 .random = random,
                 .budget = budget,
                 .heuristic = heuristic,
                 .nodes = calloc((size_t)width, sizeof(node)),
                 .children = calloc((size_t)width * DESC_MOST_BRANCHES, sizeof(node)),
                 .branches = calloc((size_t)width, sizeof(desc_branch)),
                 .best = desc_saved_start(game),
                 .least_to_go = INT32_MAX};
    if (self.heuristic && self.nodes && self.children && self.branches &&
        desc_lines_init(&self.lines, game) && desc_pool_init(&self.pool, width)) {
        heuristic->slide(heuristic, 0, desc_effect_so_far(self.view), 0);
        while (take_step(&self)) {
        }
        desc_saved_replay(&self.best, game, 0, self.best.count);
    }
    desc_saved_free(&self.best);
    desc_pool_free(&self.pool);
    desc_lines_free(&self.lines);
    free(heuristic);
    free(self.nodes);
    free(self.children);
    free(self.branches);
    return self.finished;
}

bool desc_beam_play(desc_game *game, desc_beam_terms terms, desc_random *random,
                    desc_budget *budget) {
    return desc_beam_search(game,
                            desc_spanning_create(terms.table, terms.tour, terms.weights, budget),
                            terms.weights, terms.width, random, budget);
}
