/* `desc hunt`. The bits of `bugs` are those of tests/plugins/student.c. */
#include <signal.h>

#include "tests/support/arena.h"

#define HUNT(...) DESC("hunt", __VA_ARGS__, "-o", "found", "--format", "json")

static const char *student(int bugs) {
    return test_plugin(text_of("student:bugs=%d", bugs));
}

static json_t *findings_of(ran hunt, int status) {
    cr_assert_eq(hunt.status, status, "%s%s", hunt.out, hunt.err);
    return json_at(json_of(hunt.out), "findings");
}

static json_t *faults_of(ran hunt) {
    json_t *findings = findings_of(hunt, 1);
    size_t last = json_array_size(findings) - 1;
    if (strcmp(string_at(json_array_get(findings, last), "kind"), "loss") == 0) {
        json_array_remove(findings, last);
    }
    return findings;
}

static long long cells_of(json_t *finding) {
    return integer_at(finding, "rows") * integer_at(finding, "cols");
}

static json_t *output_of_command(json_t *finding) {
    return json_of(succeeded(SHELL("%s --format json", string_at(finding, "command"))).out);
}

/* A strategy in C whose `move` has this body, and then stops. */
static const char *strategy_that(const char *body) {
    scratch_file("mine.c",
                 text_of("#include <desc/strategy.h>\n#include <stdlib.h>\n#include <unistd.h>\n"
                         "#include <sys/random.h>\n"
                         "static desc_move move(void *state, const desc_view *view) {\n"
                         "    (void)state;\n%s\n    return DESC_STOP;\n}\n"
                         "const desc_strategy desc_plugin = {.abi_version = DESC_ABI_VERSION,\n"
                         "    .size = sizeof(desc_strategy), .move = move};\n",
                         body));
    return "mine.c";
}

/* The full queue takes long to shrink, and is left to `make bench`. */
Test(hunt, finds_nine_bugs_once_each_and_shrinks_them) {
    json_t *faults = faults_of(HUNT(student(1022), "--set", "limits.cpu=2s"));
    cr_assert_eq(json_array_size(faults), 9, "%s", json_dumps(faults, JSON_INDENT(1)));
    for (size_t i = 0; i < 9; i++) {
        json_t *fault = json_array_get(faults, i);
        bool takes_65_columns = strstr(string_at(fault, "detail"), "MAX_COLS");
        cr_expect_leq(cells_of(fault), takes_65_columns ? 65 : 36);
        json_t *match = output_of_command(fault);
        cr_expect_str_eq(string_at(match, "outcome"), string_at(fault, "kind"));
        cr_expect_str_eq(string_at(match, "detail"), string_at(fault, "detail"));
    }
    cr_expect_eq(DESC("run", student(2), "-g", "found", "--strict").status, 1);
    succeeded(DESC("run", student(0), "-g", "found", "--strict"));
}

Test(hunt, finds_a_small_grid_on_which_bfs_shuts_itself_in) {
    json_t *findings = findings_of(HUNT("bfs", "--vs", "coil"), 0);
    cr_assert_eq(json_array_size(findings), 1);
    json_t *loss = json_array_get(findings, 0);
    cr_expect_str_eq(string_at(loss, "kind"), "loss");
    cr_expect(integer_at(loss, "rows") <= 8 && integer_at(loss, "cols") <= 8);
    EXPECT_HAS(string_at(loss, "detail"), "shuts itself in");
    cr_expect_not(file_exists(scratch_path(".desc/results.db")));

    json_t *run = DESC_JSON("run", "bfs", "coil", "-g", "found");
    cr_expect_str_eq(string_at(run, "standings.1.strategy"), "bfs");
    cr_expect_float_eq(number_at(run, "standings.1.share"), number_at(loss, "share"), 1e-3);
    cr_expect_lt(number_at(loss, "share") + 0.5, number_at(run, "standings.0.share"));
    cr_expect_geq(integer_at(output_of_command(loss), "best"), integer_at(loss, "rival_score"));
}

