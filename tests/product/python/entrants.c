#include "tests/product/python/entrants.h"

#include "arena/base/memory.h"

const char *python_entrant(const char *text) {
    scratch_file("mine.py", text_of("import desc\n%s\n", text));
    return "mine.py";
}

static const char *indented(const char *body) {
    return until_test_ends(string_replace(body, strlen(body), "\n", "\n    "));
}

const char *python_move(const char *body) {
    return python_entrant(text_of("def move(view):\n    %s", indented(body)));
}

json_t *python_match(const char *entrant) {
    return DESC_JSON("play", entrant, line_grid(), "--set", "limits.wall=5min");
}

void expect_verdict(json_t *match, const char *outcome, const char *detail) {
    cr_expect_str_eq(string_at(match, "outcome"), outcome, "%s", string_at(match, "detail"));
    EXPECT_HAS(string_at(match, "detail"), detail);
}

void expect_passes(const char *grid, const char *body) {
    const char *entrant = python_entrant(text_of("def move(view):\n"
                                                 "    %s\n"
                                                 "    return desc.STOP\n"
                                                 "def raises(kind, function, *arguments):\n"
                                                 "    try:\n"
                                                 "        function(*arguments)\n"
                                                 "    except kind:\n"
                                                 "        return True\n",
                                                 indented(body)));
    expect_verdict(DESC_JSON("play", entrant, grid, "--set", "limits.wall=5min"), "stopped", "");
}

void allow_leaks(void) {
    const char *options = getenv("ASAN_OPTIONS");
    setenv("ASAN_OPTIONS", text_of("%s:detect_leaks=0", options ? options : ""), 1);
}
