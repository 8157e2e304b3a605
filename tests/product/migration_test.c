/* Older databases. The release made those in tests/data/version-1-shards with `desc run
 * random.so east.so no_move.so -g dead-end -g first-steps --repeats 2 --shard I/2`, and the report
 * from their merge. They are never edited. */
#include <sys/stat.h>

#include "tests/support/arena.h"
#include "tests/support/class.h"

static const char *old_file(const char *name) {
    return source_path(text_of("tests/data/%s", name));
}

static void copy_old(const char *name, const char *as) {
    succeeded(RUN("install", "-D", "-m644", old_file(name), as));
}

/* That release let a share fall below 0. Of those that it did this to, only east gains on any grid:
 * 10 of the 134 points to be had, on one of the two. */
static json_t *with_floor_on_share(json_t *report) {
    json_t *standings = json_at(report, "standings");
    for (size_t i = 0; i < json_array_size(standings); i++) {
        json_t *row = json_array_get(standings, i);
        if (strcmp(string_at(row, "strategy"), "east") == 0) {
            json_real_set(json_at(row, "share"), 0.0373134328358209);
        } else if (number_at(row, "share") < 0) {
            json_real_set(json_at(row, "share"), 0);
        }
    }
    return report;
}

static void expect_report(ran report, const char *name) {
    json_t *now = json_of(succeeded(report).out), *matches = json_at(now, "matches");
    for (size_t i = 0; i < json_array_size(matches); i++) {
        json_object_del(json_array_get(matches, i), "output"); /* which that release did not give */
    }
    json_t *then = with_floor_on_share(json_of(file_text(old_file(name))));
    cr_expect_str_eq(timeless_matches(now), timeless_matches(then));
}

/* Root is bound by a folder's mode only without this capability. */
static ran with_read_only(const char *folder, const char *command) {
    chmod(scratch_path(folder), 0555);
    ran result =
        SHELL("%s %s", geteuid() == 0 ? "setpriv --bounding-set -dac_override" : "", command);
    chmod(scratch_path(folder), 0755);
    return result;
}

Test(migration, reading_leaves_a_file_as_it_is_and_needs_no_right_to_write) {
    copy_old("version-1/results.db", ".desc/results.db");
    ran report = with_read_only(".desc", "desc report --moves --format json");
    expect_report(report, "version-1/report.json");
    cr_expect_null(strstr(report.err, "will not be kept"));
    EXPECT_HAS(succeeded(DESC("report")).out, "Watch a match");
    cr_expect_eq(json_array_size(DESC_JSON("list", "runs")), 1);
    succeeded(DESC("replay"));
    succeeded(with_read_only(".desc", "desc run bfs -g spiral"));
    succeeded(RUN("cmp", old_file("version-1/results.db"), ".desc/results.db"));
}

Test(migration, old_matches_are_reused) {
    copy_old("version-1/results.db", "old.db");
    /* The stored plugin may be for another processor, so its matches are credited to this one. */
    const char *hash = succeeded(RUN("sha256sum", copy_plugin("east", "east.so"))).out;
    sql_value("old.db", text_of("UPDATE setups SET plugin = '%.64s' WHERE id = 1", hash));
    json_t *run = DESC_JSON("run", "east.so", "-g", "dead-end", "-g", "first-steps", "--repeats",
                            "2", "--db", "old.db");
    cr_expect_eq(integer_at(run, "reused"), 4);
    cr_expect_eq(integer_at(run, "played"), 0);
    expect_report(DESC("report", "1", "--db", "old.db", "--moves", "--format", "json"),
                  "version-1/report.json");
}

Test(migration, racing_arenas_reach_the_schema_of_a_new_file) {
    copy_old("version-1/results.db", "old.db");
    running arenas[4];
    for (int i = 0; i < 4; i++) {
        arenas[i] = START("desc", "run", "bfs", "-g", "spiral", "--db", "old.db");
    }
    for (int i = 0; i < 4; i++) {
        succeeded(process_wait(arenas[i]));
    }
    succeeded(DESC("run", "bfs", "-g", "spiral", "--db", "new.db"));
    const char *schema =
        "SELECT group_concat(sql) || user_version FROM sqlite_schema, pragma_user_version";
    EXPECT_HAS(sql_value("old.db", schema), "rejection_kind");
    cr_expect_str_eq(sql_value("old.db", schema), sql_value("new.db", schema));
    cr_expect_str_eq(sql_value("old.db", "SELECT count(*) FROM runs"), "5");
}

