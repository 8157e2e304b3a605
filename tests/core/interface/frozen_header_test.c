/* frozen/strategy.h is the header as first published. It is never edited. */
#include "tests/support/process.h"

/* It moves only while all that it reads of the view is as it should be. */
static const char source[] =
    "#include \"strategy.h\"\n"
    "static const desc_param params[] = {\n"
    "    {sizeof(desc_param), DESC_PARAM_INTEGER, \"steps\", \"how far to go\", 1, 0, 9}};\n"
    "static void *start(const desc_view *view) { return (void *)view->rules; }\n"
    "static desc_move move(void *state, const desc_view *view) {\n"
    "    const desc_rules *rules = state;\n"
    "    desc_pos ahead = desc_neighbor(desc_head(view, DESC_HEAD_A), DESC_EAST);\n"
    "    desc_move east = desc_move_of(DESC_HEAD_A, DESC_EAST);\n"
    "    view->clear_marks(view);\n"
    "    view->mark(view, ahead, DESC_MARK_TARGET);\n"
    "    view->note(view, \"east\");\n"
    "    int sound = view->size >= sizeof *view && view->rows == 1 && view->cols == 7 &&\n"
    "        view->length + view->spam_left == 7 && view->score == -50 + 28 * view->steps &&\n"
    "        rules->max_steps == 16 * 7 && view->cpu_left_us(view) <= view->cpu_limit_us &&\n"
    "        desc_cell(view, ahead) == DESC_SPAM && desc_is_legal(view, east);\n"
    "    return sound && view->steps < view->params[0] ? east : DESC_STOP;\n"
    "}\n"
    "const desc_strategy desc_plugin = {\n"
    "    DESC_ABI_VERSION, sizeof(desc_strategy), move, start, 0, \"old\", params, 1, 0};\n";

Test(frozen_header, plays_a_plugin_built_against_the_first_header) {
    scratch_file("old.c", source);
    scratch_file("row.grid", "..*****\n");
    succeeded(RUN("cc", "-shared", "-fPIC", "-fvisibility=hidden", "-I",
                  source_path("tests/core/interface/frozen"), "old.c", "-o", "old.so"));
    json_t *match = DESC_JSON("play", "old.so:steps=3", "row.grid");
    cr_assert_str_eq(string_at(match, "moves"), "EEE");
    cr_assert_str_eq(string_at(match, "outcome"), "stopped");
}
