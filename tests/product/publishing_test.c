/* What a report keeps to itself. */
#include "arena/store/redact.h"
#include "arena/store/sql.h"
#include "tests/support/arena.h"

static const char *const outputs[] = {"-o out.txt", "-o out.json", "-o out.csv", "-o out.md",
                                      "-o out.html"};

/* Each of them gives its own name away in another place. */
static void run_class(const char *flags) {
    const char *plugin =
        "#include <assert.h>\n#include <desc/strategy.h>\n"
        "static desc_move go(void *state, const desc_view *view) { %s; return DESC_STOP; }\n"
        "const desc_strategy desc_plugin = {.abi_version = DESC_ABI_VERSION,\n"
        "    .size = sizeof(desc_strategy), .move = go};\n";
    scratch_file("my class/abelard.c", text_of(plugin, "assert(!\"abelard\")"));
    scratch_file(
        "my class/beatrix.c",
        text_of(plugin,
                "view->note(view, \"by beatrix\"); __builtin_puts(\"[DATA] beatrix = 1\")"));
    scratch_file("my class/cuthbert.c", "#error cuthbert saw hush\n");
    scratch_file("my class/dorothea/notes.txt", "");
    scratch_file("my class/dorothea.pdf", "");
    scratch_file("hush.grid", "..**.*#*");
    succeeded(SHELL("'%s' run \"$PWD/my class\" bfs -g \"$PWD/hush.grid\" %s",
                    build_path("bin/desc"), flags));
}

static void expect_nowhere(const char *flags, const char *words) {
    for (size_t i = 0; i < sizeof outputs / sizeof *outputs; i++) {
        ran found =
            SHELL("rm -f out.*; '%s' report %s %s 2>out.err || echo failed; grep -aoE '%s' out.*",
                  build_path("bin/desc"), flags, outputs[i], words);
        cr_expect_str_eq(found.out, "", "%s %s: %s", flags, outputs[i], found.out);
    }
}

Test(publishing, an_anonymous_report_has_no_name_in_any_format) {
    run_class("");
    cr_expect_eq(SHELL("desc report -o page.html && grep -q '\"remarks\":' page.html").status, 0);
    EXPECT_HAS(succeeded(DESC("report", "--format", "json")).out, "{\"beatrix\": 1");
    expect_nowhere("--anonymous", "abelard|beatrix|cuthbert|dorothea|\"remarks\":");
    expect_nowhere("--anonymous --by-grid --moves", "abelard|beatrix|cuthbert|dorothea");
    json_t *report = DESC_JSON("report", "--anonymous");
    cr_expect_str_eq(string_at(report, "standings.0.strategy"), "bfs");
    cr_expect_eq(count_at(report, "rejected"), 2);
    cr_expect_eq(integer_at(report, "standings.0.total"),
                 integer_at(DESC_JSON("report"), "standings.0.total"));
}

Test(publishing, pseudonyms_belong_to_a_database_and_set_the_order) {
    succeeded(SHELL("mkdir class; for i in $(seq 12); do cp '%s' class/s$i.so; done; "
                    "for db in a b; do desc run class -g %s --db $db.db; done; "
                    "desc run class/s7.so -g spiral --db a.db",
                    test_plugin("east"), line_grid()));
    const char *seventh =
        string_at(DESC_JSON("report", "--anonymous", "--db", "a.db"), "standings.0.strategy");
    EXPECT_HAS(succeeded(DESC("report", "1", "--anonymous", "--db", "a.db")).out, seventh);
    json_t *other = DESC_JSON("report", "--anonymous", "--db", "b.db");
    const char *before = "";
    for (int i = 0; i < 12; i++) {
        const char *name = string_at(other, text_of("standings.%d.strategy", i));
        cr_expect_str_neq(name, seventh);
        cr_expect_str_eq(name, string_at(other, text_of("matches.%d.strategy", i)));
        cr_expect_lt(strcmp(before, name), 0);
        before = name;
    }
}

Test(publishing, an_older_database_keeps_the_secret_that_it_is_given) {
    succeeded(RUN("install", "-m644", source_path("tests/data/version-1/results.db"), "old.db"));
    const char *first = succeeded(DESC("report", "--anonymous", "--db", "old.db")).out;
    EXPECT_HAS(first, "entrant-");
    cr_expect_str_eq(succeeded(DESC("report", "--anonymous", "--db", "old.db")).out, first);
}

Test(publishing, standings_only_keeps_its_secret_in_every_format) {
    run_class("");
    EXPECT_HAS(succeeded(DESC("report")).out, "saw hush");
    expect_nowhere("--standings-only", "hush|\"remarks\":");
    EXPECT_HAS(succeeded(DESC("report", "--standings-only")).out, "cuthbert: it does not compile");
}

