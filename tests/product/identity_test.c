/* Who is who. On line.grid, a walker's total tells which file played: -12 after one step east, 16
 * after two, 14 after three and 42 after four. */
#include "tests/support/arena.h"
#include "tests/support/class.h"

#define DB ".desc/results.db"
#define CANVAS " --set submissions.layout=canvas"
#define MOODLE " --set submissions.layout=moodle"

static json_t *run(const char *operands) {
    return json_of(succeeded(SHELL("desc run %s -g %s --format json", operands, line_grid())).out);
}

/* Runs them, adds their feedback to notes/, and returns the marks sheet. */
static json_t *graded(const char *operands) {
    run(operands);
    return DESC_JSON("grade", "--feedback", "notes");
}

static json_t *row_with(json_t *rows, const char *key, const char *value) {
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const char *found = json_string_value(json_object_get(json_array_get(rows, i), key));
        if (found && strcmp(found, value) == 0) {
            return json_array_get(rows, i);
        }
    }
    cr_assert_fail("no %s is %s in %s", key, value, (char *)until_test_ends(json_dumps(rows, 0)));
    return NULL;
}

static const char *pseudonym_of_id(json_t *sheet, const char *id) {
    return string_at(row_with(sheet, "student_id", id), "pseudonym");
}

static const char *pseudonym_of_name(json_t *sheet, const char *name) {
    return string_at(row_with(sheet, "strategy", name), "pseudonym");
}

static size_t versions_of(const char *name) {
    return json_array_size(DESC_JSON("history", name));
}

/* Student 5 is in the first and third, with a new text, and student 6 in the second and third. */
static void download_twins(void) {
    submit_walker("week1/twin_5_1_mine.c", 1);
    submit_walker("week2/twin_6_2_mine.c", 3);
    submit_walker("week3/twin_5_3_mine.c", 2);
    submit_walker("week3/twin_6_2_mine.c", 3);
}

static void run_twins(void) {
    download_twins();
    run("week1 bfs" CANVAS);
    run("week2 bfs" CANVAS);
    run("week3 bfs" CANVAS);
}

Test(identity, namesakes_keep_a_pseudonym_and_a_feedback_file_each) {
    download_twins();
    const char *five = pseudonym_of_id(graded("week1" CANVAS), "5");
    const char *six = pseudonym_of_id(graded("week2" CANVAS), "6");
    cr_expect_str_neq(five, six);
    EXPECT_HAS(file_text(scratch_path("notes/twin.txt")), five);
    json_t *both = graded("week3" CANVAS);
    cr_expect_str_eq(pseudonym_of_name(both, "twin-5"), five);
    cr_expect_str_eq(pseudonym_of_name(both, "twin-6"), six);
    cr_expect_eq(count_of(RUN("ls", "notes").out, "\n"), 2);
    EXPECT_HAS(file_text(scratch_path("notes/twin.txt")), "Total:     16");
    EXPECT_HAS(file_text(scratch_path("notes/twin-6.txt")), six);
    json_t *published = DESC_JSON("report", "--anonymous");
    cr_expect_str_eq(string_at(published, "standings.0.strategy"), five);
    cr_expect_str_eq(string_at(published, "standings.1.strategy"), six);
}

Test(identity, a_forgotten_student_leaves_every_run_and_their_namesake_stays) {
    run_twins();
    const char *six = pseudonym_of_id(DESC_JSON("grade"), "6");
    succeeded(DESC("forget", "5"));
    cr_expect_str_eq(sql_value(DB, "SELECT group_concat(total) FROM (SELECT sum(score) AS total"
                                   " FROM results WHERE strategy <> 'bfs' GROUP BY run)"),
                     "14,14");
    cr_expect_str_eq(SHELL("grep -rlaE 'steps < [12] |twin[-_]5' .desc .cache").out, "");
    cr_expect_str_eq(pseudonym_of_id(DESC_JSON("grade", "3"), "6"), six);
    cr_expect_eq(versions_of("twin"), 1);
}

Test(identity, a_name_that_fits_two_students_is_refused_with_the_choices) {
    run_twins();
    static const char *const commands[] = {"forget twin", "history twin", "play twin@1 line.grid",
                                           "replay twin line --run 3"};
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        ran refusal = SHELL("desc %s", commands[i]);
        EXPECT_REFUSED(refusal, "5");
        EXPECT_HAS(refusal.err, "6");
    }
    cr_expect_eq(versions_of("twin-5"), 2);
    cr_expect_eq(versions_of("twin-6"), 1);
}