Test(hunt, gives_one_answer_for_a_seed_and_leaves_what_is_in_the_folder) {
    const char *own = scratch_file("found/own.grid", "; mine\n..\n.*\n");
    scratch_file("found/broken.grid", "?");
    ran first = HUNT(student(34), "--matches", "300", "-j", "1");
    EXPECT_HAS(first.err, "broken.grid");
    const char *files = SHELL("tail -n 99 found/*").out;
    cr_expect_str_eq(HUNT(student(34), "--matches", "300", "-j", "3").out, first.out);
    cr_expect_str_eq(SHELL("tail -n 99 found/*").out, files);
    cr_expect_str_eq(file_text(own), "; mine\n..\n.*\n");

    const char *edited = scratch_file(string_at(faults_of(first), "0.grid"), "...\n*..\n");
    ran other_seed = HUNT(student(34), "--matches", "300", "--seed", "2");
    EXPECT_HAS(string_at(faults_of(other_seed), "0.grid"), "-2.grid");
    cr_expect_str_eq(file_text(edited), "...\n*..\n");
    cr_expect_str_neq(other_seed.out, first.out);
}

Test(hunt, plays_the_folders_grids_too) {
    scratch_file("found/old.grid", "..*\n");
    cr_expect_str_eq(string_at(faults_of(HUNT(student(32), "--matches", "1")), "0.grid"),
                     "found/old.grid");
}

Test(hunt, draws_the_grid_and_gives_the_command) {
    ran text = DESC("hunt", student(2), "--matches", "300", "-o", "my grids");
    cr_expect_eq(text.status, 1);
    EXPECT_HAS(text.out, "illegal on a grid of 1x3\n  move 1: head A south off the grid");
    EXPECT_HAS(text.out, "\n    BA*\n");
    EXPECT_HAS(text.out, "  after move ");
    EXPECT_HAS(text.out, " 'my grids/illegal-");
    EXPECT_HAS(text.out, ": 1 fault and ");
}

Test(hunt, gives_a_command_that_names_the_line_of_a_bad_pointer) {
    const char *mine = strategy_that("if (view->rows > 1) return *(int *)state;");
    json_t *fault = json_array_get(faults_of(HUNT(mine, "--matches", "20")), 0);
    EXPECT_HAS(string_at(output_of_command(fault), "detail"), "mine.c:7");
}

Test(hunt, has_bfs_as_its_usual_rival) {
    cr_expect_str_eq(string_at(json_of(HUNT("coil", "--matches", "1").out), "rival"), "bfs");
}

Test(hunt, counts_a_blind_move_once_whatever_it_meets) {
    const char *blind = strategy_that("if (view->steps == 0) return 2;");
    cr_expect_eq(json_array_size(faults_of(HUNT(blind, "--matches", "200"))), 1);
}

Test(hunt, packs_spam_that_no_removal_brings_closer) {
    const char *many = strategy_that("if (view->spam_left == 33) abort();");
    json_t *faults = faults_of(HUNT(many, "--matches", "2000"));
    cr_expect_leq(cells_of(json_array_get(faults, 0)), 36);
}

Test(hunt, plays_by_the_given_rules) {
    const char *picky = strategy_that("if (view->rules->follow_tail) abort();");
    findings_of(HUNT(picky, "--matches", "20"), 0);
    json_t *faults = faults_of(HUNT(picky, "--matches", "20", "-c", "follow-tail"));
    cr_expect_str_eq(string_at(output_of_command(json_array_get(faults, 0)), "outcome"), "crash");
}

Test(hunt, does_not_take_a_slow_match_for_a_timeout) {
    const char *slow =
        strategy_that("if (view->cpu_limit_us != 10000000) abort();\n"
                      "while (view->rows == 1 && view->cpu_left_us(view) > 9900000);");
    findings_of(HUNT(slow, "--matches", "100", "--vs", slow), 0);
}

