/* Marks going back to Canvas and Moodle. On line.grid, two steps east get 60 and four get 100. */
#include "tests/support/arena.h"
#include "tests/support/class.h"

#define CANVAS_HEAD                                                                                \
    "Student,ID,SIS User ID,Section,Essay (500),Snake (501),Current Score (2026)\n"                \
    ",,,,,Manual Posting,\n"                                                                       \
    "    Points Possible,,,,10.00,100.00,(read only)\n"
#define CANVAS(ann, bo, cy)                                                                        \
    CANVAS_HEAD "\"Lee, Ann\",11,00731,Lab 1,7.50," ann ",75.00\n"                                 \
                "\"Müller, Bo\",12,00732,\"Lab \"\"2\"\"\",EX," bo ",\n"                           \
                "\"O'Hara, Cy\",13,00733, Lab 1 ,," cy ",12.00\n"
#define MOODLE(ann, bo, cy)                                                                        \
    "ID;Vollständiger Name;Status;Gruppe;Bewertung;Bestwertung;Zuletzt geändert;Kommentar\n"       \
    "Teilnehmer/in11;Ann_Marie Lee;Abgegeben;Rot;" ann ";100,00;2. März 2026, 09:15;\n"            \
    "Teilnehmer/in12;Bo Müller;Abgegeben;Blau_2/a;" bo ";100,00;-;\"Gut;\nweiter so\"\n"           \
    "Teilnehmer/in13;Cy O'Hara;Keine Abgabe;Blau_2/a;" cy ";100,00;-;\n"

static void run_class(const char *layout) {
    scratch_file("course.ini", text_of("[submissions]\nlayout = %s\n"
                                       "[grading]\nscale = idle 0, two.c 60, bfs 100\n",
                                       layout));
    submit_walker("two.c", 2);
    succeeded(DESC("run", "class", "two.c", "bfs", "-g", line_grid(), "-c", "course.ini"));
}

static void run_canvas(void) {
    submit_walker("class/leeann_11_501_mine.c", 4);
    submit_walker("class/mullerbo_LATE_12_502_mine.c", 2);
    run_class("canvas");
    scratch_file("export.csv", CANVAS("", "", "12.00"));
}

static ran upload(const char *flags) {
    return SHELL("desc grade 1 -c course.ini --gradebook export.csv -o upload.csv %s", flags);
}

static const char *uploaded(const char *flags) {
    succeeded(upload(flags));
    return file_text(scratch_path("upload.csv"));
}

Test(gradebook, one_column_of_canvas_is_filled_and_no_other_cell_changes) {
    run_canvas();
    const char *flags =
        "--column snake --set grading.late_penalty=10% --feedback notes.zip --sources played";
    cr_expect_str_eq(uploaded(flags), CANVAS("100.00", "54.00", "12.00"));
    cr_expect_str_eq(succeeded(SHELL("unzip -Z1 notes.zip")).out,
                     "leeann.txt\nmullerbo.txt\ntwo.txt\n");
    succeeded(SHELL("cp notes.zip first.zip && cp upload.csv export.csv"));
    EXPECT_HAS(succeeded(upload(flags)).out, "in the gradebook: O'Hara, Cy (13).");
    succeeded(SHELL("cmp notes.zip first.zip && cmp upload.csv export.csv"));
}

Test(gradebook, a_file_that_has_been_through_a_spreadsheet_gets_the_same_marks) {
    run_canvas();
    const char *const ways[] = {"iconv -f UTF-8 -t WINDOWS-1252", "sed '1i sep=,'",
                                "sed 's/$/,,/; $a ,,,'", "sed 's/,$//; 3G'"};
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        scratch_file("clean.csv", CANVAS("", "", ""));
        succeeded(SHELL("%s < clean.csv > export.csv", ways[i]));
        cr_expect_str_eq(uploaded("--column 501"), CANVAS("100.00", "60.00", ""), "%s", ways[i]);
    }
    scratch_file("clean.csv", "LastName\tFirstName\tID\tSection\tSnake, 2 (501)\r\n"
                              "Points Possible\t\t\t\t100,00\r\n"
                              "Lee\tAnn\t11,00\tA\t\r\nMüller\tBo\t 012\tA\t\r\n");
    succeeded(SHELL("iconv -f UTF-8 -t UTF-16 clean.csv > export.csv"));
    cr_expect_str_eq(uploaded(""),
                     "\xEF\xBB\xBFLastName,FirstName,ID,Section,\"Snake, 2 (501)\"\r\n"
                     "Points Possible,,,,\"100,00\"\r\n"
                     "Lee,Ann,\"11,00\",A,100.00\r\nMüller,Bo, 012,A,60.00\r\n");
}

