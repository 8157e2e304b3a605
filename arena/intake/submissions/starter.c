#include "arena/intake/submissions/starter.h"

#include <string.h>

#include "arena/base/embed.h"
#include "arena/base/path.h"
#include "arena/compile/language.h"
#include "arena/compile/owner.h"
#include "core/formats/text.h"

/* The templates are in the table of languages. */
#define SHIPPED(FILE)                                                                              \
    FILE(bfs, "bfs.c")                                                                             \
    FILE(coil, "coil.c")                                                                           \
    FILE(planner, "planner.c")                                                                     \
    FILE(random, "random.c")                                                                       \
    FILE(raster, "raster.c")                                                                       \
    FILE(sighting, "sighting.c")                                                                   \
    FILE(python_bfs, "examples/bfs.py")                                                            \
    FILE(nearest, "examples/nearest.cpp")

#define EMBED_FILE(name, path) EMBED_TEXT(shipped_##name, "strategies/" path);
SHIPPED(EMBED_FILE)

#define LIST_FILE(name, path) shipped_##name,
static const char *const shipped[] = {SHIPPED(LIST_FILE)};

digest starter_digest(const desc_bytes *text) {
    desc_text decoded;
    desc_error is_binary;
    if (!desc_text_decode("", text->data, text->size, &decoded, &is_binary)) {
        return digest_of(text->data, text->size);
    }
    size_t size = 0;
    for (const char *at = decoded.data; *at; at++) {
        decoded.data[size] = *at;
        size += !strchr(" \t\n", *at);
    }
    digest whole = digest_of(decoded.data, size);
    desc_text_free(&decoded);
    return whole;
}

static bool has_digest(const char *text, size_t size, const digest *wanted) {
    return strcmp(starter_digest(&(desc_bytes){(char *)text, size}).hex, wanted->hex) == 0;
}

/* `desc new` writes the file's name into the template, and the file may have been renamed since. */
static bool is_template(const language *written_in, const desc_bytes *text, const digest *wanted) {
    static const char before_name[] = "desc play ";
    const char *at = strstr(text->data, before_name);
    if (!at) {
        return false;
    }
    at += strlen(before_name);
    char *name = bytes_copy(at, strcspn(at, " \r\n"));
    char *own_name = string_format("template%s", written_in->endings[0]);
    char *named =
        string_replace(written_in->template, strlen(written_in->template), own_name, name);
    bool same = has_digest(named, strlen(named), wanted);
    free(named);
    free(own_name);
    free(name);
    return same;
}

static bool is_in_folder(const char *folder, const char *name, const digest *wanted) {
    const char *ending = strrchr(path_name(name), '.');
    string_list paths = {0};
    desc_error ignored;
    bool found = false;
    folder_find(folder, NULL, &paths, &ignored);
    for (size_t i = 0; ending && !found && i < paths.count; i++) {
        const char *path = paths.items[i];
        desc_bytes text = {0};
        found = (path_has_ending(path, ending) || (language_of(name) && language_of(path))) &&
                path_is_plain_file(path) && source_read(path, path, &text, &ignored) &&
                has_digest(text.data, text.size, wanted);
        free(text.data);
    }
    string_list_free(&paths);
    return found;
}

bool starter_is(const char *name, const desc_bytes *text, const char *provided) {
    digest wanted = starter_digest(text);
    const language *written_in = language_of(name);
    bool found = provided && is_in_folder(provided, name, &wanted);
    if (!written_in) {
        char *installed =
            installed_path(is_header_name(name) ? "include/desc" : "lib/desc/strategies");
        found = found || is_in_folder(installed, name, &wanted);
        free(installed);
        return found;
    }
    for (size_t i = 0; !found && i < COUNT_OF(shipped); i++) {
        found = has_digest(shipped[i], strlen(shipped[i]), &wanted);
    }
    for (size_t i = 0; !found && i < LANGUAGE_COUNT; i++) {
        found = is_template(&languages[i], text, &wanted);
    }
    return found;
}

bool starter_is_all(const source_set *files, const char *provided) {
    for (const named_text *each = files->items; each < files->items + files->count; each++) {
        if ((language_of(each->name) || is_header_name(each->name)) &&
            !starter_is(each->name, &each->text, provided)) {
            return false;
        }
    }
    return files->count > 0;
}
