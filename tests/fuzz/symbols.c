/* What is read of other people's object files and shared objects. */
#include "arena/compile/symbols.h"
#include "arena/match/plugin_file.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    desc_bytes file = {bytes_copy(data, size), size};
    symbols all = symbols_read(&file);
    for (size_t i = 0; i < all.defined.count; i++) {
        INSIST(string_list_search(&all.defined, all.defined.items[i]));
    }
    symbols_free(&all);
    string_list versions = elf_versions_needed(&file, "libc.so.6");
    string_list_free(&versions);
    elf_loads_text(&file, "mine.c");
    plugin_needs_executable_stack(&file);
    free(file.data);
    return 0;
}
