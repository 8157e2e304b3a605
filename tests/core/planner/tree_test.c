#include <criterion/criterion.h>

#include "core/base/numbers.h"
#include "core/game/game.h"
#include "core/planner/anneal.h"
#include "core/planner/exchange.h"
#include "core/planner/replan.h"
#include "core/planner/route.h"
#include "core/planner/sweep.h"
#include "core/planner/tree_game.h"
#include "tests/support/grids.h"

typedef struct planned {
    desc_game *game;
    const desc_view *view;
    desc_tree tree;
    desc_budget budget;
} planned;

/* Takes the grid. */
static planned annealed(desc_grid grid, int32_t leader, desc_random *random) {
    desc_rules rules = desc_rules_default();
    planned self = {.game = desc_game_start(&grid, &rules), .budget = {.work = INT32_MAX}};
    self.view = desc_game_view(self.game);
    cr_assert(desc_tree_init(&self.tree, self.view));
    desc_tree_span(&self.tree, self.view,
                   (desc_sweep){leader, desc_random_below(random, 2), 4, grid.rows}, &self.budget);
    desc_tree_anneal(&self.tree, self.view, false, 2 * DESC_WORK_PER_MS, random, &self.budget);
    desc_grid_free(&grid);
    return self;
}

static void release(planned *self) {
    desc_tree_free(&self->tree);
    desc_game_free(self->game);
}

static void assert_sound(planned *self) {
    desc_tree *tree = &self->tree;
    int32_t members = 0, trunk = 0;
    for (int32_t cell = 0; cell < self->view->rows * self->view->stride; cell++) {
        const desc_node *node = &tree->nodes[cell];
        if (node->role == DESC_OUTSIDE) {
            cr_assert_neq(self->view->cells[cell], DESC_BODY);
            continue;
        }
        int32_t degree = cell != tree->root;
        for (int32_t direction = 0; direction < 4; direction++) {
            degree += desc_tree_is_child(tree, cell + tree->offsets[direction], cell);
        }
        cr_assert(node->degree == degree && self->view->cells[cell] != DESC_WALL);
        cr_assert(node->role == DESC_BRANCH || tree->nodes[node->parent].role == DESC_TRUNK);
        members++;
        trunk += node->role == DESC_TRUNK;
    }
    desc_tree_traverse(tree, &self->budget);
    cr_assert_eq(tree->count, members, "some cells do not hang from the root");
    cr_assert_eq(tree->nodes[tree->end].depth + 1, trunk, "the trunk is not one path");
}

Test(tree, stays_a_tree_with_one_trunk_through_any_exchanges) {
    desc_random random = desc_random_seeded(1);
    for (int round = 0; round < 60; round++) {
        int32_t rows = desc_between(&random, 1, 20), cols = desc_between(&random, 2, 20);
        desc_grid grid =
            random_grid(&random, rows, cols, round % 3 * 0.1, desc_random_unit(&random));
        planned self = annealed(grid, round % 2, &random);
        for (int32_t pass = 0; pass < 5; pass++) {
            desc_exchange_terms hot = {.temperature = 10 * DESC_TREE_STEP, .reach = 50};
            assert_sound(&self);
            desc_exchange_each(&self.tree, 0, self.tree.count, hot, &random, &self.budget);
        }
        release(&self);
    }
}

/* Along the spam in order of their distance from the start, a tour that crosses itself all the
 * time. */
static void route_badly(planned *self, int32_t leader) {
    desc_table table;
    cr_assert(desc_table_init(&table, self->view, 1 << 20));
    desc_table_survey(&table, self->view, 30, &self->budget);
    desc_tour tour = {.count = table.spam_count};
    for (int32_t turn = 0; turn < tour.count; turn++) {
        tour.spam[turn] = (int16_t)turn;
    }
    cr_assert(desc_tree_route(&self->tree, self->view, leader, &table, &tour, &self->budget));
    desc_table_free(&table);
}

Test(tree, is_a_tree_with_one_trunk_along_any_tour) {
    desc_random random = desc_random_seeded(2);
    int32_t spam = 0, routed = 0;
    for (int round = 0; round < 60; round++) {
        int32_t rows = desc_between(&random, 1, 24), cols = desc_between(&random, 2, 24);
        planned self =
            annealed(random_grid(&random, rows, cols, round % 3 * 0.1, 0.04), 0, &random);
        route_badly(&self, round % 2);
        desc_tree_traverse(&self.tree, &self.budget);
        spam += self.view->spam_left;
        routed += self.tree.spam;
        desc_tree_prune(&self.tree, &self.budget);
        assert_sound(&self);
        release(&self);
    }
    cr_expect_gt(routed, spam / 2);
}

Test(tree, scores_more_when_a_beam_follows_it) {
    desc_random random = desc_random_seeded(3);
    int64_t gain = 0;
    for (int round = 0; round < 6; round++) {
        planned self = annealed(random_grid(&random, 50, 50, 0, 0.04), round % 2, &random);
        desc_tree_play(&self.tree, self.game, &self.budget);
        gain -= self.view->score;
        desc_game_rewind(self.game, 0);
        desc_replan(&(desc_replanner){.game = self.game,
                                      .tree = &self.tree,
                                      .random = &random,
                                      .budget = &self.budget,
                                      .width = 30});
        gain += self.view->score;
        release(&self);
    }
    cr_expect_gt(gain, 0);
}

static int64_t steps_to_clear(const char *grid) {
    desc_random random = desc_random_seeded(1);
    planned self = annealed(grid_of(grid), DESC_HEAD_A, &random);
    desc_tree_play(&self.tree, self.game, &self.budget);
    cr_assert_eq(self.view->spam_left, 0);
    int64_t steps = self.view->steps;
    release(&self);
    return steps;
}

Test(tree, has_the_trailing_head_take_a_branch_of_spam_at_one_step_to_a_cell) {
    cr_expect_eq(steps_to_clear("..*.........*\n"
                                "###*#########\n"
                                "###*#########"),
                 11 + 2);
}

Test(tree, wastes_no_step_on_two_branches_that_the_heads_come_to_together) {
    cr_expect_eq(steps_to_clear("..***.............*\n"
                                "########.#.########\n"
                                "########.#.########\n"
                                "########.#*########\n"
                                "########*##########"),
                 17 + 4 + 3);
}