Test(publishing, no_report_has_an_absolute_path) {
    run_class("--db all.db > run.txt");
    cr_expect_null(strstr(file_text(scratch_path("run.txt")), "/my class"));
    /* As an older release would have stored it. */
    sql_value("all.db",
              "UPDATE run_entrants SET rejection = path || '/x.c:1: no' WHERE setup IS NULL");
    const char *paths = text_of("desc-test-|/my class|%s", build_path("bin"));
    expect_nowhere("--db \"$PWD/all.db\"", paths);
    expect_nowhere("--db all.db", paths);
    EXPECT_HAS(succeeded(DESC("report", "--db", "all.db")).out, "dorothea: x.c:1: no");
}

static void write_strategy(const char *path, const char *body) {
    scratch_file(path,
                 text_of("#include <assert.h>\n#include <desc/strategy.h>\n"
                         "static desc_move go(void *state, const desc_view *view) { %s; }\n"
                         "const desc_strategy desc_plugin = {1, sizeof(desc_strategy), go};\n",
                         body));
}

Test(publishing, an_anonymous_fault_is_told_in_the_arenas_words_alone) {
    write_strategy("class/null.c", "return *(volatile int *)state");
    write_strategy("class/wall.c", "return desc_move_of(DESC_HEAD_A, DESC_SOUTH)");
    write_strategy("class/number.c", "return 20261234");
    scratch_file("class/abelard.py", "def move(view):\n    return 'heloise'\n");
    scratch_file("class/beatrix.py", "def move(view):\n    raise KeyError('dante')\n");
    scratch_file("class/cuthbert.py", "def move(view):\n    return -1\n"
                                      "def finish(view):\n    raise KeyError('durham')\n");
    succeeded(DESC("run", "class", "-g", line_grid()));
    expect_nowhere("--anonymous", "abelard|heloise|beatrix|dante|cuthbert|durham|20261234");
    const char *faults = succeeded(DESC("report", "--anonymous", "--format", "csv")).out;
    EXPECT_HAS(faults, "it used a null pointer");
    EXPECT_HAS(faults, "move 1: head A south");
    EXPECT_HAS(faults, "it raised an exception (the entrant's own words are withheld)");
    cr_expect_eq(count_of(faults, "no move (the entrant's own words are withheld)"), 2);
}

Test(publishing, a_report_says_what_it_withholds) {
    succeeded(DESC("run", "bfs", "-g", line_grid()));
    expect_nowhere("", "Withheld");
    succeeded(SHELL("for flag in --anonymous --standings-only; do for out in a.html a.md a.txt; do"
                    " desc report $flag -o $out && grep -q Withheld $out || exit 1; done; done"));
}

Test(publishing, a_column_or_table_that_is_not_listed_cannot_be_read) {
    succeeded(DESC("run", "bfs", "-g", line_grid(), "--db", "a.db"));
    sql_value("a.db", "ALTER TABLE matches ADD COLUMN email TEXT DEFAULT 'ann@example.org';"
                      "CREATE TABLE remarks AS SELECT 'late again' AS remark");
    desc_error error;
    store *db = store_open(scratch_path("a.db"), STORE_READ, &error);
    cr_assert(db && store_redact(db, 1, (redaction){0}, &error), "%s", error.message);
    cr_expect_eq(sql_run(db, "SELECT count(score) FROM matches", ""), 1);
    cr_expect_eq(sql_run(db, "SELECT count(email) FROM matches", ""), 0);
    cr_expect_eq(sql_run(db, "SELECT count(*) FROM remarks", ""), 0);
    cr_expect(sql_ok(db, &error), "%s", error.message);
    store_close(db);
}

Test(publishing, entrants_with_the_same_text_are_each_told_of_their_own_file) {
    write_strategy("class/abelard.c", "assert(0)");
    write_strategy("class/beatrix.c", "assert(0)");
    json_t *run = DESC_JSON("run", "class", "-j1", "-g", line_grid());
    EXPECT_HAS(string_at(run, "matches.0.detail"), "abelard.c:3");
    EXPECT_HAS(string_at(run, "matches.1.detail"), "beatrix.c:3");
    cr_expect_null(strstr(DESC("replay", "beatrix", "line", "--format", "json").out, "abelard"));
}

/* The release of version 7 made this file, which is never edited. In it abelard.c and beatrix.c
 * fail the same assertion in `move`, and cuthbert.c and dorothea.c in a constructor. */
Test(publishing, an_older_database_is_as_discreet) {
    succeeded(RUN("install", "-D", "-m644", source_path("tests/data/version-7-alike/results.db"),
                  ".desc/results.db"));
    expect_nowhere("", "abelard\\.c");
    json_t *report = DESC_JSON("report");
    EXPECT_HAS(string_at(report, "rejected.0.reason"), "cuthbert.c:5: Assertion");
    EXPECT_HAS(string_at(report, "rejected.1.reason"), " __________:5: Assertion");
    EXPECT_HAS(succeeded(DESC("report")).out, "own.c:4: Assertion");
    cr_expect_null(strstr(DESC("replay", "beatrix", "line").err, "abelard"));
    expect_nowhere("--anonymous", "secretname|None|Assertion");
    const char *faults = succeeded(DESC("report", "--anonymous")).out;
    EXPECT_HAS(faults, "it used a null pointer");
    EXPECT_HAS(faults, "head A south off the grid");
    EXPECT_HAS(faults, "the cause is withheld");
}
