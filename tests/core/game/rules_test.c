#include <criterion/criterion.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "core/game/game.h"
#include "core/game/position.h"
#include "tests/support/files.h"
#include "tests/support/grids.h"

static int64_t number(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

static desc_game *start_reference_game(const json_t *entry) {
    const json_t *rows = json_object_get(entry, "grid");
    const char *text = "";
    for (size_t i = 0; i < json_array_size(rows); i++) {
        text = text_of("%s%s\n", text, json_string_value(json_array_get(rows, i)));
    }
    const json_t *points = json_object_get(entry, "rules");
    desc_rules rules = desc_rules_default();
    rules.spam_points = (int32_t)number(points, "spam");
    rules.leftover_points = (int32_t)number(points, "leftover");
    rules.step_points = (int32_t)number(points, "step");
    rules.switch_points = (int32_t)number(points, "switch");
    rules.follow_tail = json_is_true(json_object_get(points, "follow_tail"));
    desc_grid grid = grid_of(text);
    desc_game *game = desc_game_start(&grid, &rules);
    desc_grid_free(&grid);
    return game;
}

/* Returns how many of the moves were accepted. */
static int64_t play_letters(desc_game *game, const char *moves) {
    while (*moves && desc_game_play(game, desc_move_from_letter(*moves))) {
        moves++;
    }
    return desc_game_played(game);
}

Test(rules, agree_with_all_200_reference_games) {
    FILE *file = fopen(source_path("tests/data/reference/games.jsonl"), "r");
    cr_assert_not_null(file);
    int games = 0;
    for (json_t *entry; (entry = json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL)); games++) {
        desc_game *game = start_reference_game(entry);
        const desc_view *view = desc_game_view(game);
        int64_t played = play_letters(game, json_string_value(json_object_get(entry, "moves")));
        if (number(entry, "illegal_move")) {
            cr_expect_eq(played + 1, number(entry, "illegal_move"), "game %d", games + 1);
        } else {
            cr_expect_eq(view->steps, number(entry, "steps"), "game %d", games + 1);
            cr_expect_eq(view->score, number(entry, "score"), "game %d", games + 1);
            cr_expect_eq(view->length - 2, number(entry, "crunched"), "game %d", games + 1);
            cr_expect_eq(view->spam_left, number(entry, "leftover"), "game %d", games + 1);
        }
        desc_game_free(game);
        json_decref(entry);
    }
    fclose(file);
    cr_assert_eq(games, 200);
}

/* Rules 2 and 5, read off the body alone and not off the cells that the library keeps. */
static bool is_legal_by_the_book(const desc_grid *grid, const desc_view *view, desc_move move) {
    desc_pos to = desc_neighbor(desc_head(view, desc_move_head(move)), desc_move_direction(move));
    if (!desc_grid_contains(grid, to) || *desc_grid_at(grid, to.row, to.col) == DESC_WALL) {
        return false;
    }
    if (desc_same_cell(to, desc_head(view, 1 - desc_move_head(move)))) {
        return view->rules->follow_tail && view->length > 2;
    }
    for (int32_t i = 0; i < view->length; i++) {
        if (desc_same_cell(to, view->body[i])) {
            return false;
        }
    }
    return true;
}

static bool is_sound(const desc_grid *grid, const desc_view *view, int64_t switches) {
    desc_grid board = {view->rows, view->cols, view->stride, (uint8_t *)view->cells};
    const desc_rules *rules = view->rules;
    int32_t crunched = desc_grid_count(grid, DESC_SPAM) - desc_grid_count(&board, DESC_SPAM);
    bool sound =
        view->length == 2 + crunched && desc_grid_count(&board, DESC_BODY) == view->length &&
        desc_grid_count(&board, DESC_SPAM) == view->spam_left &&
        view->score == rules->spam_points * crunched + rules->leftover_points * view->spam_left +
                           rules->step_points * view->steps + rules->switch_points * switches;
    for (int32_t i = 0; i < view->length; i++) {
        desc_pos at = view->body[i];
        sound &= desc_cell(view, at) == DESC_BODY;
        for (int32_t j = 0; j < i; j++) {
            int distance = abs(at.row - view->body[j].row) + abs(at.col - view->body[j].col);
            sound &= j == i - 1 ? distance == 1 : distance > 0;
        }
    }
    for (desc_move move = 0; move < DESC_MOVE_COUNT; move++) {
        sound &= desc_is_legal(view, move) == is_legal_by_the_book(grid, view, move);
    }
    return sound;
}

static int64_t count_switches(const desc_game *game) {
    int64_t switches = 0;
    for (int64_t i = 1; i < desc_game_played(game); i++) {
        switches +=
            desc_move_head(desc_game_move(game, i)) != desc_move_head(desc_game_move(game, i - 1));
    }
    return switches;
}

