#include "tests/support/class.h"

#include "tests/support/files.h"

void submit_code(const char *path, const char *body) {
    scratch_file(path,
                 text_of("#include <assert.h>\n#include <desc/strategy.h>\n"
                         "static desc_move go(void *state, const desc_view *view) {\n%s\n}\n"
                         "const desc_strategy desc_plugin = {.abi_version = DESC_ABI_VERSION,\n"
                         "    .size = sizeof(desc_strategy), .move = go};\n",
                         body));
}

void submit_walker(const char *path, int steps) {
    submit_code(path,
                text_of("desc_move east = desc_move_of(DESC_HEAD_A, DESC_EAST);\n"
                        "return view->steps < %d && desc_is_legal(view, east) ? east : DESC_STOP;",
                        steps));
}
