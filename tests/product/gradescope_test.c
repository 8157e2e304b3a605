/* configs/setup.sh and run_autograder, in a copy of Gradescope's folders. */
#include "tests/support/arena.h"
#include "tests/support/class.h"

/* In place of the sources, the tarball has a Makefile that installs the build under test. */
static void set_up(void) {
    scratch_file("desc-0/Makefile",
                 text_of("deps-run:\ninstall:\n\tmkdir -p '$(PREFIX)'\n"
                         "\tcd '%s' && cp -R bin include lib share '$(PREFIX)'\n",
                         build_path("")));
    scratch_file("root/source/secret/hush.grid", "..**.*#*");
    succeeded(
        DESC("gen", "thicket", "--size", "14x14", "--count", "2", "-o", "root/source/secret"));
    succeeded(SHELL("tar -czf root/source/desc-0.tar.gz desc-0 && "
                    "cp '%1$s'/{setup.sh,run_autograder} root/source && "
                    "sed s/required/auto/ '%1$s/graded.ini' > root/source/graded.ini && "
                    "AUTOGRADER=$PWD/root root/source/setup.sh",
                    source_path("configs")));
}

static json_t *graded(void) {
    succeeded(SHELL("AUTOGRADER=$PWD/root root/source/run_autograder && rm -r root/submission"));
    return json_of(file_text(scratch_path("root/results/results.json")));
}

Test(gradescope, each_submission_gets_a_score_and_a_failure_leaves_none) {
    set_up();
    succeeded(SHELL("mkdir root/submission && sed '$a int own;' '%s' > root/submission/mine.c",
                    source_path("strategies/bfs.c")));
    scratch_file("root/submission/main.c", "int main(void) {}\n");
    json_t *results = graded();
    cr_expect_float_eq(number_at(results, "score"), 60, 1e-9);
    cr_expect_gt(number_at(results, "leaderboard.0.value"), 0);
    cr_expect_null(strstr(string_at(results, "tests.0.output"), "hush"));

    scratch_file("root/submission/mine.c", "#error not yet\n");
    results = graded();
    cr_expect_float_eq(number_at(results, "score"), 0, 1e-9);
    EXPECT_HAS(string_at(results, "tests.0.output"), "not yet");

    submit_walker("root/submission/mine.c", 1);
    ran broken =
        SHELL("rm root/results/*; AUTOGRADER=$PWD/root CC=none root/source/run_autograder");
    cr_expect_neq(broken.status, 0);
    cr_expect_not(file_exists(scratch_path("root/results/results.json")));
}

Test(gradescope, the_set_up_stops_unless_the_slowest_submission_fits_in_the_time) {
    set_up();
    const char *again = "AUTOGRADER=$PWD/root root/source/setup.sh";
    succeeded(SHELL("for i in $(seq 27); do echo '..**.*#*' > root/source/secret/$i.grid; done"));
    EXPECT_HAS(succeeded(SHELL("%s", again)).out, "takes 570 of the 600 seconds");
    scratch_file("root/source/secret/more.grid", "..**.*#*");
    ran stopped = SHELL("%s", again);
    cr_expect_neq(stopped.status, 0);
    EXPECT_HAS(stopped.err, "Keep at most 30 of the 31 grids");
}
