#include "arena/contest/contest.h"
#include "tests/support/arena.h"

static contest games;
static desc_error error;

#define MUST(call) cr_assert(call, "%s", error.message)

static void enter(const char *strategy) {
    MUST(contest_enter_all(&games, (char *const *)&strategy, 1, FIND_ONE_EACH, &error));
}

static void set_up(void) {
    games.config = config_default();
    dispatcher_init(&games.dispatcher,
                    (dispatcher_options){&games.config.settings, .jobs = 2,
                                         .db_path = scratch_path("own.db"), .access = STORE_WRITE});
    MUST(grid_set_load_one(scratch_path(line_grid()), &games.grids, &error));
    enter(test_plugin("east"));
}

static void tear_down(void) {
    contest_free(&games);
}

TestSuite(dispatcher, .init = set_up, .fini = tear_down);

static int64_t score_of(batch_mode mode, order wanted) {
    match_result result = {0};
    wanted.entrant = games.entrants.items;
    wanted.grid = games.grids.items;
    MUST(
        dispatcher_play(&games.dispatcher, &(batch){mode, 1, &wanted, .results = &result}, &error));
    int64_t score = result.score;
    result_free(&result);
    return score;
}

static const char *stored_matches(void) {
    MUST(dispatcher_save(&games.dispatcher, &error));
    return sql_value("own.db", "SELECT count(*) FROM matches");
}

Test(dispatcher, reuses_a_match_of_an_earlier_batch_even_before_it_is_saved) {
    for (int round = 0; round < 6; round++) {
        cr_expect_eq(score_of(PLAY_NEW, (order){.repeat = round % 2}), 42);
    }
    cr_expect_str_eq(stored_matches(), "2");
    cr_expect_eq(score_of(PLAY_FRESH, (order){0}), 42);
    cr_expect_str_eq(stored_matches(), "3");
}

Test(dispatcher, an_unstored_order_may_have_rules_of_its_own_and_needs_no_database) {
    desc_rule_set rules = games.config.settings.rules;
    rules.game.max_steps = 2;
    cr_expect_eq(score_of(PLAY_UNSTORED, (order){.rules = &rules}), 16);
    cr_expect_not(file_exists(scratch_path("own.db")));
}

Test(dispatcher, an_order_may_have_parameters_of_its_own) {
    const char *source = scratch_file(
        "steps.c",
        "#include <desc/strategy.h>\n"
        "static desc_move move(void *state, const desc_view *view) {\n"
        "    return view->steps < view->params[0] ? DESC_EAST : DESC_STOP;\n"
        "}\n"
        "static const desc_param params[] = {{sizeof(desc_param), 0, \"steps\", \"\", 0, 0, 9}};\n"
        "const desc_strategy desc_plugin = {DESC_ABI_VERSION, sizeof(desc_strategy), move,\n"
        "                                   .params = params, .param_count = 1};\n");
    succeeded(
        SHELL("cc -shared -fPIC -I'%s' '%s' -o steps.so", source_path("core/include"), source));
    cr_expect_eq(score_of(PLAY_UNSTORED, (order){0}), 42);
    enter(
        scratch_path("steps.so")); /* perhaps at the address of the entrant that the workers know */
    const double two[MAX_PARAMS] = {2};
    cr_expect_eq(score_of(PLAY_NEW, (order){0}), -40);
    cr_expect_eq(score_of(PLAY_NEW, (order){.params = two}), 16);
    cr_expect_str_eq(stored_matches(), "2");
    cr_expect_str_eq(sql_value("own.db", "SELECT group_concat(params) FROM setups"),
                     "steps=0,steps=2");
}

Test(dispatcher, its_worker_outlives_a_batch) {
    const char *workers = text_of("pgrep -P %d desc-worker", getpid());
    score_of(PLAY_UNSTORED, (order){0});
    const char *before = succeeded(SHELL("%s", workers)).out;
    score_of(PLAY_UNSTORED, (order){0});
    cr_expect_str_eq(succeeded(SHELL("%s", workers)).out, before);
}