Test(migration, old_shards_merge_and_stay_as_they_are) {
    copy_old("version-1-shards/1.db", "in/1.db");
    copy_old("version-1-shards/2.db", "in/2.db");
    succeeded(with_read_only("in", "desc merge in/1.db in/2.db --db other.db"));
    succeeded(DESC("merge", "in/2.db", "in/1.db"));
    expect_report(DESC("report", "--moves", "--format", "json"), "version-1-shards/report.json");
    succeeded(RUN("cmp", old_file("version-1-shards/1.db"), "in/1.db"));
    succeeded(RUN("cmp", old_file("version-1-shards/2.db"), "in/2.db"));
}

Test(migration, a_merge_copies_columns_that_it_has_not_heard_of) {
    static const char *const tables[] = {"plugins", "grids",        "setups",    "matches",
                                         "runs",    "run_entrants", "run_grids", "run_matches"};
    enum { COUNT = sizeof tables / sizeof *tables };
    succeeded(DESC("run", "bfs", "-g", "spiral", "--db", "shard.db"));
    succeeded(DESC("run", "coil", "-g", "dead-end", "--db", "all.db"));
    for (size_t i = 0; i < COUNT; i++) {
        sql_value("all.db", text_of("ALTER TABLE %s ADD later", tables[i]));
        sql_value("shard.db", text_of("ALTER TABLE %s ADD later DEFAULT 7", tables[i]));
    }
    succeeded(DESC("merge", "shard.db", "--db", "all.db"));
    for (size_t i = 0; i < COUNT; i++) {
        cr_expect_str_eq(sql_value("all.db", text_of("SELECT sum(later) FROM %s", tables[i])), "7",
                         "%s", tables[i]);
    }
}

/* When this fails, see that merge.c copies the new table, renumbers the new reference or joins on
 * the new key. Only then add it here. */
Test(migration, a_merge_knows_every_table_reference_and_unique_key) {
    succeeded(DESC("run", "bfs", "-g", "spiral"));
    cr_expect_str_eq(
        sql_value(
            ".desc/results.db",
            "SELECT group_concat(item, ' ') FROM (WITH t AS"
            " (SELECT name FROM sqlite_schema WHERE type = 'table')"
            " SELECT name AS item FROM t"
            " UNION SELECT name || '.' || \"from\" FROM t, pragma_foreign_key_list(name)"
            " UNION SELECT t.name || ':' || c.name FROM t, pragma_index_list(t.name) i,"
            "   pragma_index_info(i.name) c WHERE i.\"unique\" AND i.origin <> 'pk' ORDER BY 1)"),
        "bounds bounds.grid competitors competitors:feedback competitors:key grids grids:hash "
        "matches matches.grid matches.setup plugins "
        "pseudonym_key "
        "run_entrants run_entrants.author run_entrants.competitor run_entrants.run "
        "run_entrants.setup run_grids run_grids.grid run_grids.run "
        "run_matches run_matches.match run_matches.run run_passed_over run_passed_over.run "
        "runs setups setups.plugin "
        "setups:limits "
        "setups:params setups:plugin setups:rules setups:rules_version sources sqlite_sequence "
        "unfinished_forgets");
}

Test(migration, default_settings_give_the_keys_of_version_1) {
    const char *rules = "{\"follow_tail\":false,\"leftover\":-10,\"max_steps\":\"auto\","
                        "\"on_fault\":\"forfeit\",\"spam\":20,\"step\":-2,\"switch\":0}";
    const char *limits =
        "{\"cpu\":\"10s\",\"memory\":\"512M\",\"sandbox\":\"auto\",\"wall\":\"auto\"}";
    succeeded(DESC("run", "bfs", "-g", "spiral", "--db", "new.db"));
    cr_expect_str_eq(sql_value("new.db", "SELECT rules FROM setups"), rules);
    cr_expect_str_eq(sql_value("new.db", "SELECT rules FROM bounds"), rules);
    cr_expect_str_eq(sql_value("new.db", "SELECT limits FROM setups"), limits);
    cr_expect_str_eq(sql_value("new.db", "SELECT settings FROM runs"),
                     text_of("{\"limits\":%s,\"rules\":%s,\"tournament\":{\"rank_by\":\"total\","
                             "\"repeats\":1,\"seed\":\"1\"}}",
                             limits, rules));
}

