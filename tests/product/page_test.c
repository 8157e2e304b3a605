/* What can be seen of a web page without a browser. tests/browser has the rest. */
#include <string.h>

#include "arena/base/memory.h"
#include "arena/store/run_names.h"
#include "arena/views/web/document.h"
#include "arena/views/web/pack.h"
#include "arena/views/web/selection.h"
#include "tests/support/process.h"

static const char *report_page(const char *flag) {
    succeeded(DESC("report", "-o", "page.html", flag));
    return file_text(scratch_path("page.html"));
}

/* Read as a browser would: up to the first end tag. */
static json_t *data_in(const char *page) {
    static const char tag[] = "id=\"data\">";
    const char *start = strstr(page, tag);
    cr_assert_not_null(start);
    start += strlen(tag);
    return json_of(text_of("%.*s", (int)(strcasestr(start, "</script") - start), start));
}

Test(page, base64_matches_the_examples_of_rfc_4648) {
    static const char *const expected[] = {"",         "Zg==",     "Zm8=",    "Zm9v",
                                           "Zm9vYg==", "Zm9vYmE=", "Zm9vYmFy"};
    for (size_t size = 0; size < COUNT_OF(expected); size++) {
        cr_expect_str_eq(until_test_ends(base64_of((const uint8_t *)"foobar", size)),
                         expected[size]);
    }
}

Test(page, refers_to_nothing_outside_itself) {
    succeeded(DESC("run", "bfs", "-g", "comb"));
    const char *page = report_page(NULL);
    EXPECT_HAS(page, "content=\"default-src 'none'; ");
    cr_expect_eq(count_of(page, "://"), count_of(page, "xmlns='http://www.w3.org/2000/svg'"));
    cr_expect_eq(count_of(page, "unsafe-") + count_of(page, " src=") + count_of(page, "url("), 0);
}

Test(page, is_the_same_each_time) {
    succeeded(DESC("run", "bfs", "random", "-g", "comb", "-g", "rings"));
    const char *first = report_page(NULL);
    cr_expect(strcmp(first, report_page(NULL)) == 0);
}

Test(page, keeps_markup_and_malformed_bytes_in_a_name_as_text) {
    scratch_file("<!--<script>\xe2\x80\xa8\xff.grid", "..*\n");
    succeeded(DESC("run", "bfs", "-g", "."));
    const char *page = report_page(NULL);
    cr_expect_eq(count_of(page, "<!--"), 0);
    cr_expect_eq(count_of(page, "<script"), 2);
    cr_expect_str_eq(string_at(data_in(page), "grids.0.name"), "<!--<script>\\u2028\\xff");
}

/* The page of a tournament on one grid, without the time at which it started. */
static json_t *secret_data(const char *name, const char *cells, const char *seed) {
    scratch_file("lost.c", "#include <desc/strategy.h>\n"
                           "static desc_move move(void *state, const desc_view *view) {\n"
                           "    return desc_move_of(DESC_HEAD_A, DESC_SOUTH);\n"
                           "}\n"
                           "const desc_strategy desc_plugin = {1, sizeof(desc_strategy), move};\n");
    succeeded(DESC("run", "bfs", "lost.c", "-g", scratch_file(name, cells), "--seed", seed));
    json_t *data = data_in(report_page("--standings-only"));
    json_object_del(json_at(data, "tournament"), "started");
    return data;
}

Test(page, with_standings_only_cannot_tell_apart_two_suites_that_score_alike) {
    json_t *one = secret_data("one.grid", "..*\n", "1");
    json_t *other = secret_data("other.grid", "..*#.\n.#...\n.....\n", "2");
    cr_expect_str_eq(string_at(one, "tournament.standings.0.total"), "18");
    cr_expect_eq(integer_at(one, "tournament.standings.1.faults"), 1);
    cr_expect(json_equal(one, other));
}

Test(page, of_one_match_has_no_tournament) {
    succeeded(DESC("replay", "bfs", scratch_file("tiny.grid", "...*\n.#..\n"), "-o", "tiny.html"));
    json_t *data = data_in(file_text(scratch_path("tiny.html")));
    cr_expect_eq(integer_at(data, "matches.0.score"), 20 - 2 * 2);
    cr_expect_null(json_object_get(data, "tournament"));
}

/* ---- Keeping to a size ---- */

typedef struct selected {
    size_t size, matches, with_remarks, entrants;
} selected;

static selected select_within(size_t room) {
    desc_error error;
    results all;
    int64_t run;
    store *db = store_open(scratch_path(DEFAULT_DATABASE), STORE_READ, &error);
    cr_assert(db && run_resolve(db, NULL, &run, &error) && results_load(db, run, &all, &error));
    standing *standings = standings_of(&all);
    json_t *data = json_object();
    int64_t *worst_repeats = selection_worst_repeats(db, &all, &error);
    cr_assert(selection_add(data, db, &all, standings, worst_repeats, room, &error));
    free(worst_repeats);

    selected found = {document_data_size(data), .matches = count_at(data, "matches")};
    for (size_t i = 0; i < found.matches; i++) {
        json_t *match = json_array_get(json_at(data, "matches"), i);
        found.with_remarks += json_is_object(json_object_get(match, "remarks"));
        found.entrants |= 1U << integer_at(match, "entrant");
        json_at(data, text_of("cells.%lld", integer_at(match, "grid")));
    }
    json_decref(data);
    free(standings);
    results_free(&all);
    store_close(db);
    return found;
}

Test(page, gives_up_notes_and_marks_before_replays) {
    succeeded(DESC("gen", "scatter", "--count", "10", "-o", "grids"));
    succeeded(DESC("run", "bfs", "coil", "raster", "-g", "grids"));
    selected whole = select_within(SIZE_MAX);
    cr_expect(whole.matches == 30 && whole.with_remarks == 30);

    selected quieter = select_within(whole.size * 3 / 4);
    cr_expect_leq(quieter.size, whole.size * 3 / 4);
    cr_expect(quieter.matches == 30 && quieter.with_remarks > 0 && quieter.with_remarks < 30);

    selected few = select_within(whole.size / 5);
    cr_expect_leq(few.size, whole.size / 5);
    cr_expect(few.matches < 30 && few.with_remarks == 0);
    cr_expect_eq(few.entrants, 7, "every entrant keeps a replay");
}
