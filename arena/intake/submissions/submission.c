#include "arena/intake/submissions/submission.h"

#include "arena/base/path.h"
#include "arena/compile/language.h"
#include "arena/intake/submissions/archive.h"

void submission_add_place(submission *work, const char *path, const char *prefix, int nesting) {
    *APPEND(work->places, work->place_count) =
        (file_place){string_copy(path), string_copy(prefix), nesting};
}

void submission_free(submission *work) {
    for (size_t i = 0; i < work->place_count; i++) {
        free(work->places[i].path);
        free(work->places[i].prefix);
    }
    free(work->places);
    string_list_free(&work->earlier);
    free(work->rejection);
    *work = (submission){0};
}

const char *rejection_by_ending(const char *path) {
    static const char *const packed[] = {".gz", ".bz2", ".xz", ".7z", ".rar", NULL};
    static const char *const documents[] = {".txt", ".rtf", NULL};
    if (path_has_ending(path, ".rs")) {
        return "Rust is not compiled here; build it into a .so file and enter that";
    }
    if (path_has_ending(path, ".ipynb")) {
        return "a notebook is not run; export it as a Python script, and hand in that .py file";
    }
    if (path_has_any_ending(path, (const char *const[]){".c++", ".cp", NULL})) {
        return "this ending is not compiled; rename the file to end in .cpp";
    }
    if (path_has_any_ending(path, packed) && !is_archive(path)) {
        return "only zip and tar archives are opened; unpack this one into a sub-folder";
    }
    char *stem = path_stem(path);
    bool is_source = path_has_any_ending(path, documents) && language_of(stem);
    free(stem);
    return is_source
               ? "a source was saved as a document; save it as plain text, without the last ending"
               : NULL;
}

char *submission_left_out_note(const submission_facts *facts) {
    string_list code = {0};
    for (size_t i = 0; i < facts->left_out.count; i++) {
        const char *name = facts->left_out.items[i];
        if (!name_is_clutter(path_name(name)) &&
            (is_source_name(name) || path_has_ending(name, ".so") || is_archive(name) ||
             rejection_by_ending(name))) {
            string_list_add(&code, string_copy(name));
        }
    }
    char *played = string_list_summary(&facts->files), *others = string_list_summary(&code);
    char *note = code.count > 0 ? string_format("%s played, and not %s", played, others) : NULL;
    free(others);
    free(played);
    string_list_free(&code);
    return note;
}