Test(identity, an_id_is_accepted_wherever_a_name_is) {
    run_twins();
    cr_expect_eq(versions_of("5"), 2);
    succeeded(SHELL("desc history 5@1 -o back.c && cmp back.c week1/twin_5_1_mine.c"));
    json_t *sheet = DESC_JSON("grade", "--set", "grading.scale=idle 0, 6 50, bfs 100");
    cr_expect_eq(number_at(row_with(sheet, "student_id", "6"), "mark"), 50);
    cr_expect_eq(integer_at(DESC_JSON("replay", "5", "line", "--run", "1"), "score"), -12);
    cr_expect_eq(integer_at(DESC_JSON("replay", "5", "line"), "score"), 16);
    cr_expect_eq(integer_at(DESC_JSON("replay", "6", "line"), "score"), 14);
    json_t *change = DESC_JSON("compare", "5@previous", "5@2", "-g", "line.grid");
    cr_expect_eq(number_at(change, "mean_difference"), 16 - -12);
}

Test(identity, a_student_is_the_same_under_another_name_in_another_archive) {
    submit_walker("week1/smithann_5_1_mine.c", 1);
    submit_walker("week2/jonesann_LATE_5_2_better.c", 4);
    succeeded(SHELL("tar -cf week2.tar -C week2 . && rm -r week2"));
    const char *before = pseudonym_of_id(graded("week1" CANVAS), "5");
    cr_expect_str_eq(pseudonym_of_name(graded("week2.tar" CANVAS), "jonesann"), before);
    cr_expect_eq(versions_of("jonesann"), 2);
    run("bfs");
    succeeded(DESC("forget", "jonesann"));
    cr_expect_str_eq(SHELL("grep -rlaE 'smithann|jonesann|better[.]c' .desc .cache").out, "");
}

Test(identity, one_id_on_two_platforms_is_two_students) {
    submit_walker("canvas/ann_5_1_mine.c", 1);
    submit_walker("moodle/Bo Li_5_assignsubmission_file_/mine.c", 2);
    const char *ann = pseudonym_of_id(graded("canvas" CANVAS), "5");
    cr_expect_str_neq(pseudonym_of_id(graded("moodle" MOODLE), "5"), ann);
    EXPECT_REFUSED(DESC("forget", "5"), "canvas:5 (last in run 1), moodle:5:Bo Li (last in run 2)");
    cr_expect_eq(integer_at(DESC_JSON("play", "moodle:5@1", "line.grid"), "score"), 16);
    succeeded(DESC("forget", "moodle:5"));
    cr_expect_eq(integer_at(DESC_JSON("history", "5"), "0.total"), -12);
}

Test(identity, a_group_and_a_participant_of_one_moodle_id_are_two_students) {
    submit_walker("one/Red team_5_assignsubmission_file/mine.c", 1);
    submit_walker("two/Bo Li_5_assignsubmission_file/mine.c", 2);
    const char *team = pseudonym_of_id(graded("one" MOODLE), "5");
    cr_expect_str_neq(pseudonym_of_id(graded("two" MOODLE), "5"), team);
    cr_expect_eq(count_at(run("one two" MOODLE), "standings"), 2);
    EXPECT_HAS(SHELL("desc run one two -g line.grid" MOODLE).err, "have the same id, 5");
    EXPECT_REFUSED(DESC("forget", "moodle:5"), "moodle:5:Red team");
    EXPECT_HAS(succeeded(DESC("forget", "moodle:5:Red team")).err, "has the same id, and is kept");
    cr_expect_eq(integer_at(DESC_JSON("history", "5"), "0.total"), 16);
}

Test(identity, an_upload_is_its_students_to_every_command) {
    submit_walker("down/twin_5_1_mine.c", 1);
    submit_code("down/twin_5_3_mine-1.c",
                "#include \"far.h\"\nreturn view->steps < FAR ? DESC_EAST : DESC_STOP;");
    scratch_file("down/twin_5_2_far.h", "#define FAR 4\n");
    json_t *change = json_of(succeeded(SHELL("desc compare down/*mine.c down/*mine-1.c -g %s"
                                             " --format json" CANVAS,
                                             line_grid()))
                                 .out);
    cr_expect_eq(number_at(change, "mean_difference"), 42 - -12);
    succeeded(SHELL("desc play down/*mine-1.c line.grid" CANVAS));
    cr_expect_eq(versions_of("5"), 2);
    scratch_file("two.ini", "[strategy old]\nplugin = down/twin_5_1_mine.c\n");
    cr_expect_eq(count_at(run("down old -c two.ini" CANVAS), "standings"), 2);
    succeeded(DESC("forget", "5"));
    cr_expect_str_eq(SHELL("grep -rlaE 'twin|FAR' .desc").out, "");
}

