#include "arena/base/path.h"
#include "core/gen/generate.h"
#include "tests/support/arena.h"
#include "tests/support/grids.h"

static int32_t count_in(const char *grid_text, uint8_t kind) {
    desc_grid grid = grid_of(grid_text);
    int32_t count = desc_grid_count(&grid, kind);
    desc_grid_free(&grid);
    return count;
}

/* What the command in a file's comment prints. */
static const char *made_by_its_comment(const char *text) {
    const char *line = strstr(text, "; desc gen ") + strlen("; ");
    return succeeded(SHELL("%.*s", (int)strcspn(line, "\n"), line)).out;
}

Test(gen, prints_one_grid_of_the_size_and_densities_asked_for) {
    const char *text = succeeded(DESC("gen", "scatter", "--size", "6x17", "--spam-density", "0.25",
                                      "--wall-density", "0"))
                           .out;
    cr_assert_eq(count_in(text, DESC_SPAM), 25);
    cr_assert_eq(count_in(text, DESC_FREE), 6 * 17 - 25);
    cr_assert_str_eq(made_by_its_comment(text), text);
}

Test(gen, makes_a_mixed_suite_whose_files_each_name_their_command) {
    EXPECT_HAS(succeeded(DESC("gen", "mixed", "--count", "8", "--size", "12x12", "--seed",
                              "18446744073709551615", "-o", "new/suite"))
                   .err,
               "desc run -g new/suite");
    for (desc_family family = 0; family < DESC_FAMILY_COUNT; family++) {
        const char *text = succeeded(SHELL("cat new/suite/%s-*", desc_family_name(family))).out;
        cr_assert_str_eq(made_by_its_comment(text), text);
    }
}

Test(gen, makes_suites_with_no_grid_in_common_from_neighbouring_seeds) {
    succeeded(DESC("gen", "maze", "--count", "5", "--seed", "1", "-o", "both"));
    succeeded(DESC("gen", "maze", "--count", "5", "--seed", "2", "-o", "both"));
    ran distinct = SHELL("for f in both/*; do grep -v ';' $f | cksum; done | sort -u | wc -l");
    cr_assert_str_eq(distinct.out, "10\n");
}

Test(gen, draws_a_secret_seed_and_notes_it) {
    const char *text = succeeded(DESC("gen", "dense", "--seed", "random")).out;
    cr_assert_str_neq(DESC("gen", "dense", "--seed", "random").out, text);
    const char *plain = made_by_its_comment(text);
    int command = (int)strcspn(plain, "\n");
    cr_assert_str_eq(text, text_of("%.*s\n; secret%s", command, plain, plain + command));
}

Test(gen, a_secret_suite_that_is_made_again_keeps_its_files_and_marks) {
    const char *said = succeeded(DESC("gen", "mixed", "--count=3", "--seed=random", "-o", "s")).err;
    const char *seed = strstr(said, "seed ") + strlen("seed ");
    succeeded(SHELL("desc gen mixed --count 3 --seed %.*s -o s", (int)strcspn(seed, "."), seed));
    cr_expect_str_eq(SHELL("grep -chx '; secret' s/*").out, "1\n1\n1\n");
}

Test(gen, may_be_run_again_but_never_overwrites_a_changed_file) {
    succeeded(DESC("gen", "rooms", "-o", "suite"));
    succeeded(DESC("gen", "rooms", "-o", "suite"));
    succeeded(SHELL("echo '..*' > suite/*.grid"));
    EXPECT_REFUSED(DESC("gen", "rooms", "-o", "suite"), "a different file of that name");
    cr_assert_str_eq(SHELL("cat suite/*").out, "..*\n");
}

Test(gen, writes_one_grid_to_a_name_that_ends_in_grid) {
    succeeded(DESC("gen", "Maze", "-o", "one.grid"));
    EXPECT_REFUSED(DESC("gen", "rooms", "-o", "one.grid"), "a different file of that name");
    EXPECT_REFUSED(DESC("gen", "rooms", "--count", "2", "-o", "two.grid"), "-o FOLDER");
    cr_assert_str_eq(file_text(scratch_path("one.grid")), DESC("gen", "maze").out);
}

Test(gen, takes_walls_from_a_bundled_grid) {
    const char *text = succeeded(DESC("gen", "dense", "--walls", "spiral")).out;
    cr_assert_eq(count_in(text, DESC_WALL),
                 count_in(file_text(source_path("grids/spiral.grid")), DESC_WALL));
    EXPECT_REFUSED(DESC("gen", "dense", "--walls", "spirl"), "did you mean 'spiral'");
}

