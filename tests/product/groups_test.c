/* [DATA] figures, and --group-by. */
#include "tests/support/arena.h"

/* Grid i has i spam in a row of 12 cells. */
static const char *rows_of_spam(int count) {
    for (int i = 1; i <= count; i++) {
        scratch_file(text_of("grids/g%02d.grid", i),
                     text_of("..%.*s%.*s", i, "**********", 10 - i, ".........."));
    }
    return "grids";
}

/* As in "maze:2 rooms:1 ". */
static const char *groups_of(json_t *report) {
    const char *all = "";
    for (size_t i = 0; i < count_at(report, "groups"); i++) {
        json_t *each = json_at(report, text_of("groups.%zu", i));
        all = text_of("%s%s:%lld ", all, string_at(each, "group"), integer_at(each, "grids"));
    }
    return all;
}

Test(groups, figures_reach_json_csv_and_sql) {
    const char *plugin = test_plugin("figures");
    json_t *run = DESC_JSON("run", plugin, "bfs", "-g", line_grid());
    json_t *expected = json_of("{\"food\": 4, \"rate\": -0.25, \"big\": 9007199254740993,"
                               " \"score\": 7, \"@SUM(A1),\\\\x1b\": 1}");
    cr_expect(json_equal(json_at(run, "matches.0.data"), expected));
    cr_expect_null(json_object_get(json_at(run, "matches.1"), "data"));
    cr_expect(json_equal(json_at(DESC_JSON("play", plugin, "line.grid"), "data"), expected));
    EXPECT_HAS(DESC("play", plugin, "line.grid", "--format", "csv").err, "3 [DATA] lines were");

    const char *csv = succeeded(DESC("report", "--format", "csv")).out;
    EXPECT_HAS(csv, ",cpu_ms,\"'@SUM(A1),\\x1b\",big,food,rate,data.score\r\n");
    EXPECT_HAS(csv, ",1,9007199254740993,4,-0.25,7\r\nbfs,");
    EXPECT_HAS(csv, ",,,,,\r\n");
    cr_expect_str_eq(
        sql_value(".desc/results.db",
                  "SELECT sum(json_extract(data, '$.food')) FROM results WHERE run = 1"),
        "4");
}

Test(groups, a_flood_loses_no_figure_silently) {
    json_t *match = DESC_JSON("play", test_plugin("figures:flood=20000"), line_grid());
    cr_expect_eq(integer_at(match, "data.food"), 4);
    cr_expect_eq(number_at(match, "data.rate"), -0.25);
    cr_expect_eq(integer_at(match, "data.count"), 20000);
    cr_expect_eq(json_object_size(json_at(match, "data")), 6);
    match = DESC_JSON("play", test_plugin("figures:flood=20000:names=300"), "line.grid");
    cr_expect_eq(integer_at(match, "data.too_many_names"), 1);
    cr_expect_eq(json_object_size(json_at(match, "data")), 257);
}

Test(groups, a_figure_gives_ranges_of_grids_for_every_entrant_after_a_merge) {
    for (int i = 1; i <= 2; i++) {
        succeeded(DESC("run", test_plugin("figures"), test_plugin("quitter"), "-g", rows_of_spam(8),
                       "--shard", text_of("%d/2", i), "--db", text_of("%d.db", i)));
    }
    succeeded(DESC("merge", "1.db", "2.db"));
    json_t *report = DESC_JSON("report", "--group-by", "food");
    cr_expect_str_eq(groups_of(report), "1 to 2:2 3 to 4:2 5 to 6:2 7 to 8:2 ");
    cr_expect_eq(number_at(report, "groups.3.low"), 7);
    cr_expect_str_eq(string_at(report, "groups.3.standings.1.strategy"), "quitter");
    cr_expect_eq(number_at(report, "groups.3.standings.1.mean"), -75);
    cr_expect_str_eq(groups_of(DESC_JSON("report", "--group-by", "rate")), "-0.25:8 ");
    cr_expect_str_eq(groups_of(DESC_JSON("report", "--group-by", "size")), "1x12:8 ");
    cr_expect_str_eq(string_at(DESC_JSON("report", "--group-by", "spam"), "groups.2.group"),
                     "41.67% to 50%");
    EXPECT_REFUSED(DESC("report", "--group-by", "fod"), "did you mean 'food'?");
    EXPECT_REFUSED(DESC("report", "--group-by", "size", "--standings-only"), "leaves out");
}

static void run_on_families(void) {
    succeeded(DESC("gen", "maze", "--size", "9x9", "--count", "2", "-o", "made"));
    succeeded(DESC("run", test_plugin("figures"), "-g", "made", "-g", "rooms-small", "-g", "spiral",
                   "-g", line_grid()));
}

Test(groups, families_are_known_without_the_files) {
    succeeded(SHELL(
        "mkdir made && desc gen dense --size 9x9 | sed 's/$/\\r/' | iconv -f UTF-8 -t utf-16 > "
        "made/renamed.grid"));
    run_on_families();
    succeeded(RUN("rm", "-r", "made"));
    cr_expect_str_eq(groups_of(DESC_JSON("report", "--group-by", "family")),
                     "dense:1 handmade:1 maze:2 other:1 rooms:1 ");
}

Test(groups, an_older_database_gets_its_figures_and_what_names_tell_of_families) {
    run_on_families();
    succeeded(RUN("install", "-m644", source_path("tests/data/version-1/results.db"), "old.db"));
    sql_value(
        "old.db",
        "ATTACH (SELECT replace(file, 'old.db', '.desc/results.db') FROM pragma_database_list) AS "
        "new;"
        "UPDATE matches SET output = (SELECT output FROM new.matches WHERE id = 1) WHERE id = 1;"
        "DELETE FROM run_grids;"
        "INSERT INTO run_grids SELECT run, position, name, path, 1, bound FROM new.run_grids");
    cr_expect_str_eq(groups_of(DESC_JSON("report", "1", "--db", "old.db", "--group-by", "family")),
                     "handmade:1 maze:2 other:1 rooms:1 ");
    json_t *report = DESC_JSON("report", "1", "--db", "old.db", "--group-by", "score");
    cr_expect_str_eq(groups_of(report), "7:1 (none):4 ");
}

Test(groups, a_comparison_is_made_in_each_group) {
    json_t *found = DESC_JSON("compare", test_plugin("quitter"), "bfs", "--gen", "mixed", "--size",
                              "12x12", "--count", "16", "--group-by", "family");
    cr_expect_str_eq(groups_of(found),
                     "clusters:2 dense:2 maze:2 rooms:2 rubble:2 scatter:2 sparse:2 thicket:2 ");
    double sum = 0;
    for (int i = 0; i < 8; i++) {
        sum += number_at(found, text_of("groups.%d.mean_difference", i));
    }
    cr_expect_eq(sum / 8, number_at(found, "mean_difference"));
    cr_expect_neq(number_at(found, "groups.1.mean_difference"), sum / 8);
}
