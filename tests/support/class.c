#include "tests/support/class.h"

#include "tests/support/process.h"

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

json_t *row_of(const char *name) {
    json_t *sheet = DESC_JSON("grade");
    for (size_t i = 0; i < json_array_size(sheet); i++) {
        if (strcmp(string_at(json_array_get(sheet, i), "strategy"), name) == 0) {
            return json_array_get(sheet, i);
        }
    }
    cr_assert_fail("%s has no row in\n%s", name, DESC("grade").out);
    return NULL;
}

static const char *words_at(json_t *row, const char *key) {
    const char *words = "";
    for (size_t i = 0; i < count_at(row, key); i++) {
        words = text_of("%s %s", words, string_at(row, text_of("%s.%zu", key, i)));
    }
    return words;
}

const char *verdict_on(const char *name) {
    json_t *row = row_of(name);
    if (strcmp(string_at(row, "status"), "rejected") == 0) {
        return text_of("rejected: %s", string_at(row, "reason"));
    }
    return text_of("%lld%s |%s", integer_at(row, "total"), words_at(row, "files"),
                   words_at(row, "left_out"));
}
