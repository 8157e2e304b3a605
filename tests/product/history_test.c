/* Versions and tags. Expected scores are those of line.grid: -40 for not moving, 16 after two steps
 * east, and 42 after four. */
#include "tests/support/arena.h"

#define DB ".desc/results.db"

static const char *walker(const char *steps) {
    return text_of("#include <desc/strategy.h>\n"
                   "static desc_move go(void *state, const desc_view *view) {\n"
                   "    static int made;\n"
                   "    return made++ < %s ? DESC_EAST : DESC_STOP;\n}\n"
                   "const desc_strategy desc_plugin = {.abi_version = DESC_ABI_VERSION,\n"
                   "    .size = sizeof(desc_strategy), .move = go};\n",
                   steps);
}

static void run_walker(const char *file, const char *steps, const char *flags) {
    scratch_file(file, walker(steps));
    succeeded(SHELL("desc run %s -g %s %s", file, line_grid(), flags));
}

static long long score_of(const char *strategy) {
    return integer_at(DESC_JSON("play", strategy, line_grid()), "score");
}

static void run_three_versions(void) {
    run_walker("mine.c", "0", "--tag idle");
    run_walker("mine.c", "4", "--tag 'far: east'");
    run_walker("mine.c", "2", "");
}

Test(history, versions_are_listed_and_play_after_the_file_is_gone) {
    run_three_versions();
    succeeded(RUN("rm", "mine.c"));
    json_t *rows = DESC_JSON("history", "mine");
    cr_assert_eq(json_array_size(rows), 3);
    cr_expect_eq(integer_at(rows, "2.version"), 3);
    cr_expect_str_eq(string_at(rows, "0.tag"), "idle");
    cr_expect_eq(integer_at(rows, "1.total"), 42);
    cr_expect_eq(number_at(rows, "2.change"), 16 - 42);
    cr_expect_eq(number_at(rows, "0.share"), 0);
    cr_expect_eq(score_of("mine@1"), -40);
    cr_expect_eq(score_of("mine.c@3"), 16);
    cr_expect_eq(score_of("mine@idle"), -40);
    cr_expect_eq(score_of("mine@far: east"), 42);
    cr_expect_eq(score_of("mine@best"), 42);
    cr_expect_eq(score_of("mine@previous"), 42);
    scratch_file("conf/old.ini", "[strategy old]\nplugin = ../mine.c@1\n");
    cr_expect_eq(integer_at(DESC_JSON("play", "old", "line.grid", "-c", "conf/old.ini"), "score"),
                 -40);
    cr_expect_eq(json_array_size(DESC_JSON("history", "mine.c")), 3);
    EXPECT_REFUSED(DESC("play", "mine@4", "line.grid"), "has 3 versions");
    EXPECT_REFUSED(DESC("play", "mine@idel", "line.grid"), "did you mean 'idle'");
    EXPECT_REFUSED(DESC("play", "mine@previous@previous", "line.grid"), "one @");
    EXPECT_REFUSED(DESC("play", "mine@1", "line.grid", "--sanitize"), "needs the source");
    EXPECT_REFUSED(DESC("history", "mien"), "did you mean 'mine'");
}

Test(history, only_a_new_text_is_a_new_version) {
    run_walker("mine.c", "0", "");
    run_walker("mine.c", "4", "");
    succeeded(DESC("play", "mine.c", "line.grid", "--debug"));
    scratch_file("mine.c", walker("0"));
    succeeded(SHELL("CC='cc -DUPGRADED' desc run mine.c -g line.grid"));
    cr_assert_str_eq(sql_value(DB, "SELECT count(*) FROM plugins"), "3");
    cr_expect_eq(json_array_size(DESC_JSON("history", "mine")), 2);
    json_t *found = DESC_JSON("compare", "mine@previous", "mine.c", "-g", "line.grid");
    cr_expect_eq(number_at(found, "mean_difference"), -40 - 42);
}

Test(history, parameters_make_no_version_and_go_with_one) {
    succeeded(DESC("new", "mine"));
    scratch_file("near.ini", "[strategy near]\nplugin = mine.c\nreach = 1\n");
    json_t *run =
        DESC_JSON("run", "mine.c", "mine.c:reach=1", "near", "-c", "near.ini", "-g", line_grid());
    long long plain = integer_at(run, "matches.0.score"), near = integer_at(run, "matches.1.score");
    cr_assert_neq(plain, near);
    cr_expect_eq(score_of("mine@1:reach=1"), near);
    cr_expect_eq(score_of("near@1"), near);
    cr_expect_eq(score_of("mine@1"), plain);
    json_t *rows = DESC_JSON("history", "mine");
    cr_expect_eq(json_array_size(rows), 1);
    cr_expect_eq(integer_at(rows, "0.total"), plain);
}