Test(hunt, says_that_a_fault_is_unsteady) {
    const char *flaky = strategy_that("unsigned char draw; (void)view;\n"
                                      "if (getrandom(&draw, 1, 0) == 1 && draw < 16) abort();");
    json_t *faults = faults_of(HUNT(flaky, "--matches", "600"));
    cr_expect_eq(json_array_size(faults), 1);
    EXPECT_HAS(string_at(faults, "0.detail"), "unsteady");
}

Test(hunt, tells_python_faults_apart_by_their_lines) {
    scratch_file("mine.py", "import desc\n"
                            "def move(view):\n"
                            "    if view.rows > 9: {}[f'row {chr(97 + view.rows % 26)}']\n"
                            "    if view.cols > 9: {}[view.cols]\n"
                            "    return desc.STOP\n");
    json_t *faults = faults_of(HUNT("mine.py", "--matches", "100"));
    cr_assert_eq(json_array_size(faults), 2);
    EXPECT_HAS(string_at(faults, "0.detail"), "mine.py:4: KeyError");
    cr_expect_eq(cells_of(json_array_get(faults, 0)), 10);
    cr_expect_eq(cells_of(json_array_get(faults, 1)), 20);
}

Test(hunt, tells_apart_the_things_that_python_returns_for_a_move) {
    scratch_file("mine.py", "def move(view):\n"
                            "    return (0, 1) if view.rows > 9 else 8 + view.cols\n");
    cr_expect_eq(json_array_size(faults_of(HUNT("mine.py", "--matches", "20"))), 2);
}

Test(hunt, tells_calls_of_abort_and_exit_apart) {
    const char *mine =
        strategy_that("if (view->rows == 1) { (void)!write(2, \"a\", 1); exit(1); }\n"
                      "if (view->rows == 2) exit(1);\n"
                      "if (view->rows == 3) exit(2);\n"
                      "if (view->rows == 4) { (void)!write(2, \"b\", 1); abort(); }\n"
                      "if (view->rows == 5) abort();");
    json_t *faults = faults_of(HUNT(mine, "--matches", "150"));
    cr_assert_eq(json_array_size(faults), 5, "%s", json_dumps(faults, JSON_INDENT(1)));
}

Test(hunt, tells_a_loop_in_start_from_one_in_move) {
    scratch_file("mine.py", "import desc\n"
                            "def start(view):\n"
                            "    while view.rows == 1: pass\n"
                            "def move(view):\n"
                            "    while view.rows == 2 and view.cols == 2: pass\n"
                            "    return desc.STOP\n");
    scratch_file("found/one.grid", "..*\n");
    scratch_file("found/two.grid", "..\n.*\n");
    json_t *faults = faults_of(HUNT("mine.py", "--matches", "1", "--set", "limits.cpu=500ms"));
    cr_assert_eq(json_array_size(faults), 2);
    EXPECT_HAS(string_at(faults, "0.detail"), "in start: ");
    EXPECT_HAS(string_at(faults, "1.detail"), "move 1: ");
}

Test(hunt, saves_what_it_has_at_ctrl_c) {
    const char *mine = strategy_that("if (view->rows > 1) abort();");
    const char *saved = "";
    for (useconds_t wait = 250000; !*saved; wait *= 2) {
        running hunt = START("desc", "hunt", mine, "--time", "1h", "-o", "found");
        AWAIT(file_exists(scratch_path("found")));
        usleep(wait);
        kill(hunt.pid, SIGINT);
        cr_assert_eq(process_wait(hunt).status, 130);
        saved = SHELL("cat found/crash-*; rm -r found").out;
    }
    EXPECT_HAS(saved, "; desc hunt mine: crash\n..");
}

Test(hunt, refuses_what_it_cannot_do_before_it_plays) {
    EXPECT_REFUSED(DESC("hunt", "bfs"), "-o found");
    EXPECT_REFUSED(DESC("hunt", "bfs", "-o", scratch_file("file", "")), "file");
    EXPECT_REFUSED(HUNT("bfs", "--vs", "coyl"), "coil");
    EXPECT_REFUSED(HUNT("bfs", "--matches", "0"), "--matches");
}
