/* Grids that were drawn in a spreadsheet, and what else lies in a folder of grids. */
#include "tests/support/arena.h"

/* For the caller to free. */
static char *board_of(const char *file) {
    succeeded(DESC("play", "bfs", file, "-o", "match.json"));
    return json_dumps(json_at(json_of(RUN("cat", "match.json").out), "grid"), JSON_ENCODE_ANY);
}

Test(spreadsheet_grids, every_way_of_saving_gives_the_same_grid) {
    static const char *const saves[] = {
        ",,,\n,*,,#\n,,,\n#,,*,\n,,,\n",
        ";;;\r\n;*;;#\r\n;;;\r\n#;;*;\r\n;;;\r\n\r\n",
        "\t\t\t\n\t*\t\t#\n\t\t\t\n#\t\t*\t\n\t\t\t",
        "\xEF\xBB\xBFsep=;\r\n.;.;.;.\r\n\"\";\"*\"; ;# \r\n;;;\r\n#;;*;\r\n;;;\r\n",
        "\"; by Ann\";;;\n;;;\n;*;;#\n;;;\n#;;*;\n;;;\n",
        "\n,*,,#\n\n#,,*\n.\n",
    };
    scratch_file("plain.grid", "....\n.*.#\n....\n#.*.\n....\n");
    char *expected = board_of("plain.grid");
    for (size_t i = 0; i < sizeof saves / sizeof *saves; i++) {
        scratch_file("drawn.csv", saves[i]);
        char *found = board_of("drawn.csv");
        cr_expect_str_eq(found, expected, "save %zu: %s", i, found);
        free(found);
    }
    free(expected);
    succeeded(
        SHELL("iconv -f UTF-8 -t UTF-16 drawn.csv >wide.CSV && desc search wide.CSV --brief && "
              "desc solve wide.CSV && desc gen sparse --walls wide.CSV"));
}

Test(spreadsheet_grids, what_is_unclear_is_refused_with_its_place) {
    scratch_file("x.csv", ",,*\n,x,\n");
    EXPECT_REFUSED(DESC("play", "bfs", "x.csv"), "x.csv:2: 'x' in column 2 is not a cell");
    scratch_file("x.csv", ",,*\n \n,#,\n");
    EXPECT_REFUSED(DESC("play", "bfs", "x.csv"), "x.csv:2: this line is empty");
}

Test(spreadsheet_grids, a_folder_gives_them_and_lists_what_it_passes_over) {
    succeeded(RUN("mkdir", "-p", "suite/old"));
    scratch_file("suite/a.grid", "...*\n");
    scratch_file("suite/b.csv", "; secret,,\n,,*\n");
    scratch_file("suite/c.grid.txt", "..*\n");
    scratch_file("suite/marks.csv", "name,mark\nAnn,70\n");
    ran result = succeeded(DESC("run", "bfs", "-g", "suite", "--format", "json"));
    cr_expect_eq(count_at(json_of(result.out), "matches"), 2);
    EXPECT_HAS(result.err, "c.grid.txt, marks.csv, old/\n");
    EXPECT_REFUSED(DESC("report", "-o", "page.html"), "1 grid marked secret");
    scratch_file("suite/typo.csv", ",,*\n,x,\n");
    EXPECT_REFUSED(DESC("run", "bfs", "-g", "suite"), "typo.csv:2");
}
