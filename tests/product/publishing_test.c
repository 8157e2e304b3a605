/* What a report keeps to itself. */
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
