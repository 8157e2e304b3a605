/* The commands and code that the README and the manual show. */
#include "tests/product/python/entrants.h"
#include "tests/support/class.h"

/* The contents of a page's code blocks in that language, one after another. */
static const char *blocks_of(const char *page, const char *language) {
    const char *opening = text_of("```%s\n", language);
    const char *all = "";
    for (const char *at = file_text(source_path(page)); (at = strstr(at, opening));) {
        at += strlen(opening);
        all = text_of("%s%.*s", all, (int)(strstr(at, "```") - at), at);
    }
    cr_assert_neq(*all, '\0', "%s has no %s block", page, language);
    return all;
}

/* The build and its tests are what is running; CI runs those lines itself. */
static ran run_commands(const char *page, const char *before) {
    scratch_file("page.sh", text_of("make() { :; }\n%s\n%s", before, blocks_of(page, "sh")));
    return succeeded(RUN("bash", "-e", "page.sh"));
}

Test(manual, the_readmes_commands_and_its_strategy_work) {
    scratch_file("hungry.c", blocks_of("README.md", "c"));
    run_commands("README.md", "");
    json_t *match = DESC_JSON("play", "hungry.c", scratch_file("near.grid", "..*.\n..*."));
    cr_expect_str_eq(string_at(match, "outcome"), "cleared");
}

Test(manual, the_cxx_and_python_strategies_and_their_commands_work) {
    scratch_file("ahead.cpp", blocks_of("docs/languages.md", "cpp"));
    const char *both = blocks_of("docs/languages.md", "python");
    const char *second = strstr(both, "\"\"\"");
    scratch_bytes("short.py", both, (size_t)(second - both));
    scratch_file("near.py", second);
    /* An interpreter is never shut down, so under --debug it would seem to leak. */
    run_commands("docs/languages.md", "export ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0");
    /* Two steps lead to each spam: 40 points, less 4 steps at 2. */
    json_t *match = DESC_JSON("play", "ahead.cpp", scratch_file("row.grid", "...*.*"));
    cr_expect_eq(integer_at(match, "score"), 32);
    cr_expect_eq(integer_at(DESC_JSON("play", "near.py", "row.grid"), "score"), 32);
    cr_expect_eq(integer_at(DESC_JSON("play", "short.py", "first-steps"), "steps"), 10);
}

Test(manual, the_python_modules_examples_work) {
    succeeded(DESC("new", "mine.py"));
    scratch_file("page.py", blocks_of("docs/python.md", "python"));
    succeeded(SHELL("PYTHONPATH='%s' " SYSTEM_PYTHON " -B page.py", build_path("lib/python")));
    succeeded(DESC("verify", "rubble.json"));
}

Test(manual, a_contest_runs_from_hand_out_to_marks_and_pages) {
    submit_walker("canvas/alice_11_501_mine.c", 3);
    submit_walker("canvas/bob_LATE_12_502_mine.c", 0);
    scratch_file("canvas/carol_13_503_mine.pdf", "");
    scratch_file("course.ini", "[submissions]\nlayout = canvas\n[student bob]\nreviewed = yes\n"
                               "[student carol]\nmark = 0\n");
    scratch_file("export.csv", file_text(source_path("tests/fuzz/seeds/gradebook/canvas.csv")));
    /* Few and small grids keep it quick. On some, bfs would tie with planner, so fix the seed. */
    run_commands("docs/contest.md",
                 "desc() { case $1 in gen) command desc \"${@/random/2}\" --count 2 --size 9x9 ;; "
                 "*) command desc \"$@\" ;; esac; }\n"
                 "zip -qj submissions.zip canvas/*");
    const char *marks = file_text(scratch_path("marks.csv"));
    cr_expect_eq(count_of(marks, "\n"), 6);
    EXPECT_HAS(marks, "\nalice,ranked,");
    EXPECT_HAS(marks,
               ",0,0,0,12,true,entrant-"); /* bob's share, faults and mark, id and lateness */
    EXPECT_HAS(marks, "\ncarol,rejected,");
    EXPECT_HAS(file_text(scratch_path("upload.csv")), ",bmuller,Lab 1,EX,0.00,");
    const char *pseudonym = strstr(file_text(scratch_path("feedback/alice.txt")), "entrant-");
    const char *page = file_text(scratch_path("standings.html"));
    EXPECT_HAS(page, text_of("%.18s", pseudonym));
    cr_expect_null(strstr(page, "alice"));
    cr_expect_eq(count_at(DESC_JSON("grade", "final"), ""), 4);
}

Test(manual, the_replay_pages_commands_and_file_work) {
    run_commands("docs/player.md", "");
    json_t *rows =
        DESC_JSON("verify", scratch_file("tiny.json", blocks_of("docs/player.md", "json")));
    cr_expect_eq(integer_at(rows, "0.score"), 16);
}

Test(manual, the_analysis_pages_commands_work_and_print_its_example) {
    EXPECT_HAS(run_commands("docs/analysis.md", "").out, blocks_of("docs/analysis.md", "text"));
    EXPECT_HAS(file_text(scratch_path("dead-end.html")), "\"analysis\"");
}

Test(manual, the_version_pages_commands_work) {
    run_commands("docs/versions.md", "");
    cr_expect_str_eq(string_at(DESC_JSON("history", "mine"), "1.tag"), "second");
    cr_expect_null(strstr(file_text(scratch_path("old.c")), "a change"));
}

Test(manual, the_example_queries_work) {
    succeeded(DESC("run", test_plugin("east"), "-g", line_grid(), "--repeats", "3"));
    cr_expect_str_eq(sql_value(".desc/results.db", blocks_of("docs/database.md", "sql")), "3");
}

Test(manual, every_link_leads_to_a_file_and_its_heading) {
    scratch_file(
        "links.sh",
        "anchors() { sed -n 's/^#* //p' \"$1\" | tr 'A-Z ' a-z- | tr -cd 'a-z0-9_\\n-'; }\n"
        "for page in README.md docs/*.md; do\n"
        "  grep -oP '\\]\\(\\K[^)]+' $page | while IFS='#' read -r file anchor; do\n"
        "    path=$(dirname $page)/${file:-$(basename $page)}\n"
        "    [ -e $path ] && { [ -z $anchor ] || anchors $path | grep -qx $anchor; } &&\n"
        "      echo ok || echo $page: $file $anchor\n"
        "  done\n"
        "done | sort -u\n");
    ran links = SHELL("cd '%s' && bash '%s'", source_path(""), scratch_path("links.sh"));
    cr_expect_str_eq(links.out, "ok\n", "%s", links.out);
}
