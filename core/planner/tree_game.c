#include "core/planner/tree_game.h"

#include "core/base/numbers.h"

typedef struct player {
    const desc_tree *tree;
    desc_game *game;
    const desc_view *view;
    desc_budget *budget;
    int32_t leader, trailer;
    int32_t wanted; /* the rank from which the trailer looks for spam */
    int32_t passed; /* and that before which it is the trailer's to take */
    int32_t paired; /* the steps in its branches with which it has backed the leader out */
} player;

static int32_t cell_of(const player *self, int32_t head) {
    return desc_cell_index(self->view, desc_head(self->view, head));
}

static bool has_spam(const player *self, int32_t rank) {
    return self->view->cells[self->tree->preorder[rank].cell] == DESC_SPAM;
}

static bool step(const player *self, int32_t head, int32_t direction) {
    desc_budget_spend(self->budget, WORK_PER_TREE_MOVE);
    return desc_game_play(self->game, desc_move_of(head, direction));
}

/* The direction in which the tree leads from a head to the cell of this rank, or -1 if the head has
 * to be backed up first. */
static int32_t way_to(const player *self, int32_t head, int32_t rank) {
    const desc_tree *tree = self->tree;
    int32_t at = cell_of(self, head), next = tree->nodes[at].parent;
    if (tree->nodes[at].role == DESC_OUTSIDE) {
        return -1;
    }
    int32_t own = tree->nodes[at].rank;
    if (rank > own && rank < own + tree->preorder[own].size) {
        int32_t child = own + 1;
        while (child + tree->preorder[child].size <= rank) {
            child += tree->preorder[child].size;
        }
        next = tree->preorder[child].cell;
    }
    int32_t direction = 0;
    while (at + tree->offsets[direction] != next) {
        direction++;
    }
    return self->view->cells[next] == DESC_BODY ? -1 : direction;
}

static int32_t trailers_way(player *self) {
    while (self->wanted < self->passed && !has_spam(self, self->wanted)) {
        self->wanted++;
    }
    return self->wanted < self->passed ? way_to(self, self->trailer, self->wanted) : -1;
}

/* How fit a cell is for a step of the trailer that only backs the leader up. Once off the tree it
 * stays off, or it could block the leader. */
static int32_t fitness(const player *self, int32_t from, int32_t to) {
    const desc_tree *tree = self->tree;
    if (self->view->cells[to] >= DESC_WALL || tree->nodes[to].role == DESC_OUTSIDE) {
        return self->view->cells[to] < DESC_WALL;
    }
    if (tree->nodes[from].role == DESC_OUTSIDE) {
        return 0;
    }
    return tree->nodes[from].parent == to ? 3 : tree->nodes[to].parent == from ? 2 : 0;
}

static bool back_leader_up(player *self, bool pairing) {
    int32_t at = cell_of(self, self->trailer), way = pairing ? trailers_way(self) : -1;
    if (way >= 0) {
        int32_t to = at + self->tree->offsets[way];
        self->paired += self->tree->nodes[to].parent == at && self->view->cells[to] == DESC_FREE;
        return step(self, self->trailer, way);
    }
    for (int32_t direction = 0, best = 0; direction < 4; direction++) {
        int32_t fit = fitness(self, at, at + self->tree->offsets[direction]);
        way = fit > best ? direction : way;
        best = DESC_MAX(fit, best);
    }
    return way >= 0 && step(self, self->trailer, way);
}

static bool lead_to(player *self, int32_t rank, bool pairing) {
    bool going = true;
    while (going && cell_of(self, self->leader) != self->tree->preorder[rank].cell) {
        int32_t way = way_to(self, self->leader, rank);
        going = way >= 0 ? step(self, self->leader, way) : back_leader_up(self, pairing);
    }
    return going;
}

/* Brings the leader along the trunk to a cell, and has the trailer take what it comes to. */
static bool advance_to(player *self, int32_t rank) {
    for (;;) {
        int32_t way = trailers_way(self), head = self->trailer;
        if (way < 0 && cell_of(self, self->leader) == self->tree->preorder[rank].cell) {
            return true;
        }
        if (way < 0) {
            way = way_to(self, head = self->leader, rank);
        }
        if (way < 0 ? !back_leader_up(self, false) : !step(self, head, way)) {
            return false;
        }
    }
}

/* Draws the trailer out of its branch, where it may have no room, by leading on along the trunk. */
static void draw_trailer_out(player *self) {
    const desc_tree *tree = self->tree;
    while (tree->nodes[cell_of(self, self->trailer)].role != DESC_TRUNK &&
           cell_of(self, self->leader) != tree->end) {
        int32_t way = way_to(self, self->leader, tree->nodes[tree->end].rank);
        if (way < 0 || !step(self, self->leader, way)) {
            return;
        }
    }
}

enum { PAIRED, PLAIN, DRAWN_OUT };

/* Has the leader take the branch of this rank, unless that fails or is better left. */
static bool try_branch(player *self, int32_t rank, int32_t manner, bool is_late) {
    const desc_tree *tree = self->tree;
    player before = *self;
    int64_t played = desc_game_played(self->game);
    int32_t fork = tree->nodes[tree->nodes[tree->preorder[rank].cell].parent].rank, spam = 0;
    bool going = true;
    if (manner == DRAWN_OUT) {
        draw_trailer_out(self);
    }
    for (int32_t next = rank; going && next < rank + tree->preorder[rank].size; next++) {
        if (has_spam(self, next)) {
            going = lead_to(self, next, manner == PAIRED);
            spam++;
        }
    }
    if (going && lead_to(self, fork, manner == PAIRED) &&
        (is_late || 2 * (self->paired - before.paired) > spam)) {
        return true;
    }
    desc_game_rewind(self->game, played);
    *self = before;
    return false;
}

static void consider_branch(player *self, int32_t rank) {
    const desc_tree *tree = self->tree;
    bool is_late = tree->nodes[tree->preorder[rank].cell].depth - 1 > tree->tail_depth;
    for (int32_t manner = PAIRED;
         !try_branch(self, rank, manner, is_late) && is_late && manner < DRAWN_OUT;) {
        manner++;
    }
}

void desc_tree_play(desc_tree *tree, desc_game *game, desc_budget *budget) {
    const desc_view *view = desc_game_view(game);
    player self = {tree, game, view, budget, .leader = tree->leader, .trailer = !tree->leader};
    int64_t best_score = view->score, best_played = desc_game_played(game);
    desc_tree_traverse(tree, budget);
    int32_t trunk = tree->nodes[cell_of(&self, self.leader)].rank;
    for (int32_t rank = trunk + 1; rank <= tree->count;) {
        self.passed = rank;
        bool is_branch =
            rank < tree->count && tree->nodes[tree->preorder[rank].cell].role == DESC_BRANCH;
        bool going = advance_to(&self, trunk);
        if (view->score > best_score) {
            best_score = view->score;
            best_played = desc_game_played(game);
        }
        if (!going) {
            break;
        }
        if (is_branch) {
            consider_branch(&self, rank);
        }
        trunk = is_branch ? trunk : rank;
        rank += is_branch ? tree->preorder[rank].size : 1;
    }
    desc_game_rewind(game, best_played);
}