static void expect_alone(const char *operands, long long total) {
    json_t *played = run(operands);
    cr_expect_eq(count_at(played, "standings"), 1, "%s", operands);
    cr_expect_eq(count_at(played, "rejected"), 0, "%s", operands);
    cr_expect_str_eq(string_at(played, "standings.0.strategy"), "twin", "%s", operands);
    cr_expect_eq(integer_at(played, "standings.0.total"), total, "%s", operands);
}

Test(identity, of_a_student_given_twice_the_later_upload_plays) {
    submit_walker("first/twin_5_9_mine.c", 1);
    submit_walker("mended/twin_5_10_mine.c", 4);
    submit_code("broken/twin_5_2_mine.c", "oops");
    expect_alone("first mended" CANVAS, 42);
    expect_alone("mended first broken" CANVAS, 42);
    cr_expect_eq(versions_of("5"), 1);
}

Test(identity, where_uploads_have_no_number_the_one_given_last_plays) {
    submit_walker("a/twin_5_assignsubmission_file_/mine.c", 1);
    submit_walker("b/twin_5_assignsubmission_file_/mine.c", 4);
    expect_alone("a b" MOODLE, 42);
    expect_alone("b a" MOODLE, -12);
}

Test(identity, an_upload_that_is_named_by_itself_is_its_students) {
    submit_walker("hw_2026_10_01/twin_5_1_mine.c", 1);
    submit_code("late/twin_5_2_mine.c",
                "#include \"far.h\"\nreturn view->steps < FAR ? DESC_EAST : DESC_STOP;");
    scratch_file("late/twin_5_3_far.h", "#define FAR 4\n");
    submit_walker("twin_5_4_mine.c", 2);
    submit_walker("mine.c", 3);
    submit_walker("moodle/twin_5_assignsubmission_file_/mine.c", 2);
    succeeded(SHELL("mkdir mail && tar -cf mail/twin_5_5_all.tar mine.c && "
                    "tar -cf hw_1_2_all.tar -C hw_2026_10_01 ."));
    expect_alone("hw_2026_10_01 late/*" CANVAS, 42);
    expect_alone("twin_5_4_mine.c hw_1_2_all.tar" CANVAS, 16);
    expect_alone("late mail/twin_5_5_all.tar" CANVAS, 14);
    expect_alone("twin_5_4_mine.c" CANVAS, 16);
    cr_expect_eq(versions_of("5"), 3);
    expect_alone("moodle/*/" MOODLE, 16);
}

Test(identity, names_that_differ_only_in_case_keep_their_feedback_files) {
    submit_walker("one/Lee_5_1_mine.c", 1);
    submit_walker("two/lee_6_2_mine.c", 2);
    graded("one" CANVAS);
    graded("two" CANVAS);
    graded("one two" CANVAS);
    cr_expect_str_eq(SHELL("LC_ALL=C ls notes").out, "Lee.txt\nlee-6.txt\n");
}

Test(identity, a_file_is_known_by_where_it_lies) {
    submit_walker("a/mine.c", 1);
    submit_walker("b/mine.c", 1);
    const char *a = pseudonym_of_name(graded("a/mine.c"), "mine");
    const char *b = pseudonym_of_name(graded("b/mine.c"), "mine");
    cr_expect_str_neq(a, b);
    submit_walker("a/mine.c", 2);
    json_t *both = graded("\"$PWD/b/../a\" b");
    cr_expect_str_eq(string_at(both, "0.pseudonym"), a);
    cr_expect_str_eq(string_at(both, "1.pseudonym"), b);
    succeeded(RUN("mv", "a", "c"));
    cr_expect_str_neq(pseudonym_of_name(graded("c/mine.c"), "mine"), a);
    cr_expect_eq(versions_of("a/mine.c"), 2);
    cr_expect_eq(versions_of("c/mine.c"), 1);
}

Test(identity, another_projects_file_is_its_own_but_a_shard_may_come_from_a_copy) {
    submit_walker("mine.c", 1);
    submit_walker("other/mine.c", 2);
    submit_walker("copy/mine.c", 3);
    const char *ours = pseudonym_of_name(graded("mine.c"), "mine");
    succeeded(SHELL("cd other && desc run mine.c -g ../line.grid"));
    succeeded(DESC("merge", "other/" DB));
    cr_expect_str_neq(pseudonym_of_name(DESC_JSON("grade"), "mine"), ours);
    cr_expect_eq(versions_of("./mine.c"), 1);
    succeeded(SHELL("cd copy && desc run mine.c -g ../line.grid --repeats 2 --shard 1/2"));
    succeeded(DESC("merge", "copy/.desc/shard-1-of-2.db"));
    cr_expect_eq(versions_of("./mine.c"), 2);
    succeeded(DESC("forget", "./mine.c"));
    cr_expect_eq(integer_at(DESC_JSON("history", "other/mine.c"), "0.total"), 16);
}

