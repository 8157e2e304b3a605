/* Packing a Python submission: following its imports, and finding the data files that it names.
 * Python's own parser is left out, so each line of a module counts as a name that it imports. */
#include "arena/compile/python.h"

#include <string.h>

#include "arena/compile/compile.h"
#include "arena/compile/interpreter.h"
#include "arena/match/plugin_file.h"
#include "tests/fuzz/fuzz.h"

/* The linker's --wrap puts these in the place of the real ones. */
outline outline_by_lines(const desc_bytes *source) __asm__("__wrap_interpreter_outline");
const char *any_identity(void) __asm__("__wrap_interpreter_identity");

outline outline_by_lines(const desc_bytes *source) {
    enum { MAX_IMPORTS = 4, MAX_NAME = 40 };
    outline found = {.extends_path = source->size % 2};
    char *text = string_copy(source->data);
    for (char *rest = text; rest && found.imports.count < MAX_IMPORTS;) {
        string_list_add(&found.imports, must(strndup(strsep(&rest, "\n"), MAX_NAME)));
    }
    free(text);
    return found;
}

const char *any_identity(void) {
    return "any";
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static char *folder;
    if (!folder) {
        free(fuzz_file("classmate.py", "", 0));
        free(fuzz_file("mine/parts/helper.py", "", 0));
        free(fuzz_file("mine/weights.npy", "1", 1));
        folder = string_format("%s-files/mine", program_invocation_name);
    }
    free(fuzz_file("mine/main.py", data, size));
    string_list units = {0};
    string_list_add(&units, string_copy("main.py"));
    compiled result = {0};
    if (python_pack(&(compile_request){.path = folder, .units = &units}, &result,
                    &(desc_error){0})) {
        INSIST(plugin_worker_kind(&result.plugin) != WORKER_NATIVE);
        for (size_t i = 0; i < result.sources.count; i++) {
            INSIST(!strstr(result.sources.items[i].name, "classmate"));
        }
    }
    compiled_free(&result);
    string_list_free(&units);
    return 0;
}
