/* The recordings that `desc replay --cast` writes. */
#include "tests/support/replays.h"
#include "tests/support/terminal.h"

TestSuite(cast, .init = write_replays);

static json_t *cast_lines(const char *name) {
    char *text = (char *)file_text(scratch_path(name));
    json_t *lines = json_of("[]");
    for (char *line; (line = strsep(&text, "\n")) && *line;) {
        json_array_append(lines, json_of(line));
    }
    return lines;
}

Test(cast, has_a_header_and_an_event_for_each_frame) {
    succeeded(DESC("replay", "mine.json", "--cast", "mine.cast", "--delay", "250"));
    json_t *lines = cast_lines("mine.cast");
    cr_expect_eq(integer_at(lines, "0.version"), 2);
    cr_expect(integer_at(lines, "0.width") == 80 && integer_at(lines, "0.height") == 24);
    cr_assert_eq(json_array_size(lines), 1 + 6);
    for (int frame = 0; frame <= 5; frame++) {
        cr_expect_eq(number_at(lines, text_of("%d.0", frame + 1)), frame * 0.25);
        cr_expect_str_eq(string_at(lines, text_of("%d.1", frame + 1)), "o");
    }
    cr_expect_null(strstr(string_at(lines, "2.2"), "yard"), "only changes are sent");
}

Test(cast, holds_none_of_a_strategys_control_codes) {
    succeeded(DESC("replay", "bad.json", "--cast", "bad.cast"));
    const char *text = file_text(scratch_path("bad.cast"));
    cr_expect_not(strcasestr(text, "\\u0007") || strcasestr(text, "\\u001b]") ||
                  strcasestr(text, "\\u001b[5m") || strcasestr(text, "[2J\\u009b"));
}

Test(cast, plays_in_asciinema_and_ends_on_the_last_frame) {
    if (SHELL("command -v asciinema").status != 0) {
        cr_skip_test("asciinema is not installed");
    }
    succeeded(DESC("replay", "mine.json", "--cast", "mine.cast", "--delay", "1"));
    terminal_open(24, 80);
    terminal_run("asciinema play mine.cast");
    cr_expect_eq(terminal_wait_for_exit(), 0, "%s", terminal_text());
    cr_expect(terminal_is_restored());
    const char *parts[] = {"mine on yard", "B━┓", "5 of 5", "cleared", "then south", "5/5"};
    for (int i = 0; i < 6; i++) {
        EXPECT_HAS(terminal_text(), parts[i]);
    }
    cr_expect_null(strstr(terminal_text(), "east first"));
}
