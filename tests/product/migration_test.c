/* Databases of version 1. The release made those in tests/data/version-1-shards with `desc run
 * random.so east.so no_move.so -g dead-end -g first-steps --repeats 2 --shard I/2`, and the report
 * from their merge. They are never edited. */
#include <sys/stat.h>

#include "tests/support/arena.h"

static const char *old_file(const char *name) {
    return source_path(text_of("tests/data/%s", name));
}

static void copy_old(const char *name, const char *as) {
    succeeded(RUN("install", "-D", "-m644", old_file(name), as));
}

static void expect_report(ran report, const char *name) {
    cr_expect_str_eq(timeless_matches(json_of(succeeded(report).out)),
                     timeless_matches(json_of(file_text(old_file(name)))));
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
        "bounds bounds.grid grids grids:hash matches matches.grid matches.setup plugins "
        "pseudonym_key "
        "run_entrants run_entrants.run run_entrants.setup run_grids run_grids.grid run_grids.run "
        "run_matches run_matches.match run_matches.run run_passed_over run_passed_over.run "
        "runs setups setups.plugin "
        "setups:limits "
        "setups:params setups:plugin setups:rules setups:rules_version sources");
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