Test(identity, a_section_is_a_competitor_of_its_own) {
    succeeded(DESC("new", "mine"));
    scratch_file("near.ini", "[strategy near]\nplugin = mine.c\nreach = 1\n");
    json_t *sheet = graded("mine.c near -c near.ini");
    const char *mine = pseudonym_of_name(sheet, "mine"), *near = pseudonym_of_name(sheet, "near");
    cr_expect_null(strstr(near, mine));
    submit_walker("other.c", 2);
    scratch_file("near.ini", "[strategy near]\nplugin = other.c\n");
    cr_expect_str_eq(pseudonym_of_name(graded("near -c near.ini"), "near"), near);
    cr_expect_eq(versions_of("near"), 2);
    succeeded(DESC("forget", "near"));
    cr_expect_str_eq(pseudonym_of_name(DESC_JSON("grade"), "mine"), mine);
}

Test(identity, parameters_make_another_entrant_of_the_same_competitor) {
    succeeded(DESC("new", "mine"));
    const char *mine = pseudonym_of_name(graded("mine.c:reach=1"), "mine:reach=1");
    json_t *sheet = graded("mine.c mine.c:reach=1");
    cr_expect_str_eq(pseudonym_of_name(sheet, "mine"), mine);
    cr_expect_str_eq(pseudonym_of_name(sheet, "mine:reach=1"), text_of("%s (2)", mine));
    json_t *published = json_at(DESC_JSON("report", "--anonymous"), "standings");
    cr_expect_eq(integer_at(row_with(published, "strategy", mine), "total"),
                 integer_at(row_with(sheet, "strategy", "mine"), "total"));
}

Test(identity, in_a_scale_a_bundled_name_means_the_bundled_strategy_alone) {
    submit_walker("files/bfs.c", 2);
    submit_walker("download/bfs_5_1_mine.c", 2);
    scratch_file("own.ini", "[strategy bfs]\nplugin = files/bfs.c\n");
    static const char *const lookalikes[] = {"files", ("download" CANVAS), "bfs -c own.ini"};
    for (size_t i = 0; i < sizeof lookalikes / sizeof *lookalikes; i++) {
        run(lookalikes[i]);
        EXPECT_REFUSED(DESC("grade", "--set", "grading.scale=idle 0, bfs 82"), "bfs");
        EXPECT_HAS(string_at(DESC_JSON("report", "--anonymous"), "standings.0.strategy"),
                   "entrant-");
    }
    run("files bfs");
    json_t *sheet = DESC_JSON("grade", "--set", "grading.scale=idle 0, bfs 82");
    cr_expect_eq(number_at(row_with(sheet, "pseudonym", "bfs"), "mark"), 82);
    cr_expect_eq(number_at(sheet, "1.mark"), 16 - -40);
}

Test(identity, a_stored_version_is_shown_by_its_number) {
    submit_walker("mine.c", 4);
    run("mine.c --tag good");
    submit_walker("mine.c", 2);
    const char *mine = pseudonym_of_name(graded("mine.c"), "mine");
    static const char *const names[] = {"mine@previous", "mine@best", "mine@good"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        json_t *sheet = graded(text_of("%s mine.c", names[i]));
        cr_expect_str_eq(string_at(sheet, "0.strategy"), "mine@1", "%s", names[i]);
        EXPECT_HAS(string_at(sheet, "0.pseudonym"), mine);
    }
    cr_expect_eq(count_at(run("mine@1 mine.c@previous mine@good"), "standings"), 1);
    ran shown = succeeded(SHELL("desc compare mine@previous mine.c -g line.grid >said && "
                                "grep -v 'desc compare' said && desc list runs"));
    EXPECT_HAS(shown.out, "mine@1");
    cr_expect_null(strstr(shown.out, "@previous"), "%s", shown.out);
}

Test(identity, a_run_records_the_version_and_the_compiler) {
    submit_walker("mine.c", 2);
    run("mine.c --db other.db");
    succeeded(DESC("merge", "other.db"));
    run("mine.c bfs");
    const char *version = sql_value(DB, "SELECT group_concat(DISTINCT version) FROM runs");
    EXPECT_HAS(succeeded(DESC("--version")).out, text_of("desc %s", version));
    cr_expect_str_eq(
        sql_value(DB, "SELECT count(*) FROM runs WHERE version <> '' AND compiler GLOB '*[0-9]*'"),
        "2");
}
