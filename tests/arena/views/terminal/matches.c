#include "tests/arena/views/terminal/matches.h"

#include <criterion/criterion.h>
#include <string.h>

#include "arena/base/memory.h"
#include "arena/inputs/replays/replay_file.h"
#include "tests/support/files.h"

const char *replay_file(const char *name, const char *members) {
    char *json =
        until_test_ends(string_format("{'format': 'desc-replay', 'version': 1, %s}", members));
    for (char *quote = json; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    return scratch_file(name, json);
}

const replay *match_of(const char *members) {
    replay *match = until_test_ends(allocate(1, sizeof *match));
    desc_error error;
    cr_assert_eq(replay_read(replay_file("match.json", members), match, &error), REPLAY_VALID, "%s",
                 error.message);
    return match;
}

const char *repeated(const char *text, int times) {
    char *all = until_test_ends(allocate(strlen(text) * (size_t)times + 1, 1));
    for (char *end = all; times > 0; times--) {
        end = stpcpy(end, text);
    }
    return all;
}

const char *open_grid(int rows, int cols) {
    const char *row = repeated(".", cols);
    return text_of("'grid': [%s'%s*']", repeated(text_of("'%s', ", row), rows - 1), row + 1);
}
