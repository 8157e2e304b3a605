#include "core/planner/greedy.h"

#include "core/base/numbers.h"

/* When the DESC has shut itself off from this much spam, it backs up and breaks out, each time
 * twice as far until that leads to a better score. */
enum { SHUT_OFF = 16, FIRST_ESCAPE = 8, LAST_ESCAPE = 4096, CELLS_PER_ESCAPE_STEP = 16 };

/* A coil has so many moves at most, and counts the room before each up to so many cells. */
enum { LONGEST_COIL = 50, COIL_ROOM = 50 };

static bool crunch_nearest(desc_walker *walker, uint32_t options) {
    desc_pos spam;
    return !desc_is_over(walker->view) &&
           desc_paths_next_spam(desc_walker_search(walker, options), &spam) &&
           desc_walker_follow(walker, spam);
}

static int32_t blocked_sides(const desc_view *view, desc_pos cell) {
    int32_t count = 0;
    for (int32_t direction = 0; direction < 4; direction++) {
        count += desc_cell(view, desc_neighbor(cell, direction)) >= DESC_WALL;
    }
    return count;
}

/* Of a head's moves that keep the most room, the one that lies closest against walls and body. */
static desc_move tightest_move(desc_walker *walker, int32_t head) {
    const desc_view *view = walker->view;
    desc_move best = DESC_STOP;
    for (int32_t direction = 0, best_merit = -1; direction < 4; direction++) {
        desc_move move = desc_move_of(head, direction);
        if (desc_is_legal(view, move)) {
            desc_pos to = desc_neighbor(desc_head(view, head), direction);
            int32_t room = desc_walker_room(walker, 1U << move | DESC_THROUGH_TAIL, COIL_ROOM);
            int32_t merit = 5 * room + blocked_sides(view, to);
            best = merit > best_merit ? move : best;
            best_merit = DESC_MAX(merit, best_merit);
        }
    }
    return best;
}

/* Where the body cuts the heads off from all spam, coils one up until that has drawn the body out
 * of the way, and goes on to the nearest. */
static bool coil_and_crunch(desc_walker *walker) {
    int64_t played = desc_game_played(walker->game);
    int32_t most = DESC_MIN(walker->view->length, LONGEST_COIL);
    for (int32_t head = DESC_HEAD_A; head <= DESC_HEAD_B; head++) {
        for (int32_t i = 0; i < most && desc_game_play(walker->game, tightest_move(walker, head));
             i++) {
            if (crunch_nearest(walker, DESC_CHEAPEST)) {
                return true;
            }
        }
        desc_game_rewind(walker->game, played);
    }
    return false;
}

void desc_crunch_all(desc_walker *walker, uint32_t options) {
    int64_t best_score = walker->view->score;
    int64_t best_played = desc_game_played(walker->game);
    for (bool going = true; going;) {
        going = crunch_nearest(walker, options) ||
                (options == DESC_CHEAPEST && coil_and_crunch(walker));
        if (walker->view->score > best_score) {
            best_score = walker->view->score;
            best_played = desc_game_played(walker->game);
        }
    }
    desc_game_rewind(walker->game, best_played);
    desc_walker_settle(walker);
}

/* Goes to the spam furthest from the start among so many cells. False if there is less room. */
static bool break_out(desc_walker *walker, int32_t cells) {
    desc_paths *paths = desc_walker_search(walker, DESC_CHEAPEST);
    desc_pos outermost = {0, 0};
    for (desc_pos cell; cells > 0 && desc_paths_next(paths, &cell); cells--) {
        if (desc_cell(walker->view, cell) == DESC_SPAM &&
            cell.row + cell.col > outermost.row + outermost.col) {
            outermost = cell;
        }
    }
    return cells == 0 && desc_cell(walker->view, outermost) == DESC_SPAM &&
           desc_walker_follow(walker, outermost);
}

void desc_greedy_finish(desc_walker *walker, desc_saved_game *best, int32_t walled_off) {
    desc_game *game = walker->game;
    const desc_view *view = walker->view;
    int64_t kept = 0; /* how many moves `best` is known to share with the game */
    for (int32_t escape = FIRST_ESCAPE; escape <= LAST_ESCAPE; escape *= 2) {
        desc_crunch_all(walker, DESC_CHEAPEST);
        if (desc_saved_offer(best, game, kept)) {
            kept = best->count;
            escape = FIRST_ESCAPE;
        }
        if (kept == 0 || view->spam_left < walled_off + SHUT_OFF ||
            view->steps == view->rules->max_steps || desc_budget_is_spent(walker->budget)) {
            break;
        }
        do {
            desc_game_rewind(game, DESC_MAX(desc_game_played(game) - escape, best->origin));
            kept = DESC_MIN(kept, desc_game_played(game) - best->origin);
        } while (!break_out(walker, escape * CELLS_PER_ESCAPE_STEP) &&
                 (escape *= 2) <= LAST_ESCAPE);
    }
    desc_game_rewind(game, best->origin);
}
