/* Reviews, and the [student] sections that settle them. On line.grid, one step east gets 30, two
 * get 60 and four get 100. */
#include "tests/support/arena.h"
#include "tests/support/class.h"

#define COURSE "[submissions]\nlayout = canvas\n[grading]\nscale = idle 0, two.c 60, bfs 100\n"

static ran run_class(const char *more) {
    submit_walker("two.c", 2);
    submit_walker("class/ann_11_501_mine.c", 4);
    submit_walker("class/bo_LATE_12_502_mine.c", 2);
    scratch_file("course.ini", text_of(COURSE "%s", more));
    return succeeded(DESC("run", "class", "two.c", "bfs", "-g", line_grid(), "-c", "course.ini"));
}

static ran grade_with(const char *more) {
    scratch_file("course.ini", text_of(COURSE "%s", more));
    return DESC("grade", "-c", "course.ini", "--format", "json", "--feedback", "notes");
}

static json_t *cell(ran sheet, const char *name, const char *key) {
    json_t *rows = json_of(succeeded(sheet).out);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        if (strcmp(string_at(json_array_get(rows, i), "strategy"), name) == 0) {
            return json_at(json_array_get(rows, i), key);
        }
    }
    return NULL;
}

static const char *review_of(ran sheet, const char *name) {
    const char *review = json_string_value(cell(sheet, name, "review"));
    return review ? review : "";
}

static double mark_of(ran sheet, const char *name) {
    json_t *mark = cell(sheet, name, "mark");
    cr_assert(json_is_number(mark), "%s has no mark in %s", name, sheet.out);
    return json_number_value(mark);
}

Test(decisions, a_penalty_takes_a_part_off_and_both_marks_are_shown) {
    run_class("");
    ran sheet = grade_with("late_penalty = 10%\n");
    cr_expect_eq(mark_of(sheet, "ann"), 100);
    cr_expect_eq(mark_of(sheet, "bo"), 54);
    cr_expect_eq(json_number_value(cell(sheet, "bo", "mark_before")), 60);
    EXPECT_HAS(file_text(scratch_path("notes/bo.txt")),
               "Mark:      54 of 100\nBefore:    60, by the scale\nPenalty:   10% was taken off\n");
    EXPECT_HAS(DESC("grade", "-c", "course.ini").out, "mark_before");

    sheet =
        grade_with("late_penalty = 10 %\n[student 12]\npenalty = 0\n[Student ANN]\npenalty = 2.5%");
    cr_expect_eq(mark_of(sheet, "ann"), 97.5);
    cr_expect_eq(mark_of(sheet, "bo"), 60);
    cr_expect_eq(mark_of(grade_with("late_penalty = 10%\n[student bo]\nmark = 70"), "bo"), 70);
    cr_expect_eq(mark_of(grade_with("[student bo]\nmark = 70\npenalty = 50%"), "bo"), 35);
    EXPECT_REFUSED(grade_with("late_penalty = 0.1"), "'0.1' is no percentage");
    EXPECT_REFUSED(grade_with("[student bo]\nmrak = 1"), "did you mean 'mark'");
}

Test(decisions, without_a_configuration_those_of_the_run_hold) {
    run_class("late_penalty = 10%\n[student ann]\nmark = 1\n");
    ran sheet = DESC("grade", "--format", "json");
    cr_expect_eq(mark_of(sheet, "ann"), 1);
    cr_expect_eq(mark_of(sheet, "bo"), 54);
    sheet = DESC("grade", "--format", "json", "--set", "grading.late_penalty=50%");
    cr_expect_eq(mark_of(sheet, "bo"), 30);
    cr_expect_eq(mark_of(grade_with(""), "bo"), 60);
    succeeded(RUN("rm", "course.ini"));
    EXPECT_REFUSED(DESC("grade"), "give the configuration with -c");
}

Test(decisions, a_partners_work_counts_and_the_excluded_have_no_row) {
    submit_walker("class/cy_13_503_mine.c", 0);
    run_class("");
    ran sheet = grade_with("late_penalty = 10%\n[student cy]\nwith = bo\n[student 14]\nwith = 13\n"
                           "penalty = 0%\n[student ann]\nexclude = yes\n");
    cr_expect_eq(mark_of(sheet, "cy"), 54);
    cr_expect_eq(mark_of(sheet, "14"), 60);
    cr_expect_str_eq(review_of(sheet, "cy"), "");
    cr_expect_null(cell(sheet, "ann", "mark"));
    EXPECT_HAS(sheet.err, "Excluded: ann (11).");
    cr_expect_str_eq(RUN("ls", "notes").out, "14.txt\nbo.txt\ncy.txt\ntwo.txt\n");
    EXPECT_HAS(file_text(scratch_path("notes/14.txt")), "With:      bo, whose work counts");
    cr_expect_str_eq(review_of(grade_with("[student bo]\nwith = cy"), "bo"), "it never moved");
}

