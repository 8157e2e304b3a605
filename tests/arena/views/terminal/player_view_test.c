/* The player's keys and pictures, on a canvas. tests/product drives it in a terminal. */
#include "arena/views/terminal/player.h"

#include "arena/inputs/replays/replay_file.h"
#include "arena/views/terminal/playback.h"
#include "tests/arena/views/terminal/matches.h"
#include "tests/support/process.h"

static canvas page = {.unicode = true, .colour = true};
static player viewer;

static void free_player(void) {
    player_free(&viewer);
    canvas_free(&page);
}

TestSuite(player_view, .fini = free_player);

static void watch(const char *members) {
    player_init(&viewer, &(showing){.match = match_of(members)}, DEFAULT_DELAY_MS);
}

static void watch_both(const char *members, const char *rival) {
    player_init(&viewer, &(showing){match_of(members), .rival = match_of(rival)}, DEFAULT_DELAY_MS);
}

/* Gives the frame that they lead to. */
static int64_t press(const char *keys) {
    for (; *keys; keys++) {
        cr_assert(playback_press(&viewer.film, &viewer.play, *keys));
    }
    return viewer.play.frame;
}

static const char *picture_of_size(int rows, int cols) {
    canvas_reset(&page, rows, cols);
    viewer.film.draw(&viewer, &viewer.play, &page, (area){0, 0, rows - 1, cols});
    playback_draw_status(&page, &viewer.play, true);
    return until_test_ends(canvas_text(&page));
}

/* At 80x24, with each run of spaces made one. */
static const char *picture(void) {
    char *text = (char *)picture_of_size(24, 80);
    char *out = text;
    for (const char *in = text; *in; in++) {
        if (in[0] != ' ' || in[1] != ' ') {
            *out++ = *in;
        }
    }
    *out = '\0';
    return text;
}

/* How many half characters of the picture have that colour. */
static int halves_in(ink colour) {
    int count = 0;
    for (int i = 0; i < page.rows * page.cols; i++) {
        style look = page.glyphs[i].look;
        count += page.glyphs[i].character == U'▀' ? (look.fore == colour) + (look.back == colour)
                                                  : 2 * (look.back == colour);
    }
    return count;
}

static const char coiled[] = "'grid': ['..**', '***#', '...*'], 'moves': 'ESWW'";

Test(player_view, draws_the_course_of_the_body) {
    watch(coiled);
    press("G");
    EXPECT_HAS(picture(), "B━━━┓ ■");
    EXPECT_HAS(picture(), "A━━━┛");
}

Test(player_view, draws_in_ascii_without_colour) {
    page.colour = false;
    watch(coiled);
    press("G");
    const char *text = picture();
    EXPECT_HAS(text, "B---+ *");
    EXPECT_HAS(text, "A---+ ##");
    for (; *text; text++) {
        cr_assert_lt((unsigned char)*text, 128);
    }
}

Test(player_view, panel_adds_up_the_score) {
    watch("'grid': ['..*..*'], 'rules': {'switch': -3}, 'moves': 'EEwE'");
    press("G");
    const char *parts[] = {
        "step 4 of 4",     "move A east to 0,3", "crunched 1 × 20 20", "leftover 1 × -10 -10",
        "steps 4 × -2 -8", "switches 2 × -3 -6", "score -4",           "outcome stopped"};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        EXPECT_HAS(picture(), parts[i]);
    }
}

Test(player_view, large_points_are_not_cut_short) {
    watch(text_of("'grid': ['..%s'], 'rules': {'leftover': -1000000}, 'moves': ''",
                  repeated("*", 999)));
    EXPECT_HAS(picture(), "leftover -999000000\n");
}

Test(player_view, shows_a_refused_move_and_its_forfeit_on_the_last_frame_only) {
    watch("'grid': ['..*#*', '.....'], 'moves': 'E', 'outcome': 'illegal', 'refused_move': 'E',"
          "'detail': 'into a wall'");
    cr_expect_not(strstr(picture(), "><") || strstr(picture(), "illegal"));
    press("G");
    EXPECT_HAS(picture(), "B━━━A→><■");
    EXPECT_HAS(picture(), "forfeit -28");
    EXPECT_HAS(picture(), "score -20");
    EXPECT_HAS(picture(), "into a wall");
}

Test(player_view, shows_a_move_off_the_grid_on_its_head) {
    watch("'grid': ['...*'], 'moves': '', 'outcome': 'illegal', 'refused_move': 'n'");
    EXPECT_HAS(picture(), "B↑A");
}

Test(player_view, marks_can_be_hidden) {
    watch("'grid': ['....*'], 'moves': 'E',"
          "'marks': [{'step': 0, 'kind': 'path', 'cells': [[0, 2], [0, 3]]}]");
    EXPECT_HAS(picture(), "B━A • • ■");
    press("m");
    EXPECT_HAS(picture(), "B━A ■");
}