Test(gen, opens_a_way_into_a_map_that_blocks_the_start_and_says_so) {
    scratch_file("it's a.map", "type octile\nheight 3\nwidth 5\nmap\n@@@@@\n@@@..\n@@@..\n");
    ran made = succeeded(DESC("gen", "dense", "--walls", "it's a.map"));
    EXPECT_HAS(made.err, "4 walls were taken out");
    cr_assert_eq(count_in(made.out, DESC_WALL), 11 - 4);
    cr_assert_gt(count_in(made.out, DESC_SPAM), 0);
    cr_assert_str_eq(made_by_its_comment(made.out), made.out);
}

Test(gen, keeps_a_map_name_with_a_line_break_inside_its_comment) {
    scratch_file("a\n***.grid", "...\n...\n");
    ran made = succeeded(DESC("gen", "dense", "--spam-density", "1", "--walls", "a\n***.grid"));
    cr_assert_eq(count_in(made.out, DESC_SPAM), 4);
}

Test(gen, refuses_what_is_impossible_and_writes_nothing) {
    EXPECT_REFUSED(DESC("gen", "mase"), "did you mean 'maze'");
    EXPECT_REFUSED(DESC("gen", "maze", "--size", "9x1", "-o", "out"), "at least 2 columns");
    EXPECT_REFUSED(DESC("gen", "maze", "--size", "9x9999"), "--size");
    EXPECT_REFUSED(DESC("gen", "maze", "--spam-density", "30"), "--spam-density");
    EXPECT_REFUSED(DESC("gen", "maze", "--wall-density", "1", "-o", "out"), "room to move");
    EXPECT_REFUSED(DESC("gen", "maze", "--count", "2"), "-o FOLDER");
    EXPECT_REFUSED(DESC("gen", "maze", "-o", ""), "needs a folder");
    EXPECT_REFUSED(DESC("gen", "maze", "--seed", "x"), "--seed");
    EXPECT_REFUSED(DESC("gen", "maze", "--walls", "absent.map"), "absent.map");
    EXPECT_REFUSED(DESC("gen", "maze", "--walls", "absent.map", "--size", "9x9"), "--size");
    cr_assert_not(file_exists(scratch_path("out")));
}

/* This also pins the generators: published suites must come out the same in later versions. */
Test(gen, makes_the_bundled_grids_that_say_it_did) {
    string_list paths = {0};
    desc_error error;
    int generated = 0;
    cr_assert(folder_list(source_path("grids"), &paths, &error));
    for (size_t i = 0; i < paths.count; i++) {
        const char *text = file_text(paths.items[i]);
        cr_assert(text[0] == ';' && count_in(text, DESC_SPAM) > 0, "%s", paths.items[i]);
        if (strstr(text, "; desc gen ")) {
            cr_assert_str_eq(made_by_its_comment(text), strstr(text, "; desc gen "));
            generated++;
        }
    }
    cr_assert_gt(generated, 0);
    string_list_free(&paths);
}

Test(gen, drawn_grids_are_those_of_the_files_and_can_be_replayed) {
    json_t *drawn =
        DESC_JSON("run", "bfs", "--gen", "maze", "--size", "9x11", "--seed", "7", "--count", "3");
    json_t *replayed = DESC_JSON("replay", "bfs", string_at(drawn, "matches.2.grid"));
    cr_expect_eq(integer_at(replayed, "score"), integer_at(drawn, "matches.2.score"));
    EXPECT_REFUSED(DESC("replay", "bfs", "maze-002", "--run", "1"), "report 1 --by-grid");
    succeeded(DESC("gen", "maze", "--size", "9x11", "--seed", "7", "--count", "3", "-o", "files"));
    json_t *read = DESC_JSON("run", "bfs", "-g", "files", "--seed", "7");
    cr_expect_eq(integer_at(read, "reused"), 3);
    cr_expect_str_eq(timeless_matches(read), timeless_matches(drawn));
}

Test(gen, flags_for_drawn_grids_are_not_silently_ignored) {
    EXPECT_REFUSED(DESC("run", "bfs", "--gen", "maze", "-g", "spiral"), "only one");
    EXPECT_REFUSED(DESC("run", "bfs", "--size", "9x9"), "add --gen");
    EXPECT_REFUSED(DESC("run", "bfs", "--count", "9"), "add --gen");
    EXPECT_REFUSED(DESC("run", "bfs", "--gen", "mase"), "maze");
}