Test(history, namesakes_have_a_history_each) {
    run_walker("alice/mine.c", "0", "--db all.db");
    scratch_file("bob/mine.c", walker("4"));
    EXPECT_REFUSED(DESC("compare", "mine@previous", "bob/mine.c", "--db", "all.db"),
                   "alice/mine.c");
    succeeded(SHELL("cd bob && desc run mine.c -g ../line.grid --db ../all.db"));
    EXPECT_REFUSED(DESC("history", "mine", "--db", "all.db"), "alice/mine.c, bob/mine.c");
    json_t *rows = DESC_JSON("history", "bob/mine.c", "--db", "all.db");
    cr_expect_eq(json_array_size(rows), 1);
    cr_expect_eq(integer_at(rows, "0.total"), 42);
}

Test(history, a_project_can_be_moved) {
    scratch_file("one/mine.c", walker("0"));
    scratch_file("next.c", walker("4"));
    succeeded(SHELL("cd one && desc run mine.c -g ../%s && cd .. && mv one two && cd two && "
                    "cp ../next.c mine.c && desc compare mine@previous mine.c -g ../line.grid",
                    line_grid()));
    cr_expect_eq(json_array_size(DESC_JSON("history", "mine", "--db", text_of("two/%s", DB))), 2);
}

Test(history, only_what_is_in_common_is_judged) {
    run_walker("mine.c", "2", text_of("-g '%s'", scratch_file("rich.grid", "..**")));
    run_walker("mine.c", "4", "");
    scratch_file("mine.c", walker("0"));
    succeeded(DESC("play", "mine.c", "rich.grid"));
    json_t *rows = DESC_JSON("history", "mine");
    cr_expect_eq(integer_at(rows, "0.total"), 16);
    cr_expect(json_is_null(json_at(rows, "2.total")));
    cr_expect_eq(integer_at(DESC_JSON("replay", "mine@best", "line"), "score"), 42);

    run_walker("other.c", "2", "");
    run_walker("other.c", "1", "--set rules.spam=1000");
    EXPECT_HAS(succeeded(DESC("history", "other")).err, "no grid in common");
    EXPECT_REFUSED(DESC("replay", "other@best", "line"), "no grid in common");
}

Test(history, a_replay_takes_best_as_it_is_now_unless_a_run_is_named) {
    run_walker("mine.c", "0", "");
    succeeded(DESC("run", "mine@best", "-g", "line.grid", "--tag", "then"));
    run_walker("mine.c", "4", "");
    cr_expect_eq(integer_at(DESC_JSON("replay", "mine@best", "line"), "score"), 42);
    cr_expect_eq(integer_at(DESC_JSON("replay", "mine@best", "line", "--run", "then"), "score"),
                 -40);
}

Test(history, a_source_comes_back_but_never_over_the_present_one) {
    run_three_versions();
    succeeded(DESC("history", "mine@2", "-o", "old.c"));
    cr_expect_str_eq(file_text(scratch_path("old.c")), walker("4"));
    EXPECT_REFUSED(DESC("history", "mine@2", "-o", "./mine.c"), "would overwrite");
    EXPECT_REFUSED(DESC("history", "mine@2", "-o", DB), "would overwrite");
    EXPECT_REFUSED(DESC("history", "mine", "-o", "old.c"), "say which");
    scratch_file("steps.h", "#define STEPS 4\n");
    scratch_file("mine.c", text_of("#include \"steps.h\"\n%s", walker("STEPS")));
    EXPECT_REFUSED(DESC("history", "mine@2", "-o", "steps.h"), "would overwrite");
}

Test(history, a_folder_comes_back_as_a_folder_even_through_a_merge) {
    scratch_file("team/inc/steps.h", "#define STEPS 4\n");
    scratch_file("team/main.c", text_of("#include \"inc/steps.h\"\n%s", walker("STEPS")));
    scratch_file("all.ini", "[strategy team]\nplugin = team\n");
    succeeded(SHELL("for i in 1 2; do desc run team -c all.ini -g %s --repeats 2 --shard $i/2 "
                    "--tag first; done && desc merge .desc/shard-*.db",
                    line_grid()));
    EXPECT_REFUSED(DESC("history", "team@first", "-o", "old.c"), "name a folder");
    EXPECT_REFUSED(DESC("history", "team@1", "-o", "team/old"), "outside its folder");
    succeeded(DESC("history", "team/@1", "-o", "old"));
    succeeded(RUN("diff", "-r", "team", "old"));
    EXPECT_REFUSED(DESC("history", "team@1", "-o", "old"), "not empty");
    scratch_file("team/inc/steps.h", "#define STEPS 0\n");
    cr_expect_eq(number_at(DESC_JSON("compare", "team@previous", "team", "-g", "line.grid"),
                           "mean_difference"),
                 -82);
}

