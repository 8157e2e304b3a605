/* The marks sheet. On line.grid, not moving scores -40, one step east -12, two 16, three 14 and
 * four 42, which is the bound. */
#include "tests/support/arena.h"
#include "tests/support/class.h"

#define SCALE "grading.scale=idle 0, two 60, four 100"

static void run_class(const char *flags) {
    submit_walker("class/four.c", 4);
    submit_walker("class/one.c", 1);
    submit_walker("class/three.c", 3);
    submit_walker("class/two.c", 2);
    scratch_file("class/wrong.c", "#error not yet\n");
    succeeded(SHELL("desc run class -g %s %s", line_grid(), flags));
}

static const char *column_of(json_t *sheet, const char *key) {
    json_t *values = json_array();
    for (size_t i = 0; i < json_array_size(sheet); i++) {
        json_array_append(values, json_at(sheet, text_of("%zu.%s", i, key)));
    }
    char *text = json_dumps(values, JSON_COMPACT | JSON_REAL_PRECISION(4));
    json_decref(values);
    return until_test_ends(text);
}

static const char *marks_by(const char *scale) {
    return column_of(DESC_JSON("grade", "--set", text_of("grading.scale=%s", scale)), "mark");
}

Test(grade, every_entrant_has_a_row_and_without_a_scale_no_mark) {
    run_class("");
    json_t *sheet = DESC_JSON("grade");
    cr_expect_str_eq(column_of(sheet, "strategy"),
                     "[\"four\",\"two\",\"three\",\"one\",\"wrong\"]");
    cr_expect_str_eq(column_of(sheet, "rank"), "[1,2,3,4,null]");
    cr_expect_str_eq(column_of(sheet, "total"), "[42,16,14,-12,null]");
    cr_expect_str_eq(column_of(sheet, "faults"), "[0,0,0,0,0]");
    cr_expect_str_eq(column_of(sheet, "mark"), "[null,null,null,null,null]");
    cr_expect_float_eq(number_at(sheet, "1.share"), 56.0 / 82, 1e-12);
    cr_expect_str_eq(string_at(sheet, "0.status"), "ranked");
    cr_expect(json_is_null(json_at(sheet, "0.reason")));
    cr_expect_str_eq(string_at(sheet, "4.status"), "rejected");
    EXPECT_HAS(string_at(sheet, "4.reason"), "not yet");
}

Test(grade, marks_lie_on_straight_lines_and_stop_at_the_ends) {
    run_class("--repeats 2");
    /* three is 54/56 of the way from idle to two, and one is half way. */
    cr_expect_str_eq(marks_by("idle 0, two 60, four 100"), "[100.0,60.0,57.86,30.0,0.0]");
    cr_expect_str_eq(marks_by("four 100, idle 0, two 60"), "[100.0,60.0,57.86,30.0,0.0]");
    cr_expect_str_eq(marks_by("three 4, two 5.5"), "[5.5,5.5,4.0,4.0,0.0]");
    cr_expect_str_eq(marks_by("\"one 50, two 50, four 90\""), "[90.0,50.0,50.0,50.0,0.0]");
    cr_expect_str_eq(sql_value(".desc/results.db", "SELECT count(*) FROM matches"), "8");
}

Test(grade, marks_follow_the_runs_measure) {
    /* Here the first step makes the whole gain, and ends the game. */
    scratch_file("short.grid", "..*...\n");
    run_class("-g short.grid --set tournament.rank_by=share");
    /* two has a share of (56/82 + 1) / 2, and four of 1. By total it would get 76.36. */
    json_t *sheet = DESC_JSON("grade", "--set", "grading.scale=idle 0, four 100");
    cr_expect_float_eq(number_at(sheet, "1.mark"), 84.15, 1e-9);
}

