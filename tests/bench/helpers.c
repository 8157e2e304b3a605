/* The helper library beside plain inline code, on positions from games on 40x40 grids of every
 * family. */
#include <desc/path.h>
#include <desc/random.h>
#include <stdio.h>
#include <stdlib.h>

#include "arena/base/clock.h"
#include "core/game/game.h"
#include "core/gen/generate.h"
#include "tests/bench/plain_game.h"

enum { POSITIONS = 64, DEPTH = 4, ROUNDS = 15 };

static desc_game *games[POSITIONS], *spare_game;
static desc_paths *paths;
static plain_game plain_games[POSITIONS], spare_plain_game;
static plain_search search;

static int32_t distance_to_spam(const desc_view *view, desc_move *move) {
    desc_pos spam;
    desc_paths_start(paths, view, DESC_FROM_BOTH);
    if (!desc_paths_next_spam(paths, &spam)) {
        return -1;
    }
    *move = desc_paths_moves(paths, spam)[0];
    return desc_paths_distance(paths, spam);
}

/* Plays as bfs does, for some moves and then until a spam is two steps away. NULL if it ends first.
 */
static desc_game *reach_position(uint64_t seed, int family) {
    desc_recipe recipe = desc_recipe_of(family, SIDE, SIDE, seed);
    desc_rules rules = desc_rules_default();
    desc_grid grid;
    desc_error error;
    int32_t opened;
    desc_game *game =
        desc_generate(&recipe, &grid, &opened, &error) ? desc_game_start(&grid, &rules) : NULL;
    desc_grid_free(&grid);
    paths = paths || !game ? paths : desc_paths_create(desc_game_view(game));
    if (!game || !paths) {
        exit(2);
    }
    desc_move move;
    for (int32_t distance; (distance = distance_to_spam(desc_game_view(game), &move)) > 0;
         desc_game_play(game, move)) {
        if (distance == 2 && desc_game_played(game) >= 40 + (int64_t)seed % 160) {
            return game;
        }
    }
    desc_game_free(game);
    return NULL;
}

/* Each operation returns a figure on which the two forms must agree. */

static int64_t look_ahead(desc_game *game, const desc_view *view, int depth) {
    int64_t sum = view->score;
    for (uint32_t moves = depth ? view->legal_moves : 0; moves; moves &= moves - 1) {
        if (desc_game_play(game, __builtin_ctz(moves))) {
            sum += depth > 1 ? look_ahead(game, view, depth - 1) : view->score;
            desc_game_undo(game);
        }
    }
    return sum;
}

static int64_t look_ahead_plainly(plain_game *game, int depth) {
    int64_t sum = game->score;
    plain_undo undo;
    for (desc_move move = 0; game->spam_left > 0 && move < DESC_MOVE_COUNT; move++) {
        if (plain_play(game, move, &undo)) {
            sum += depth > 1 ? look_ahead_plainly(game, depth - 1) : game->score;
            plain_take_back(game, undo);
        }
    }
    return sum;
}

static int64_t try_moves(int i) {
    return look_ahead(games[i], desc_game_view(games[i]), DEPTH);
}

static int64_t try_moves_plainly(int i) {
    return look_ahead_plainly(&plain_games[i], DEPTH);
}

/* A random line of legal moves from each position. */
enum { LINE = 32 };
static desc_move lines[POSITIONS][LINE + 1];

static int64_t play_line(int i) {
    for (const desc_move *move = lines[i]; *move != DESC_STOP; move++) {
        desc_game_play(games[i], *move);
    }
    int64_t score = desc_game_view(games[i])->score;
    while (desc_game_undo(games[i])) {
    }
    return score;
}

static int64_t play_line_plainly(int i) {
    plain_undo undo[LINE];
    int played = 0;
    for (const desc_move *move = lines[i]; *move != DESC_STOP; move++) {
        played += plain_play(&plain_games[i], *move, &undo[played]);
    }
    int64_t score = plain_games[i].score;
    while (played > 0) {
        plain_take_back(&plain_games[i], undo[--played]);
    }
    return score;
}

