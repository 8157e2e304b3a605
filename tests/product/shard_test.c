#include "tests/support/arena.h"

#define TOURNAMENT                                                                                 \
    "run", "random", "bfs", test_plugin("no_move"), "-g", "spiral", "-g", "comb", "--repeats", "5"

static json_t *play_shard(int index, int count) {
    return DESC_JSON(TOURNAMENT, "--shard", text_of("%d/%d", index, count), "--db",
                     text_of("%d.db", index));
}

Test(shard, merged_in_any_order_and_twice_they_equal_a_single_run) {
    for (int i = 1; i <= 3; i++) {
        json_t *part = play_shard(i, 3);
        cr_expect(integer_at(part, "played") == 6 || integer_at(part, "played") == 7);
        cr_expect_geq(integer_at(part, "standings.0.matches"), 2);
        cr_expect_geq(integer_at(part, "standings.1.matches"), 2);
    }
    EXPECT_HAS(succeeded(DESC("merge", "3.db")).err, "shards: 1,2 (of 3)");
    EXPECT_HAS(succeeded(DESC("report")).out, "incomplete");
    cr_expect_str_eq(succeeded(DESC("merge", "2.db", "3.db", "1.db", "2.db")).err, "");
    json_t *merged = DESC_JSON("report", "--moves");
    json_t *single = DESC_JSON(TOURNAMENT, "--moves", "--db", "single.db");
    timeless_matches(merged);
    timeless_matches(single);
    cr_expect(json_equal(merged, single));
    cr_expect_str_eq(sql_value(".desc/results.db", "SELECT count(*) FROM matches"), "20");
    cr_expect_eq(integer_at(DESC_JSON(TOURNAMENT), "reused"), 20);
}

Test(shard, one_shards_database_can_gather_the_others) {
    play_shard(1, 2);
    play_shard(2, 2);
    cr_expect_eq(integer_at(DESC_JSON("merge", "2.db", "1.db", "--db", "1.db"), "0.matches"), 20);
}

Test(shard, those_of_another_tournament_are_refused) {
    play_shard(1, 2);
    succeeded(DESC(TOURNAMENT, "--shard", "2/2", "--seed", "7"));
    const char *other = ".desc/shard-2-of-2.db";
    EXPECT_REFUSED(DESC("merge", "1.db", other), "another tournament");
    cr_expect_str_eq(sql_value(".desc/results.db", "SELECT count(*) FROM runs"), "0");
    succeeded(DESC("merge", "1.db"));
    succeeded(DESC("play", "bfs", "spiral"));
    EXPECT_REFUSED(DESC("merge", other), "another tournament");
    succeeded(DESC(TOURNAMENT, "--shard", "1/2", "--seed", "7"));
    succeeded(DESC("merge", other, ".desc/shard-1-of-2.db"));
}

Test(shard, of_two_results_that_differ_the_first_is_kept) {
    const char *plugin = test_plugin("unsteady");
    json_t *first =
        DESC_JSON("run", plugin, "-g", "sparse", "--shard", "1/1", "--db", "a.db", "--moves");
    DESC_JSON("run", plugin, "-g", "sparse", "--shard", "1/1", "--db", "b.db");
    EXPECT_HAS(succeeded(DESC("merge", "a.db", "b.db")).err,
               "unsteady on sparse, repeat 0, differs");
    cr_expect_str_eq(timeless_matches(DESC_JSON("report", "--moves")), timeless_matches(first));
}

Test(shard, several_in_one_file_are_all_taken_and_an_empty_file_is_passed_over) {
    succeeded(DESC(TOURNAMENT, "--shard", "1/2", "--db", "both.db"));
    succeeded(DESC(TOURNAMENT, "--shard", "2/2", "--db", "both.db"));
    cr_expect_eq(
        integer_at(DESC_JSON("merge", scratch_file("killed.db", ""), "both.db"), "0.missing"), 0);
}