Test(grade, a_runs_scale_is_kept_but_is_no_part_of_any_key) {
    run_class("--set '" SCALE "' --tag final");
    cr_expect_float_eq(number_at(DESC_JSON("grade", "final"), "3.mark"), 30, 1e-9);
    scratch_file("kind.ini", "[grading]\nscale = idle 20,\n  two 80 ; generous\n");
    cr_expect_float_eq(number_at(DESC_JSON("grade", "-c", "kind.ini"), "3.mark"), 50, 1e-9);
    cr_expect_str_eq(marks_by(""), "[null,null,null,null,null]");
    json_t *again = DESC_JSON("run", "class", "-g", "line.grid", "-c", "kind.ini");
    cr_expect_eq(integer_at(again, "played"), 0);
    cr_expect_str_eq(sql_value(".desc/results.db", "SELECT count(DISTINCT tournament) FROM runs"),
                     "1");
}

static ran grade_by(const char *scale) {
    return DESC("grade", "--feedback", "notes", "--set", text_of("grading.scale=%s", scale));
}

Test(grade, a_scale_that_cannot_be_applied_is_refused) {
    submit_walker("class/also.c", 2);
    run_class("--set 'grading.scale=idle 0, bfs 50'");
    EXPECT_REFUSED(grade_by("idle 0, bfs 60"), "add it to the `desc run` command");
    EXPECT_REFUSED(grade_by("idle 0, fuor 60"), "did you mean 'four'");
    EXPECT_REFUSED(grade_by("idle 0, wrong 60"), "wrong, which was rejected");
    EXPECT_REFUSED(grade_by("two 50, also 60"), "they are tied");
    EXPECT_REFUSED(grade_by("two 50, three 60"), "it did worse in this run, with a total of 14");
    EXPECT_REFUSED(grade_by("two 50"), "needs two entrants");
    EXPECT_REFUSED(grade_by("two, four"), "not a name and a mark");
    EXPECT_REFUSED(grade_by("two 50, two 60"), "two marks");
    EXPECT_REFUSED(grade_by("two -1, four nan"), "the mark of two");
    cr_expect_not(file_exists(scratch_path("notes")));

    ran inherited = succeeded(DESC("grade", "--format", "json"));
    EXPECT_HAS(inherited.err, "there are no marks: the scale names 'bfs'");
    cr_expect(json_is_null(json_at(json_of(inherited.out), "0.mark")));
}

Test(grade, an_anchor_is_found_with_its_parameters_and_a_file_called_idle_is_none) {
    submit_walker("class/idle.c", 1);
    run_class("planner:effort=1");
    ran sheet = succeeded(DESC("grade", "--set", "grading.scale=idle 0, planner 100"));
    EXPECT_HAS(sheet.out, "0 at -40 (idle, not moving), 100 at 42 (planner:effort=1)");
}

Test(grade, a_file_called_bfs_is_refused_as_the_anchor_of_the_runs_own_scale) {
    submit_walker("class/bfs.c", 1);
    run_class("planner:effort=1 --set 'grading.scale=idle 0, bfs 60, planner 100'");
    EXPECT_REFUSED(DESC("grade"), "that bundled strategy is not an entrant");
}

Test(grade, the_table_fits_a_terminal_and_the_reasons_follow_it) {
    scratch_file("class/wordy.c", text_of("#error %0200d\n", 0));
    run_class("");
    const char *sheet = succeeded(DESC("grade", "--set", SCALE)).out;
    const char *end = strstr(sheet, "\n\nRejected:\n  wordy: ");
    cr_assert_not_null(end, "%s", sheet);
    for (const char *line = sheet; line < end; line += strcspn(line, "\n") + 1) {
        cr_expect_leq(strcspn(line, "\n"), 80, "%s", line);
    }
    EXPECT_HAS(end, "not yet");
}

Test(grade, a_spreadsheet_gets_plain_numbers_and_no_formula) {
    submit_walker("class/=SUM(A1), \"x\".c", 0);
    run_class("");
    ran csv = succeeded(DESC("grade", "--format", "csv", "--set", SCALE));
    EXPECT_HAS(csv.out, "strategy,status,rank,total,share,faults,mark,student_id,late,pseudonym,"
                        "files,left_out,same_moves_as,provisional,reason,review,mark_before,"
                        "penalty,with\r\nfour,ranked,1,42,1,0,100,");
    EXPECT_HAS(csv.out, "\n\"'=SUM(A1), \"\"x\"\"\",ranked,5,-40,0,0,0,");
    EXPECT_HAS(csv.out, "\nwrong,rejected,,,,0,0,");
    cr_expect_eq(count_of(csv.out, "\n"), 7);
    EXPECT_HAS(succeeded(DESC("grade", "--format", "markdown", "--set", SCALE)).out, "|  57.86 |");
}