Test(rules, hold_through_random_moves_and_undos) {
    for (uint64_t seed = 0; seed < 200; seed++) {
        desc_random random = desc_random_seeded(seed);
        desc_grid grid = random_grid(&random, 1 + (int32_t)(seed % 7), 2 + (int32_t)(seed % 9), 0.1,
                                     (double)(seed % 5) / 10);
        desc_rules rules = random_rules(&random);
        desc_game *game = desc_game_start(&grid, &rules);
        const desc_view *view = desc_game_view(game);
        bool sound = true;
        for (int turn = 0; turn < 1500 && sound; turn++) {
            /* Head A is favoured, so that the body slides to the end of its track. */
            desc_move move = (desc_move)desc_random_below(&random, turn % 4 ? 4 : 9);
            if (move == DESC_MOVE_COUNT) {
                desc_game_undo(game);
            } else {
                desc_game_play(game, move);
            }
            sound = is_sound(&grid, view, count_switches(game));
        }
        desc_game_rewind(game, 0);
        cr_assert(sound && is_sound(&grid, view, 0), "seed %d", (int)seed);
        cr_assert_eq(view->score, desc_idle_score(&rules, desc_grid_count(&grid, DESC_SPAM)));
        cr_assert_eq(view->last_head, -1);
        desc_game_free(game);
        desc_grid_free(&grid);
    }
}

static desc_outcome ending_after(const char *text, int64_t max_steps, const char *moves) {
    desc_grid grid = grid_of(text);
    desc_rules rules = desc_rules_default();
    rules.max_steps = max_steps;
    desc_game *game = desc_game_start(&grid, &rules);
    cr_assert_eq(play_letters(game, moves), (int64_t)strlen(moves));
    desc_outcome ending = desc_outcome_of(desc_game_view(game));
    desc_game_free(game);
    desc_grid_free(&grid);
    return ending;
}

Test(rules, check_cleared_then_step_limit_then_stuck) {
    cr_assert_eq(ending_after("..", 0, ""), DESC_CLEARED);
    cr_assert_eq(ending_after("..*", 1, "E"), DESC_CLEARED);
    cr_assert_eq(ending_after("..*#*", 1, "E"), DESC_STEP_LIMIT);
    cr_assert_eq(ending_after("..*#*", 2, "E"), DESC_STUCK);
    cr_assert_eq(ending_after("..#*", DESC_STEPS_AUTO, ""), DESC_STUCK);
    cr_assert_eq(ending_after("..**", 2, "E"), DESC_STOPPED);
}

Test(rules, a_copy_plays_on_without_touching_its_original) {
    desc_grid grid = grid_of("..*.*\n.....");
    desc_rules rules = desc_rules_default();
    rules.switch_points = -7;
    desc_game *game = desc_game_start(&grid, &rules);
    play_letters(game, "E");
    desc_game *copy = desc_game_copy(desc_game_view(game));
    play_letters(copy, "s");
    cr_assert_eq(desc_game_view(copy)->score, 20 - 10 - 4 - 7);
    cr_assert_eq(desc_game_view(game)->score, 20 - 10 - 2);
    cr_assert_eq(desc_cell(desc_game_view(game), (desc_pos){1, 0}), DESC_FREE);
    cr_assert(desc_game_undo(copy));
    cr_assert_not(desc_game_undo(copy));
    cr_assert_eq(desc_game_view(copy)->last_head, DESC_HEAD_A);
    cr_assert_eq(desc_game_view(copy)->score, desc_game_view(game)->score);
    desc_game_free(copy);
    desc_game_free(game);
    desc_grid_free(&grid);
}

Test(rules, written_moves_end_where_playing_them_one_by_one_does) {
    desc_random random = desc_random_seeded(9);
    for (int round = 0; round < 300; round++) {
        desc_grid grid = random_grid(&random, 4, 6, 0.1, 0.2);
        desc_rules rules = random_rules(&random);
        rules.max_steps = 1 + (int64_t)desc_random_below(&random, 500);
        desc_game *game = desc_game_start(&grid, &rules);
        const desc_view *view = desc_game_view(game);
        char letters[502] = "";
        /* The last letter is one that was refused. */
        for (bool goes_on = true; goes_on;) {
            desc_move move = (desc_move)desc_random_below(&random, DESC_MOVE_COUNT);
            letters[view->steps] = desc_move_letter(move);
            goes_on = desc_game_play(game, move) || desc_random_below(&random, 400) > 0;
        }
        desc_position at;
        cr_assert(desc_position_start(&at, &grid, &rules));
        cr_assert_eq(desc_position_play_letters(&at, letters, sizeof letters), (size_t)view->steps);
        cr_assert_eq(at.view.score, view->score);
        cr_assert_eq(at.view.legal_moves, view->legal_moves);
        cr_assert_eq(at.view.length, view->length);
        cr_assert_arr_eq(at.view.body, view->body, (size_t)view->length * sizeof *view->body);
        cr_assert_arr_eq(at.view.cells, view->cells, (size_t)view->rows * (size_t)view->stride);
        desc_position_free(&at);
        desc_game_free(game);
        desc_grid_free(&grid);
    }
}
