#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

#include "core/analysis/analyser.h"
#include "core/game/game.h"
#include "tests/core/bound/reference.h"
#include "tests/support/files.h"
#include "tests/support/grids.h"
#include "tests/support/strategies.h"

static desc_rule_set usual_rules(void) {
    return (desc_rule_set){desc_rules_default(), DESC_ON_FAULT_FORFEIT};
}

/* After the first `count` of these moves, or all of them. */
static desc_game *game_after(desc_played played, const char *moves, int64_t count) {
    desc_game *game = desc_game_start(played.grid, &played.rules->game);
    for (int64_t i = 0; i < count && moves[i]; i++) {
        cr_assert(desc_game_play(game, desc_move_from_letter(moves[i])), "%s", moves);
    }
    return game;
}

static int64_t score_of(desc_played played, const char *moves, desc_outcome outcome) {
    desc_game *game = game_after(played, moves, INT64_MAX);
    int64_t score = desc_outcome_score(desc_game_view(game), outcome, played.rules->on_fault);
    desc_game_free(game);
    return score;
}

/* What holds of every analysis: the better games are real, and the costs add up. */
static void check(desc_played played, const desc_analysis *analysis) {
    int64_t value = analysis->best, past = 0;
    for (size_t i = 0; i < analysis->count; i++) {
        const desc_mistake *mistake = &analysis->mistakes[i];
        size_t shared = (size_t)mistake->move - 1;
        cr_assert(past < mistake->move && mistake->move <= mistake->last_move && mistake->cost > 0);
        cr_assert_eq(strncmp(mistake->better, played.moves, shared), 0);
        cr_assert(mistake->better[shared] != played.moves[shared] ||
                  desc_outcome_is_fault(played.outcome));
        cr_assert_eq(score_of(played, mistake->better, DESC_STOPPED), value);
        cr_assert_eq(mistake->better_score, value);
        value -= mistake->cost;
        past = mistake->last_move;
    }
    cr_assert_eq(value, analysis->score);
    cr_assert_eq(value, score_of(played, played.moves, played.outcome));
}

static desc_analysis analyse_within(desc_played played, desc_budget budget, bool backwards) {
    desc_error error;
    desc_analyser *analyser = desc_analyser_create(played, budget, &error);
    cr_assert(analyser, "%s", error.message);
    for (size_t count; (count = desc_analyser_next_batch(analyser)) > 0;) {
        for (size_t i = 0; i < count; i++) {
            desc_analyser_search(analyser, backwards ? count - 1 - i : i);
        }
    }
    desc_analysis analysis;
    cr_assert(desc_analyser_conclude(analyser, &analysis, &error));
    desc_analyser_free(analyser);
    check(played, &analysis);
    return analysis;
}

static desc_analysis analyse(desc_played played) {
    return analyse_within(played, (desc_budget){0}, false);
}

/* ---- An exhaustive search that shares nothing with the planner's ---- */

enum { SEEN = 1 << 18 };
typedef struct visit {
    uint64_t hash;
    int64_t score, steps;
} visit;

/* One step for each spam, and those to the nearest as the crow flies. */
static int64_t most_to_be_had(const desc_view *view) {
    int32_t nearest = INT32_MAX;
    for (int32_t cell = 0; cell < view->rows * view->stride; cell++) {
        for (int32_t head = 0; head < 2 && view->cells[cell] == DESC_SPAM; head++) {
            desc_pos at = desc_head(view, head);
            int32_t steps = abs(at.row - cell / view->stride) + abs(at.col - cell % view->stride);
            nearest = steps < nearest ? steps : nearest;
        }
    }
    int64_t step = view->rules->step_points;
    return view->score + (desc_prize(view->rules) + step) * view->spam_left + step * (nearest - 1);
}

static bool can_beat(desc_game *game, int64_t score, visit *seen) {
    const desc_view *view = desc_game_view(game);
    if (view->score > score || view->spam_left == 0 || most_to_be_had(view) <= score) {
        return view->score > score;
    }
    visit now = {desc_position_hash(view), view->score, view->steps},
          *last = &seen[now.hash % SEEN];
    if (last->hash == now.hash && last->score >= now.score && last->steps <= now.steps) {
        return false;
    }
    *last = now;
    bool beats = false;
    for (desc_move move = 0; !beats && move < DESC_MOVE_COUNT; move++) {
        if (desc_game_play(game, move)) {
            beats = can_beat(game, score, seen);
            desc_game_undo(game);
        }
    }
    return beats;
}