Test(grade, an_incomplete_run_is_refused) {
    run_class("--shard 1/3 --db 1.db --set '" SCALE "'");
    EXPECT_REFUSED(DESC("grade", "--db", "1.db"), "it is shard 1 of 3");
    succeeded(DESC("merge", "1.db"));
    EXPECT_REFUSED(DESC("grade", "--feedback", "notes"), "of its 3 shards: 2,3");
    cr_expect_not(file_exists(scratch_path("notes")));
    succeeded(SHELL("for i in 2 3; do desc run class -g line.grid --shard $i/3 --db $i.db; done; "
                    "desc merge 2.db 3.db"));
    cr_expect_float_eq(number_at(DESC_JSON("grade"), "3.mark"), 30, 1e-9);

    run_class("");
    sql_value(".desc/results.db", "DELETE FROM run_matches WHERE run = 2 AND entrant = 1");
    EXPECT_REFUSED(DESC("grade"), "run 2 is incomplete, and cannot be graded: it lacks 1 of its 4");
}

Test(grade, a_result_that_the_machine_may_be_to_blame_for_is_provisional) {
    copy_plugin("deep", "deep.so");
    submit_walker("two.c", 2);
    succeeded(SHELL("ulimit -s 2048; desc run deep.so two.c -g %s", line_grid()));
    ran sheet = succeeded(DESC("grade", "--format", "json", "--feedback", "notes"));
    cr_expect_str_eq(column_of(json_of(sheet.out), "provisional"), "[false,true]");
    EXPECT_HAS(sheet.err, "for 1 of the results of deep");
    EXPECT_HAS(file_text(scratch_path("notes/deep.txt")), "provisional");
    json_t *anchored = DESC_JSON("grade", "--set", "grading.scale=deep 0, two 100");
    cr_expect_str_eq(column_of(anchored, "provisional"), "[true,true]");
    succeeded(DESC("run", "deep.so", "two.c", "-g", "line.grid"));
    cr_expect_str_eq(column_of(DESC_JSON("grade"), "provisional"), "[false,false]");
}

Test(grade, without_a_run_it_says_which_it_took_and_so_does_report) {
    run_class("--tag final");
    succeeded(DESC("run", "class/one.c", "-g", "line.grid"));
    const char *const commands[] = {"grade --format csv", "report -o page.html", "report"};
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        const char *said = succeeded(SHELL("desc %s", commands[i])).err;
        EXPECT_HAS(said, "taking the latest, run 2 of ");
        EXPECT_HAS(said, "run 1 (final) of ");
        EXPECT_HAS(said, "with 5 entrants, is larger");
        cr_expect_null(strstr(succeeded(SHELL("desc %s final", commands[i])).err, "latest"));
    }
}

Test(grade, the_sheet_gives_the_pseudonyms_of_the_published_standings) {
    submit_walker("class/coil.c", 0);
    run_class("");
    json_t *sheet = DESC_JSON("grade"), *published = DESC_JSON("report", "--anonymous");
    for (int i = 0; i < 5; i++) {
        const char *pseudonym = string_at(sheet, text_of("%d.pseudonym", i));
        EXPECT_HAS(pseudonym, "entrant-");
        cr_expect_str_eq(pseudonym, string_at(published, text_of("standings.%d.strategy", i)));
    }
}

Test(grade, a_database_of_the_first_release_can_be_graded) {
    succeeded(RUN("install", "-m644", source_path("tests/data/version-1/results.db"), "old.db"));
    json_t *report = DESC_JSON("report", "1", "--db", "old.db");
    json_t *sheet = DESC_JSON("grade", "1", "--db", "old.db", "--feedback", "notes");
    cr_expect_eq(json_array_size(sheet),
                 count_at(report, "standings") + count_at(report, "rejected"));
    cr_expect_eq(integer_at(sheet, "0.total"), integer_at(report, "standings.0.total"));
}