Test(gradebook, what_cannot_be_right_is_refused_and_nothing_is_written) {
    run_canvas();
    EXPECT_REFUSED(upload(""), "give --column one of these: Essay (500), Snake (501)\n");
    EXPECT_REFUSED(upload("--column 'Current Score'"), "is no assignment's column");
    EXPECT_REFUSED(upload("--column Essay"),
                   "go up to 100, but 'Essay (500)' in export.csv is out of 10");
    EXPECT_REFUSED(upload("--column Snake --set grading.scale="), "needs marks");
    EXPECT_REFUSED(upload("--column Snake -o export.csv"), "would overwrite");
    succeeded(SHELL("zip -qr class.zip class"));
    EXPECT_REFUSED(upload("--column Snake --feedback class.zip"), "not an archive that desc wrote");
    EXPECT_REFUSED(DESC("grade", "--gradebook", "export.csv"), "needs -o");
    const char *const files[][2] = {
        {CANVAS_HEAD "Lee,11,,,,,\n", "mullerbo (12): no one row"},
        {CANVAS_HEAD "Lee,1.1E+13,,,,,\n", "a spreadsheet spoilt it"},
        {CANVAS_HEAD "Lee,,,,,100,\n", "'Lee' has the id ''"},
        {CANVAS_HEAD "Lee,11,,,,,\nLi,11,,,,,\n", "two rows have the id 11"},
        {CANVAS_HEAD "Lee,11,,,,,,more\n", "has more cells"},
        {CANVAS_HEAD "\"Lee,11,,,,,\n", "row 4 has a quotation mark"},
        {"name,mark\nann,\n", "neither Canvas's"},
        {"", "lists no students"}};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        scratch_file("export.csv", files[i][0]);
        EXPECT_REFUSED(upload("--column Snake --feedback notes.zip --sources played"), files[i][1]);
    }
    cr_expect_str_eq(SHELL("ls upload.csv notes.zip played").out, "");
}

Test(gradebook, decisions_settle_reviews_and_strays_and_reach_those_who_handed_in_nothing) {
    submit_walker("class/studenttest_99_503_mine.c", 1);
    submit_walker("class/oharacy_13_504_mine.c", 0);
    run_canvas();
    scratch_file("export.csv", CANVAS("", "EX", "") "\"Day, Di\",14,,,,,\nEd,15,,,,,\n");
    EXPECT_REFUSED(upload("--column Snake"), "studenttest (99)");
    succeeded(SHELL("printf '[student 99]\\nexclude = yes\\n' >> course.ini"));
    EXPECT_REFUSED(upload("--column Snake"), "oharacy (13): it never moved");
    scratch_file("more.ini", "[student O'Hara, Cy]\nreviewed = yes\n"
                             "[student day, di]\nwith = 11\n[student 15]\nmark = 41.5\n");
    cr_expect_str_eq(uploaded("--column Snake -c more.ini"),
                     CANVAS("100.00", "EX", "0.00") "\"Day, Di\",14,,,,100.00,\nEd,15,,,,41.50,\n");
    EXPECT_REFUSED(upload("--column Snake -c more.ini --set student.16.with=11"), "no student");
}

Test(gradebook, moodles_worksheet_is_read_in_any_language_and_its_zip_has_its_names) {
    submit_walker("class/Ann Marie Lee_11_assignsubmission_file_/mine.c", 4);
    submit_walker("class/Bo Müller_12_assignsubmission_file/mine.c", 2);
    run_class("moodle");
    scratch_file("export.csv", MOODLE("", "5,00", ""));
    cr_expect_str_eq(uploaded("--feedback notes.zip"), MOODLE("100.00", "60.00", ""));
    cr_expect_str_eq(succeeded(SHELL("LC_ALL=C.UTF-8 unzip -Z1 notes.zip")).out,
                     "Ann Marie Lee_11_assignsubmission_file_feedback.txt\n"
                     "Bo Müller_12_assignsubmission_file_feedback.txt\n");
    EXPECT_HAS(succeeded(SHELL("unzip -p notes.zip 'Bo*'")).out, "Mark:      60 of 100");
    EXPECT_HAS(succeeded(SHELL("desc grade --feedback alone.zip >&2 && unzip -Z1 alone.zip")).out,
               "Ann Marie Lee_11_assignsubmission_file_feedback.txt\n");
    EXPECT_REFUSED(upload("--column Kommentar"), "from the column 'Bewertung'");
    EXPECT_REFUSED(upload("--set student.11.mark=101"), "at most 100");
    scratch_file("export.csv",
                 "Grade,Full name,Identifier\n,Ann,Participant 11\n,Bo,Participant 12\n");
    EXPECT_HAS(uploaded(""), "\n100.00,Ann,Participant 11\n60.00,Bo,");
}

Test(gradebook, a_moodle_groups_mark_goes_to_its_members_and_not_to_the_student_of_its_number) {
    submit_walker("class/Blau 2a_11_assignsubmission_file_/mine.c", 2);
    run_class("moodle");
    scratch_file("export.csv", MOODLE("", "", ""));
    cr_expect_str_eq(uploaded(""), MOODLE("", "60.00", "60.00"));
}

Test(gradebook, plain_folders_are_matched_by_a_detail_that_fits_one_row) {
    submit_walker("class/731/mine.c", 4);
    submit_walker("class/müller, bo.c", 2);
    run_class("plain");
    scratch_file("export.csv", CANVAS("", "", ""));
    cr_expect_str_eq(uploaded("--column Snake"), CANVAS("100.00", "60.00", ""));
    scratch_file("export.csv", CANVAS("", "", "") "\"Müller, Bo\",14,,,,,\n");
    EXPECT_REFUSED(upload("--column Snake"), "müller, bo: no one row");
}
