#include "arena/match/timeline.h"

#include "arena/base/memory.h"
#include "core/game/game.h"
#include "tests/arena/views/terminal/matches.h"
#include "tests/support/files.h"
#include "tests/support/grids.h"
#include "tests/support/process.h"

enum { LONGEST_WALK = 400 };

static replay random_match(desc_random *random) {
    desc_grid grid = random_grid(random, 7, 9, 0.05, 0.2);
    desc_rule_set rules = {.game = random_rules(random)};
    desc_game *game = desc_game_start(&grid, &rules.game);
    char moves[LONGEST_WALK + 1] = "";
    while (desc_game_played(game) < LONGEST_WALK && !desc_is_over(desc_game_view(game))) {
        desc_move move = (desc_move)desc_random_below(random, DESC_MOVE_COUNT);
        if (desc_game_play(game, move)) {
            moves[desc_game_played(game) - 1] = desc_move_letter(move);
        }
    }
    replay match;
    desc_error error;
    cr_assert(replay_of_moves(&match, "walk", "random", &grid, &rules, moves, &error));
    desc_game_free(game);
    desc_grid_free(&grid);
    return match;
}

static uint32_t link_towards(desc_pos from, desc_pos to) {
    return 1U << (to.row < from.row   ? DESC_NORTH
                  : to.row > from.row ? DESC_SOUTH
                  : to.col > from.col ? DESC_EAST
                                      : DESC_WEST);
}

static bool shows_same_body(const timeline *line, const desc_view *played) {
    const desc_pos *body = played->body;
    bool same = timeline_view(line)->length == played->length &&
                memcmp(timeline_view(line)->body, body, played->length * sizeof *body) == 0;
    for (int32_t i = 0; same && i < played->length; i++) {
        same = timeline_links(line, body[i]) ==
               ((i > 0 ? link_towards(body[i], body[i - 1]) : 0) |
                (i + 1 < played->length ? link_towards(body[i], body[i + 1]) : 0));
    }
    return same;
}

Test(timeline, any_order_of_seeks_shows_what_playing_from_the_start_does) {
    desc_random random = desc_random_seeded(5);
    for (int round = 0; round < 30; round++) {
        replay match = random_match(&random);
        timeline *line = timeline_create(&match);
        for (int seek = 0; seek < 40; seek++) {
            int64_t far = (int64_t)desc_random_below(&random, match.result.steps + 1);
            timeline_seek(line, seek % 4 ? timeline_view(line)->steps + far % 7 - 3 : far);
            desc_game *game = desc_game_start(&match.grid, &match.rules.game);
            for (int64_t i = 0; i < timeline_view(line)->steps; i++) {
                desc_game_play(game, desc_move_from_letter(match.result.moves[i]));
            }
            cr_assert(shows_same_body(line, desc_game_view(game)), "round %d", round);
            cr_assert_eq(timeline_score(line), desc_game_view(game)->score);
            desc_game_free(game);
        }
        timeline_free(line);
        replay_free(&match);
    }
}

Test(timeline, notes_and_marks_show_from_their_step_in_either_direction) {
    timeline *line = timeline_create(match_of(
        "'grid': ['.......*'], 'moves': 'EEEE',"
        "'notes': [{'step': 1, 'text': 'one'}, {'step': 3, 'text': 'two\\nlines'}],"
        "'marks': [{'step': 1, 'kind': 'path', 'cells': [[0, 6]]}, {'step': 2, 'kind': 'clear'},"
        "          {'step': 4, 'kind': 'avoid', 'cells': [[0, 6]]}]"));
    const char *notes[] = {"", "one", "one", "two lines", "two lines"};
    const int32_t marks[] = {NO_MARK, DESC_MARK_PATH, NO_MARK, NO_MARK, DESC_MARK_AVOID};
    for (const char *frame = "012343210413"; *frame; frame++) {
        timeline_seek(line, *frame - '0');
        cr_expect_str_eq(timeline_note(line), notes[*frame - '0']);
        cr_expect_eq(timeline_mark(line, (desc_pos){0, 6}), marks[*frame - '0']);
    }
    timeline_free(line);
}

Test(timeline, reaches_both_ends_of_a_million_moves) {
    timeline *line = timeline_create(
        match_of(text_of("'grid': ['...*'], 'rules': {'max_steps': 2000000}, 'moves': '%s'",
                         repeated("Ew", 500000))));
    timeline_seek(line, INT64_MAX);
    cr_expect_eq(timeline_score(line), -10 - 2 * 1000000);
    cr_expect_not(timeline_seek_crunch(line, -1));
    timeline_seek(line, -1);
    cr_expect_not(timeline_seek_crunch(line, 1));
    cr_expect_eq(timeline_score(line), -10);
    timeline_free(line);
}

Test(timeline, goes_far_back_in_a_match_too_long_to_keep_its_history) {
    enum { LAPS = 100000 };
    const replay *match = match_of(text_of("'grid': ['..*..', '....*'], 'rules': {'max_steps': %d},"
                                           " 'moves': '%s'",
                                           8 * LAPS, repeated("EESWWWNE", LAPS)));
    timeline *line = timeline_create(match);
    const int64_t frames[] = {8LL * LAPS, 8LL * LAPS - 3, 11, 700001, 300002, 1};
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        timeline_seek(line, frames[i]);
        desc_game *game = desc_game_start(&match->grid, &match->rules.game);
        for (int64_t step = 0; step < frames[i]; step++) {
            desc_game_play(game, desc_move_from_letter(match->result.moves[step]));
        }
        cr_assert(shows_same_body(line, desc_game_view(game)));
        cr_assert_eq(timeline_view(line)->score, desc_game_view(game)->score);
        cr_assert_eq(timeline_move(line), desc_game_move(game, frames[i] - 1));
        cr_assert_eq(timeline_has_crunched(line), frames[i] == 1);
        desc_game_free(game);
    }
    timeline_free(line);
}