Test(migration, a_tournament_has_the_hash_that_version_1_gave_it) {
    copy_old("version-1-shards/1.db", "old.db");
    succeeded(DESC("run", "bfs", "-g", "dead-end", "--repeats", "2", "--db", "new.db"));
    ran hashed =
        SHELL("printf '1 %%s\\nentrant bfs\\n%%s \\ngrid dead-end\\n%%s\\n' '%s' %s %s | sha256sum",
              sql_value("old.db", "SELECT settings FROM runs"),
              sql_value("new.db", "SELECT hash FROM plugins"),
              sql_value("old.db", "SELECT hash FROM grids WHERE id = 1"));
    cr_expect_str_eq(sql_value("new.db", "SELECT tournament FROM runs"),
                     text_of("%.64s", hashed.out));
}

/* Version 7. The release made tests/data/version-7/results.db from the runs below on line.grid, and
 * printed `report --moves` and `grade` for each. A number in brackets is a student's id.
 *
 *   1. Canvas: ann (4), twin (5), zoe (8), and bfs    5. mine.c, mine.c:more=1, and the section far
 *   2. Canvas: ann anew, twin (6), zoe, cyril (7),    6. mine@previous, and mine.c anew
 *      who is rejected                                7. a/walker.py and b/walker.py
 *   3. Canvas: both twins
 *   4. Moodle: Bo Li (4) */
enum { VERSION_7_RUNS = 7 };

/* What the release printed for one run, with the stored version under its number. */
static json_t *printed_for(int run, const char *file) {
    ran renamed = RUN("sed", "s/mine@previous/mine@1/", old_file(text_of("version-7/%s", file)));
    return json_array_get(json_of(renamed.out), (size_t)run - 1);
}

/* Those keys that the release printed are as it printed them. */
static void expect_to_hold(json_t *now, json_t *then, const char *where) {
    const char *key;
    json_t *value;
    if (json_is_object(then)) {
        json_object_foreach(then, key, value) {
            expect_to_hold(json_object_get(now, key), value, text_of("%s.%s", where, key));
        }
    } else if (json_is_array(then) && json_array_size(now) == json_array_size(then)) {
        for (size_t i = 0; i < json_array_size(then); i++) {
            expect_to_hold(json_array_get(now, i), json_array_get(then, i),
                           text_of("%s.%zu", where, i));
        }
    } else {
        cr_expect(json_equal(now, then), "%s is %s", where,
                  (char *)until_test_ends(json_dumps(now, JSON_ENCODE_ANY)));
    }
}

/* "twin" stood for two students. The others are second entrants of mine.c, which has one pseudonym.
 */
static bool keeps_pseudonym(const char *name) {
    return strcmp(name, "twin") != 0 && strcmp(name, "mine:more=1") != 0 &&
           strcmp(name, "mine@1") != 0;
}

/* In two runs, an entrant has since had a second version, and a report now shows the first's
 * number. */
static json_t *numbered_report(int run) {
    const char *name = run == 1 ? "ann" : "mine";
    json_t *printed = printed_for(run, "reports.json");
    if (run != 1 && run != 5) {
        return printed;
    }
    scratch_file("printed.json", until_test_ends(json_dumps(printed, 0)));
    return json_of(
        SHELL("sed -E 's/(\"strategy\": \"%s)([\":])/\\1@1\\2/g' printed.json", name).out);
}

static void expect_version_7_whole(void) {
    for (int run = 1; run <= VERSION_7_RUNS; run++) {
        const char *id = text_of("%d", run);
        expect_to_hold(DESC_JSON("report", id, "--moves"), numbered_report(run), id);
        json_t *marks = printed_for(run, "marks.json");
        for (size_t i = 0; i < json_array_size(marks); i++) {
            json_t *row = json_array_get(marks, i);
            if (!keeps_pseudonym(string_at(row, "strategy"))) {
                json_object_del(row, "pseudonym");
            }
        }
        expect_to_hold(DESC_JSON("grade", id), marks, id);
    }
}

