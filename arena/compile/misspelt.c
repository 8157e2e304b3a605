#include "arena/compile/misspelt.h"

#include <limits.h>
#include <string.h>

#include <unicase.h>

#include "arena/base/path.h"
#include "arena/compile/job.h"
#include "arena/compile/language.h"
#include "core/formats/text.h"

static bool is_includable(const char *path) {
    return (is_header_name(path) || is_unit_name(path)) && !strpbrk(path_name(path), "\"\n");
}

/* From its last part to its first, in UTF-8. */
static string_list parts_backwards(const char *name) {
    desc_text text = {0};
    desc_error ignored;
    string_list parts = {0};
    char *rest = desc_text_decode("", name, strlen(name), &text, &ignored) ? text.data : NULL;
    for (size_t end = rest ? text.size + 1 : 0; end-- > 0;) {
        if (end == 0 || rest[end - 1] == '/' || rest[end - 1] == '\\') {
            string_list_add(&parts, bytes_copy(rest + end, strcspn(rest + end, "/\\")));
        }
    }
    desc_text_free(&text);
    return parts;
}

/* How many parts at its end `file` has in common with the name, whatever their letter case. */
static size_t parts_alike(const char *file, const string_list *wanted) {
    string_list parts = parts_backwards(file);
    size_t count = 0;
    for (int order = 0; count < parts.count && count < wanted->count; count++) {
        const char *a = parts.items[count], *b = wanted->items[count];
        if (u8_casecmp((const uint8_t *)a, strlen(a), (const uint8_t *)b, strlen(b), NULL,
                       UNINORM_NFD, &order) != 0 ||
            order != 0) {
            break;
        }
    }
    string_list_free(&parts);
    return count;
}

static size_t folders_shared(const char *a, const char *b) {
    size_t count = 0;
    for (; *a && *a == *b; a++, b++) {
        count += *a == '/';
    }
    return count;
}

/* The name from `top` of the file that has most of the name, and of those lies nearest to the unit.
 * NULL if there is none, or a tie. With `whole`, it must be all of the name and no more. */
static char *best_fit(const char *top, const char *unit, const string_list *wanted, bool whole) {
    char *start = path_join(top, ""), *best = NULL;
    string_list paths = {0};
    desc_error ignored;
    int depth =
        whole && wanted->count <= MAX_FOLDER_DEPTH ? (int)wanted->count - 1 : MAX_FOLDER_DEPTH;
    folder_find_within(start, depth, is_includable, &paths, &ignored);
    size_t most = 0;
    for (size_t i = 0; i < paths.count; i++) {
        const char *file = paths.items[i] + strlen(start);
        size_t alike = parts_alike(file, wanted);
        size_t fit = alike * (MAX_FOLDER_DEPTH + 1) + folders_shared(file, unit);
        if (alike >= (whole ? wanted->count : 1) && fit >= most) {
            free(best);
            best = fit > most ? string_copy(file) : NULL;
            most = fit;
        }
    }
    string_list_free(&paths);
    free(start);
    return best;
}

/* clang lists a name with slashes in place of its backslashes, so both spellings get a stub. */
static void add_stubs(snapshot *sources, const char *unit, const char *name, const char *file) {
    char *text = string_format("#include \"" JOB_FOLDER "/%s\"\n", file);
    char *spellings[] = {string_copy(name), string_replace(name, strlen(name), "/", "\\")};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        char *place = string_format("%.*s%s", (int)(path_name(unit) - unit), unit, spellings[i]);
        snapshot_add_stub(sources, place, text);
        free(place);
        free(spellings[i]);
    }
    free(text);
}

bool misspelt_add(snapshot *sources, const char *unit, const char *name, desc_error *error) {
    if (strlen(name) > NAME_MAX) {
        return true;
    }
    string_list wanted = parts_backwards(name);
    char *file = wanted.count == 0
                     ? NULL
                     : best_fit(sources->owned.folder, unit, &wanted, sources->owned.file);
    bool ok = !file || snapshot_add_if_own(sources, ".", file, error);
    if (ok && wanted.count > 0 && sources->provided && !(file && snapshot_file(sources, file))) {
        free(file);
        file = best_fit(sources->provided, "", &wanted, false);
        ok = !file || snapshot_add_provided(sources, file, false, error);
    }
    if (ok && file && snapshot_file(sources, file)) {
        add_stubs(sources, unit, name, file);
    }
    free(file);
    string_list_free(&wanted);
    return ok;
}