Test(decisions, a_section_must_fit_one_student) {
    submit_walker("class/ann_14_504_mine.c", 1);
    run_class("");
    EXPECT_REFUSED(grade_with("[student ann]\nmark = 1"),
                   "course.ini:5: [student ann]: 'ann' fits 2 students; give one of these: 11, 14");
    EXPECT_REFUSED(grade_with("[student bob]\nmark = 1"), "did you mean 'bo'");
    EXPECT_REFUSED(grade_with("[student bfs]\nmark = 1"), "no student");
    EXPECT_REFUSED(grade_with("[student bo]\nwith = 77"), "'77' is the id or name of no student");
    EXPECT_REFUSED(grade_with("[student bo]\n[student 12]"), "the same student as [student bo]");
    EXPECT_REFUSED(grade_with("[student bo]\nwith = 11\n[student 11]\nwith = bo"), "circle");
    cr_expect_eq(mark_of(grade_with("[student 14]\nmark = 1"), "ann-14"), 1);
}

Test(decisions, doubts_are_listed_last_and_plain_cases_are_not) {
    submit_walker("class/idle_13_503_mine.c", 0);
    submit_code("class/wild_14_504_mine.c", "return desc_move_of(DESC_HEAD_A, DESC_EAST);");
    submit_code("class/typo_15_505_mine.c", "return oops;");
    run_class("");
    EXPECT_HAS(DESC("grade").out, "2 to review");
    ran sheet = grade_with("");
    cr_expect_str_eq(strstr(sheet.err, "reviewed = yes:\n"),
                     "reviewed = yes:\n"
                     "  idle (13): it never moved\n  wild (14): it had a fault in every match\n");
    cr_expect_eq(mark_of(sheet, "typo"), 0);
    sheet = grade_with("[student idle]\nreviewed = yes\n[student wild]\nmark = 20\n");
    cr_expect_null(strstr(sheet.err, "review"));
    EXPECT_HAS(review_of(grade_with("[student idle]\npenalty = 5%"), "idle"), "never moved");
}

Test(decisions, one_entrant_can_be_played_again) {
    run_class("");
    const char *again = "desc run class two.c bfs -g line.grid -c course.ini --format json";
    json_t *run = json_of(succeeded(SHELL("%s --fresh-for 11", again)).out);
    cr_expect_eq(integer_at(run, "played"), 1);
    cr_expect_eq(integer_at(run, "reused"), 3);
    run = json_of(
        succeeded(SHELL("%s --fresh-for Bo --fresh-for ./two.c --fresh-for bfs", again)).out);
    cr_expect_eq(integer_at(run, "played"), 3);
    EXPECT_REFUSED(SHELL("%s --fresh-for anne", again), "did you mean 'ann'");
}

Test(decisions, where_no_file_could_be_chosen_there_is_no_mark) {
    submit_walker("class/cy_13_503_near.c", 1);
    submit_walker("class/cy_13_504_far.c", 4);
    run_class("");
    ran sheet = grade_with("");
    cr_expect(json_is_null(cell(sheet, "cy", "mark")));
    EXPECT_HAS(review_of(sheet, "cy"), "no file could be chosen");
    EXPECT_HAS(review_of(grade_with("[student cy]\nentry = far.c\n"), "cy"), "far.c did not play");
    cr_expect_eq(mark_of(grade_with("[student cy]\nmark = 50\n"), "cy"), 50);

    scratch_file("course.ini", COURSE);
    succeeded(
        SHELL("desc run class two.c bfs -g line.grid -c course.ini --set submissions.entry=near"));
    sheet = DESC("grade", "--format", "json");
    EXPECT_HAS(review_of(sheet, "cy"), "another strategy was left out: far.c");
    cr_expect_str_eq(review_of(grade_with("[student cy]\nentry = Near\n"), "cy"), "");
    EXPECT_HAS(review_of(grade_with("[student cy]\nentry = old/near.c\n"), "cy"), "did not play");
}