Test(history, an_older_database_has_builds_but_no_sources) {
    succeeded(RUN("install", "-D", "-m644", source_path("tests/data/version-1/results.db"), DB));
    const char *name = sql_value(DB, "SELECT name FROM run_entrants WHERE position = 0");
    EXPECT_HAS(succeeded(DESC("history", name)).out, "no source");
    EXPECT_REFUSED(DESC("history", text_of("%s@1", name), "-o", "old.c"), "no source");
}

Test(history, a_tag_stands_for_its_latest_run) {
    const char *grid = line_grid();
    succeeded(DESC("run", test_plugin("quitter"), "-g", grid, "--tag", "final"));
    ran again =
        DESC("compare", test_plugin("quitter"), test_plugin("east"), "-g", grid, "--tag", "final");
    EXPECT_HAS(succeeded(again).err, "no longer for run 1");
    succeeded(DESC("run", "bfs", "-g", grid));
    cr_expect_eq(count_at(DESC_JSON("report", "final"), "standings"), 2);
    cr_expect_str_eq(string_at(DESC_JSON("replay", "--run", "final"), "strategy"), "east");
    json_t *runs = DESC_JSON("list", "runs");
    cr_expect_str_eq(string_at(runs, "1.tag"), "final");
    cr_expect_str_eq(string_at(runs, "1.entrants"), "quitter, east");
    cr_expect_str_eq(string_at(runs, "1.winner"), "east");
    EXPECT_REFUSED(DESC("report", "finl"), "did you mean 'final'");
    static const char *const unfit[] = {"", "7", "+7", "Best", "previous", "a@b", "a:b=1", "a\nb"};
    for (size_t i = 0; i < sizeof unfit / sizeof *unfit; i++) {
        EXPECT_REFUSED(DESC("run", "bfs", "--tag", unfit[i]), "--tag");
    }
}

Test(history, versions_that_share_grids_keep_their_scores) {
    run_three_versions();
    scratch_file("other.grid", "..*\n");
    scratch_file("mine.c", walker("1"));
    succeeded(DESC("run", "mine.c", "-g", "other.grid"));
    json_t *rows = DESC_JSON("history", "mine");
    cr_expect_eq(integer_at(rows, "1.total"), 42);
    cr_expect_gt(number_at(rows, "1.max_cpu_ms"), 0);
    cr_expect(json_is_null(json_at(rows, "3.total")));
    cr_expect_eq(score_of("mine@best"), 42);

    scratch_file("mine.c", walker("0 + 0"));
    succeeded(DESC("run", "mine.c", "-g", "other.grid"));
    rows = DESC_JSON("history", "mine");
    cr_expect_eq(integer_at(rows, "2.group"), 1);
    cr_expect_eq(integer_at(rows, "4.group"), 2);
    cr_expect_eq(integer_at(rows, "4.total"), -10);
    cr_expect(json_is_null(json_at(rows, "3.change")));
    EXPECT_HAS(DESC("history", "mine").out, "Versions 4, 5 are judged");
}

Test(history, diff_shows_what_changed_in_each_file) {
    run_walker("mine.c", "0", "");
    scratch_file("far.h", "#define FAR 4\n");
    scratch_file("mine.c", text_of("#include \"far.h\"\n%s", walker("FAR")));
    succeeded(DESC("run", "mine.c", "-g", line_grid()));
    const char *text = succeeded(DESC("history", "mine@1", "--diff", "mine@2")).out;
    EXPECT_HAS(text, "--- mine@1/mine.c\n+++ mine@2/mine.c\n");
    EXPECT_HAS(text, "\n-    return made++ < 0 ?");
    EXPECT_HAS(text, "\n+    return made++ < FAR ?");
    EXPECT_HAS(text, "--- /dev/null\n+++ mine@2/far.h\n@@ -0,0 +1 @@\n+#define FAR 4\n");
    cr_expect_str_eq(succeeded(DESC("history", "mine@1", "--diff", "2")).out, text);
    cr_expect_str_empty(succeeded(DESC("history", "mine@2", "--diff", "mine@2")).out);
    EXPECT_REFUSED(DESC("history", "mine", "--diff", "mine@2"), "say which");
    EXPECT_REFUSED(DESC("history", "mine@1", "--diff", "mine@3"), "has 2 versions");
}

Test(history, a_report_shows_an_old_version_by_its_number) {
    run_three_versions();
    cr_expect_str_eq(string_at(DESC_JSON("report", "2"), "standings.0.strategy"), "mine@2");
    cr_expect_str_eq(string_at(DESC_JSON("report", "3"), "standings.0.strategy"), "mine");
    cr_expect_eq(integer_at(DESC_JSON("replay", "mine@2", "line", "--run", "2"), "score"), 42);
    EXPECT_HAS(DESC("report", "1", "--format", "csv").out, "mine@1");
    succeeded(SHELL("desc report 1 -o page.html && grep -q mine@1 page.html"));
    cr_expect_null(strchr(succeeded(DESC("report", "1", "--anonymous")).out, '@'));
}