static int64_t find_spam(int i) {
    desc_pos spam;
    desc_paths_start(paths, desc_game_view(games[i]), DESC_FROM_BOTH);
    return desc_paths_next_spam(paths, &spam) ? desc_paths_moves(paths, spam)[0] : DESC_STOP;
}

static int64_t find_spam_plainly(int i) {
    return plain_nearest(&search, &plain_games[i]);
}

static int64_t count_room(int i) {
    return desc_paths_room(paths, desc_game_view(games[i]), DESC_FROM_BOTH, INT32_MAX);
}

static int64_t count_room_plainly(int i) {
    return plain_room(&search, &plain_games[i], true);
}

static int64_t count_room_without_branches(int i) {
    return plain_room(&search, &plain_games[i], false);
}

static int64_t copy(int i) {
    return desc_game_assign(spare_game, desc_game_view(games[i]))
               ? desc_game_view(spare_game)->score
               : 0;
}

static int64_t copy_plainly(int i) {
    plain_copy(&spare_plain_game, &plain_games[i]);
    __asm__ volatile("" : : "r"(&spare_plain_game) : "memory"); /* or nothing would be copied */
    return spare_plain_game.score;
}

static int64_t hash(int i) {
    return desc_position_hash(desc_game_view(games[i])) ? plain_games[i].score : 0;
}

/* Lowers `*best` to the nanoseconds that one call takes. */
static int64_t measure(int64_t (*operation)(int), int times, double *best) {
    int64_t sum = 0, started = clock_read_us(CLOCK_THREAD_CPUTIME_ID);
    for (int i = 0; i < times * POSITIONS; i++) {
        sum += operation(i % POSITIONS);
    }
    double taken =
        (double)(clock_read_us(CLOCK_THREAD_CPUTIME_ID) - started) * 1000 / (times * POSITIONS);
    *best = taken < *best ? taken : *best;
    return sum;
}

static void compare(const char *name, int64_t (*helper)(int), int64_t (*plain)(int), int times,
                    const char *target) {
    double helper_ns = 1e12, plain_ns = 1e12;
    for (int round = 0; round < ROUNDS; round++) {
        if (measure(helper, times, &helper_ns) != measure(plain, times, &plain_ns)) {
            fprintf(stderr, "%s: the two forms disagree\n", name);
            exit(1);
        }
    }
    printf("%-38s %7.0f ns; %6.0f ns %7.2fx  %s\n", name, helper_ns, plain_ns, helper_ns / plain_ns,
           target);
}

static void draw_line(desc_game *game, desc_move *line, desc_random *random) {
    for (int length = 0; length < LINE && !desc_is_over(desc_game_view(game));) {
        line[length] = (desc_move)desc_random_below(random, DESC_MOVE_COUNT);
        length += desc_game_play(game, line[length]);
    }
    line[desc_game_played(game)] = DESC_STOP;
    desc_game_rewind(game, 0);
}

int main(void) {
    desc_random random = desc_random_seeded(1);
    for (int i = 0; i < POSITIONS; i += games[i] != NULL) {
        games[i] = reach_position(desc_random_below(&random, 1000000), i % DESC_FAMILY_COUNT);
        if (games[i]) {
            desc_game_assign(games[i], desc_game_view(games[i]));
            plain_start(&plain_games[i], desc_game_view(games[i]));
            draw_line(games[i], lines[i], &random);
        }
    }
    spare_game = desc_game_copy(desc_game_view(games[0]));
    printf("%-38s %-21s %8s  %s\n", "The helpers, beside inline code", "Measured", "Ratio",
           "At most (aim)");
    compare("play and undo: all lines of 4 moves", try_moves, try_moves_plainly, 20, "2 (1.3)");
    compare("play and undo: one line of 32 moves", play_line, play_line_plainly, 300, "2 (1.3)");
    compare("the nearest spam, two steps away", find_spam, find_spam_plainly, 3000, "2 (1.3)");
    compare("the room over the whole grid", count_room, count_room_plainly, 20, "0.5 (0.2)");
    compare("  beside code without branches", count_room, count_room_without_branches, 20,
            "0.5 (0.2)");
    compare("a copy into an existing game", copy, copy_plainly, 1000, "2 (1.2)");
    compare("a hash, beside that inline copy", hash, copy_plainly, 1000, "");
    return 0;
}
