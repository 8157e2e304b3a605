#include "arena/compile/source_set.h"

#include <string.h>

#include "arena/base/memory.h"
#include "arena/compile/language.h"
#include "core/formats/text.h"

/* Compilers take every other way of saving a file, but not Notepad's "Unicode". */
static void convert_utf16(desc_bytes *bytes) {
    bool is_marked =
        strncmp(bytes->data, "\xFF\xFE", 2) == 0 || strncmp(bytes->data, "\xFE\xFF", 2) == 0;
    desc_text text;
    desc_error ignored;
    if (is_marked && desc_text_decode("", bytes->data, bytes->size, &text, &ignored)) {
        free(bytes->data);
        *bytes = (desc_bytes){text.data, text.size};
    }
}

bool source_read(const char *path, const char *name, desc_bytes *text, desc_error *error) {
    bool ok = desc_file_read(path, MAX_SOURCE_MIB * DESC_MIB, text, error);
    if (ok && (language_of(name) || is_header_name(name))) {
        convert_utf16(text);
    }
    return ok;
}

void source_set_add(source_set *files, const char *name, const desc_bytes *text) {
    named_text *place = APPEND(files->items, files->count);
    for (; place > files->items && strcmp(place[-1].name, name) > 0; place--) {
        place[0] = place[-1];
    }
    *place = (named_text){string_copy(name), {bytes_copy(text->data, text->size), text->size}};
}

void source_set_free(source_set *files) {
    for (size_t i = 0; i < files->count; i++) {
        free(files->items[i].name);
        free(files->items[i].text.data);
    }
    free(files->items);
    *files = (source_set){0};
}

digest source_set_digest(const source_set *files) {
    digest *parts = allocate(files->count, 2 * sizeof *parts);
    for (size_t i = 0; i < files->count; i++) {
        parts[2 * i] = digest_of_text(files->items[i].name);
        parts[2 * i + 1] = digest_of(files->items[i].text.data, files->items[i].text.size);
    }
    digest whole = digest_of(parts, 2 * files->count * sizeof *parts);
    free(parts);
    return whole;
}