/* Each value is that of a real game, so it is exact if none beats it where it first holds. */
static void expect_exact(desc_played played) {
    desc_analysis analysis = analyse(played);
    cr_expect(analysis.is_best_proved);
    for (size_t i = 0; i <= analysis.count; i++) {
        int64_t position = i > 0 ? analysis.mistakes[i - 1].move : 0;
        cr_expect(i == 0 || analysis.mistakes[i - 1].is_proved);
        cr_assert(i == 0 || analysis.mistakes[i - 1].last_move == position);
        if (position <= (int64_t)strlen(played.moves)) {
            desc_game *game = game_after(played, played.moves, position);
            visit *seen = calloc(SEEN, sizeof *seen);
            cr_expect_not(can_beat(game, desc_value_after(&analysis, position), seen),
                          "after %lld of %s", (long long)position, played.moves);
            free(seen);
            desc_game_free(game);
        }
    }
    desc_analysis_free(&analysis);
}

/* Random moves, which it writes into `moves`, and then a stop or a crash unless the game is over.
 */
static desc_played wander(const desc_grid *grid, const desc_rule_set *rules, desc_random *random,
                          char *moves, int64_t most) {
    desc_game *game = desc_game_start(grid, &rules->game);
    const desc_view *view = desc_game_view(game);
    while (view->steps < most && desc_is_open(view)) {
        desc_move move = (desc_move)desc_random_below(random, DESC_MOVE_COUNT);
        if (desc_game_play(game, move)) {
            moves[view->steps - 1] = desc_move_letter(move);
        }
    }
    moves[view->steps] = '\0';
    bool crashes = desc_is_open(view) && desc_random_below(random, 2);
    desc_played played = {grid, rules, moves, crashes ? DESC_CRASH : desc_outcome_of(view)};
    desc_game_free(game);
    return played;
}

Test(analyser, gives_the_exact_costs_on_the_reference_grids) {
    desc_rule_set rules = usual_rules();
    desc_random random = desc_random_seeded(1);
    for (int row = 0; row < TINY_GRIDS; row++) {
        reference tiny = reference_row("tiny", row);
        desc_played played = {&tiny.grid, &rules,
                              play_strategy("bfs", &tiny.grid, (match_setup){0}).moves,
                              DESC_STOPPED};
        desc_analysis analysis = analyse(played);
        cr_expect_eq(analysis.best, tiny.columns[TINY_OPTIMUM], "%s", tiny.name);
        desc_analysis_free(&analysis);
        expect_exact(played);
        char moves[31];
        expect_exact(wander(&tiny.grid, &rules, &random, moves, 30));
        desc_grid_free(&tiny.grid);
    }
}

Test(analyser, gives_the_exact_costs_under_any_rules) {
    desc_random random = desc_random_seeded(2);
    for (int trial = 0; trial < 300; trial++) {
        desc_grid grid = random_grid(&random, 1 + trial % 4, 2 + trial / 4 % 3, 0.15, 0.35);
        desc_rule_set rules = {random_rules(&random), desc_random_below(&random, 2)};
        rules.game.max_steps = desc_random_below(&random, 20);
        char moves[16];
        expect_exact(wander(&grid, &rules, &random, moves, desc_random_below(&random, 16)));
        desc_grid_free(&grid);
    }
}

/* ---- Words ---- */

/* A line for each mistake. */
static const char *told(const char *grid_text, desc_rule_set rules, const char *moves,
                        desc_outcome outcome) {
    desc_grid grid = grid_of(grid_text);
    desc_analysis analysis = analyse((desc_played){&grid, &rules, moves, outcome});
    const char *text = "";
    for (size_t i = 0; i < analysis.count; i++) {
        const desc_mistake *each = &analysis.mistakes[i];
        text = text_of("%s%s %lld %s\n", text, desc_label_of(each).text, (long long)each->cost,
                       each->reason);
    }
    desc_analysis_free(&analysis);
    desc_grid_free(&grid);
    return text;
}

#define EXPECT_TOLD(expected, ...)                                                                 \
    do {                                                                                           \
        const char *text = told(__VA_ARGS__);                                                      \
        cr_expect_str_eq(text, expected, "%s", text);                                              \
    } while (false)

Test(analyser, counts_stopping_too_soon_and_too_late) {
    EXPECT_TOLD("move 1 26 stopped with 1 spam left; A east gets 1 more spam in 2 more steps\n",
                "...*", usual_rules(), "", DESC_STOPPED);
    EXPECT_TOLD("move 2 2 A went east; stopping takes 1 fewer step\n", "..*.#*", usual_rules(),
                "EE", DESC_STOPPED);
    EXPECT_TOLD("", "..*.#*", usual_rules(), "E", DESC_STOPPED);
}

Test(analyser, charges_a_fault_with_what_it_forfeits) {
    desc_rule_set rules = usual_rules();
    EXPECT_TOLD("move 2 28 crashed, forfeiting 28; stopping keeps the points\n", "..*.#*", rules,
                "E", DESC_CRASH);
    rules.on_fault = DESC_ON_FAULT_KEEP;
    EXPECT_TOLD("", "..*.#*", rules, "E", DESC_CRASH);
}