Test(player_view, all_of_a_40x40_grid_fits_80x24) {
    const char *walls = repeated("#", 40);
    watch(text_of("'grid': ['..%s'%s], 'moves': ''", walls + 2,
                  repeated(text_of(", '%s'", walls), 39)));
    EXPECT_HAS(picture(), "score");
    cr_expect_eq(halves_in(INK_BLUE), 40 * 40 - 2);
}

Test(player_view, a_large_grid_scrolls_with_the_head_that_moves) {
    watch(text_of("%s, 'moves': '%s%s'", open_grid(120, 150), repeated("E", 140),
                  repeated("S", 119)));
    for (int64_t frame = 0; frame <= viewer.play.last; frame += 3) {
        playback_jump(&viewer.play, frame);
        picture();
        cr_assert_gt(halves_in(INK_RED), 0, "no head at frame %d", (int)frame);
    }
    press("kkkk");
    EXPECT_HAS(picture(), "↑↓←");
    cr_expect_eq(halves_in(INK_RED), 0);
    press(".");
    picture();
    cr_expect_gt(halves_in(INK_RED), 0);
}

Test(player_view, a_long_name_leaves_room_for_the_scroll_arrows) {
    watch(text_of("'strategy': '%s', %s, 'moves': ''", repeated("long", 30), open_grid(200, 200)));
    EXPECT_HAS(picture(), " →↓\n");
}

Test(player_view, any_size_of_screen_will_do) {
    watch_both(coiled, coiled);
    for (int size = 0; size < 30 * 90; size += 7) {
        viewer.count = 1 + size / 7 % 2;
        press(size % 3 ? "lj." : "z,");
        picture_of_size(1 + size / 90, 1 + size % 90);
        playback_draw_help(&page, &viewer.film);
    }
    viewer.count = 2;
    EXPECT_HAS(picture(), "score");
}

Test(player_view, keys_step_and_jump_within_the_match) {
    watch(text_of("'grid': ['...*..*%s*'], 'moves': '%s'", repeated(".", 30), repeated("E", 30)));
    cr_expect_eq(press(","), 0);
    cr_expect_eq(press("n"), 2);
    cr_expect_eq(press("nn"), 5);
    EXPECT_HAS(picture(), "no later crunch");
    cr_expect_eq(press(">>"), 11);
    cr_expect_eq(press("G."), 30);
    cr_expect_eq(press("p"), 5);
    cr_expect_eq(press("pp"), 2);
    cr_expect_eq(press("G "), 0);
    cr_expect_not(viewer.play.paused);
}

Test(player_view, the_delay_changes_in_steps_and_has_ends) {
    watch(coiled);
    press("-");
    cr_expect_eq(viewer.play.delay_ms, 100);
    press("++");
    cr_expect_eq(viewer.play.delay_ms, 20);
    press(repeated("+", 20));
    cr_expect_eq(viewer.play.delay_ms, 0);
    press(repeated("-", 20));
    cr_expect_eq(viewer.play.delay_ms, 2000);
    cr_expect_not(viewer.play.paused);
}

Test(player_view, two_matches_jump_to_their_difference_and_to_the_crunches_of_either) {
    watch_both("'grid': ['....*', '...**'], 'moves': 'EES'",
               "'grid': ['....*', '...**'], 'moves': 'EEEwwE'");
    cr_expect_eq(press("d"), 3);
    cr_expect_eq(press("G"), 6);
    cr_expect_eq(press("p"), 3);
    cr_expect_eq(press("gn"), 3);
}

/* Two strategies on three grids, of which the middle one was never played. */
static bool load_from_shard(void *context, size_t strategy, size_t grid, replay *match,
                            desc_error *error) {
    (void)context;
    if (grid == 1) {
        return desc_fail(error, "not in this shard");
    }
    const char *members = text_of("'strategy': 's%zu', 'grid_name': 'g%zu', 'grid': ['.....*'],"
                                  "'moves': '%s'",
                                  strategy, grid, repeated("E", (int)grid + 1));
    return replay_read(replay_file("other.json", members), match, error) == REPLAY_VALID;
}

Test(player_view, keys_go_round_a_tournament_and_pass_over_missing_matches) {
    playlist others = {.strategy_count = 2, .grid_count = 3, .load = load_from_shard};
    player_init(&viewer, &(showing){match_of(coiled), .others = &others}, 7);
    cr_expect_eq(press("G]"), 0);
    EXPECT_HAS(picture(), "s0 on g2");
    cr_expect(viewer.play.last == 3 && viewer.play.delay_ms == 7 && !viewer.play.paused);
    press("{");
    EXPECT_HAS(picture(), "s1 on g2");
    press("]");
    EXPECT_HAS(picture(), "s1 on g0");
}