Test(migration, version_7_reports_and_grades_as_its_release_did) {
    copy_old("version-7/results.db", ".desc/results.db");
    expect_version_7_whole();
    succeeded(DESC("run", "coil", "-g", "spiral"));
    expect_version_7_whole();
    cr_expect_str_eq(sql_value(".desc/results.db", "SELECT count(*) FROM pragma_foreign_key_check"),
                     "0");
}

Test(migration, the_namesakes_of_version_7_are_told_apart) {
    copy_old("version-7/results.db", ".desc/results.db");
    json_t *both = printed_for(3, "marks.json");
    cr_expect_str_eq(string_at(DESC_JSON("grade", "1"), "1.pseudonym"),
                     string_at(both, "0.pseudonym"));
    cr_expect_str_eq(string_at(DESC_JSON("grade", "2"), "1.pseudonym"),
                     string_at(both, "1.pseudonym"));
    EXPECT_REFUSED(DESC("forget", "4"), "moodle:4");
    succeeded(SHELL("desc forget 5 && desc forget ann && desc forget 7"));
    cr_expect_str_eq(
        sql_value(".desc/results.db",
                  "SELECT group_concat(run || ' ' || name, ', ') FROM run_entrants WHERE run < 5"),
        "1 zoe, 1 bfs, 2 twin, 2 zoe, 3 twin-6, 4 Bo Li");
    cr_expect_str_eq(SHELL("grep -aoE 'cyril|twin-5|/ann' .desc/results.db").out, "");
}

Test(migration, the_competitors_of_version_7_go_on_with_their_histories_and_pseudonyms) {
    copy_old("version-7/results.db", ".desc/results.db");
    static const struct {
        const char *name;
        size_t versions;
    } histories[] = {{"ann", 2},  {"zoe", 1}, {"5", 1},          {"Bo Li", 1},
                     {"mine", 2}, {"far", 1}, {"a/walker.py", 1}};
    for (size_t i = 0; i < sizeof histories / sizeof *histories; i++) {
        cr_expect_eq(json_array_size(DESC_JSON("history", histories[i].name)),
                     histories[i].versions, "%s", histories[i].name);
    }
    EXPECT_HAS(succeeded(DESC("history", "ann@1", "-o", "-")).out, "view.steps < 1 ");

    submit_walker("week4/renamed_4_30_mine.c", 2);
    submit_walker("mine.c", 1);
    scratch_file("far.ini", "[strategy far]\nplugin = bfs\n");
    succeeded(DESC("run", "far", "week4", "mine.c", "-g", line_grid(), "-c", "far.ini", "--set",
                   "submissions.layout=canvas"));
    json_t *now = DESC_JSON("grade"), *own = printed_for(5, "marks.json");
    cr_expect_str_eq(string_at(now, "0.pseudonym"), string_at(own, "0.pseudonym"));
    cr_expect_str_eq(string_at(now, "1.pseudonym"),
                     string_at(printed_for(2, "marks.json"), "0.pseudonym"));
    cr_expect_str_eq(string_at(now, "2.pseudonym"), string_at(own, "2.pseudonym"));
    cr_expect_eq(json_array_size(DESC_JSON("history", "renamed")), 3);
}

Test(migration, every_entrant_of_version_1_has_a_competitor_and_can_be_forgotten) {
    copy_old("version-1/results.db", ".desc/results.db");
    json_t *standings = json_at(json_of(file_text(old_file("version-1/report.json"))), "standings");
    for (size_t i = 0; i < json_array_size(standings); i++) {
        const char *shown = string_at(json_array_get(standings, i), "strategy");
        const char *name = text_of("%.*s", (int)strcspn(shown, ":"), shown);
        cr_expect_eq(count_at(DESC_JSON("report"), "standings"), json_array_size(standings) - i);
        cr_expect_eq(json_array_size(DESC_JSON("history", name)), 1, "%s", name);
        succeeded(DESC("forget", name));
    }
    cr_expect_str_eq(sql_value(".desc/results.db", "SELECT count(*) FROM plugins"), "0");
}