Test(analyser, names_what_a_move_shuts) {
    EXPECT_TOLD(
        "move 2 84 A went south, leaving no move; A east gets 3 more spam in 3 more steps\n",
        "..*****\n##*####", usual_rules(), "ES", DESC_STUCK);
    EXPECT_TOLD(
        "move 2 56 A went south, leaving 2 spam cut off; A east gets 2 more spam in 2 more steps\n",
        "..*****\n##*####\n##*####", usual_rules(), "ESS", DESC_STUCK);
    desc_rule_set rules = usual_rules();
    rules.game.switch_points = -20;
    EXPECT_TOLD("move 2 14 A went south, shutting A in; A east gets 1 fewer spam in 2 fewer steps "
                "and 2 fewer switches\n",
                "...**\n##*##", rules, "ESwEE", DESC_CLEARED);
}

Test(analyser, counts_switches_where_they_cost) {
    desc_rule_set rules = usual_rules();
    rules.game.switch_points = -3;
    EXPECT_TOLD("move 2 10 B went west; A east takes 2 fewer steps and 2 fewer switches\n", "...*",
                rules, "EwEE", DESC_CLEARED);
}

/* ---- Grids too large for a proof ---- */

static desc_grid middling_grid(void) {
    desc_random random = desc_random_seeded(3);
    return random_grid(&random, 18, 18, 0.15, 0.05);
}

Test(analyser, gives_one_answer_in_any_order_and_no_less_than_the_planner_scores) {
    desc_grid grid = middling_grid();
    desc_rule_set rules = usual_rules();
    desc_played played = {&grid, &rules, play_strategy("raster", &grid, (match_setup){0}).moves,
                          DESC_STOPPED};
    desc_analysis one = analyse(played), other = analyse_within(played, (desc_budget){0}, true);
    cr_expect_geq(one.best, play_strategy("planner", &grid, (match_setup){0}).score);
    cr_assert(one.count > 0 && one.count == other.count);
    for (size_t i = 0; i < one.count; i++) {
        cr_expect_str_eq(one.mistakes[i].better, other.mistakes[i].better);
    }
    desc_analysis_free(&one);
    desc_analysis_free(&other);
    desc_grid_free(&grid);
}

/* The other head can take it back. */
Test(analyser, never_charges_a_move_that_crunches_nothing_more_than_two_steps) {
    desc_grid grid = middling_grid();
    desc_rule_set rules = usual_rules();
    desc_random random = desc_random_seeded(4);
    char moves[601];
    desc_played played = wander(&grid, &rules, &random, moves, 600);
    desc_analysis analysis = analyse(played);
    cr_expect_gt(analysis.count, 100);
    for (size_t i = 0; i < analysis.count && analysis.mistakes[i].move <= 600; i++) {
        desc_game *game = game_after(played, moves, analysis.mistakes[i].move);
        int32_t length = desc_game_view(game)->length;
        desc_game_undo(game);
        cr_expect(analysis.mistakes[i].cost <= 4 || desc_game_view(game)->length < length);
        desc_game_free(game);
    }
    desc_analysis_free(&analysis);
    desc_grid_free(&grid);
}

Test(analyser, lets_moves_share_a_cost_in_a_game_that_wanders_for_thousands) {
    desc_grid grid = middling_grid();
    desc_rule_set rules = usual_rules();
    desc_random random = desc_random_seeded(5);
    char moves[4001];
    desc_analysis analysis = analyse(wander(&grid, &rules, &random, moves, 4000));
    cr_expect(analysis.count > 100 && analysis.count < 1500, "%zu", analysis.count);
    for (const desc_mistake *each = analysis.mistakes; each < analysis.mistakes + analysis.count;
         each++) {
        cr_expect(!strstr(each->reason, "crunched no spam") ||
                  each->cost <= 4 * (each->last_move - each->move + 1));
    }
    desc_analysis_free(&analysis);
    desc_grid_free(&grid);
}

static bool is_always_late(void *context) {
    (void)context;
    return true;
}

Test(analyser, answers_for_a_very_long_game_even_if_time_is_up_at_once) {
    enum { MOVES = 200000 };
    desc_grid grid = middling_grid();
    *desc_grid_at(&grid, 17, 17) = DESC_SPAM;
    *desc_grid_at(&grid, 16, 17) = *desc_grid_at(&grid, 17, 16) = DESC_WALL;
    desc_rule_set rules = usual_rules();
    rules.game.max_steps = MOVES;
    char *moves = calloc(MOVES + 1, 1);
    *desc_grid_at(&grid, 0, 2) = DESC_FREE;
    for (size_t i = 0; i < MOVES; i++) {
        moves[i] = "Ew"[i % 2];
    }
    desc_analysis analysis = analyse_within((desc_played){&grid, &rules, moves, DESC_STEP_LIMIT},
                                            (desc_budget){1, is_always_late, NULL, 0}, false);
    cr_expect_gt(analysis.best, 0);
    cr_expect(analysis.count > 1 && analysis.count < 100);
    cr_expect_gt(analysis.mistakes[1].last_move, analysis.mistakes[1].move);
    desc_analysis_free(&analysis);
    free(moves);
    desc_grid_free(&grid);
}
