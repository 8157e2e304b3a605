#include "arena/views/grade/student_files.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "arena/base/console.h"
#include "arena/base/output_file.h"
#include "arena/base/path.h"
#include "arena/base/safe_text.h"
#include "arena/base/utf8.h"
#include "arena/base/zip_file.h"
#include "arena/contest/versions.h"
#include "arena/store/sources.h"
#include "arena/views/grade/feedback.h"

enum { MAX_STEM_BYTES = 100 };

/* ---- Names ---- */

/* Without what means something to a file system, and starting like no flag or hidden file. */
static char *safe_stem(const char *name) {
    char *stem = allocate(MAX_STEM_BYTES + UTF8_MAX, 1), *end = stem;
    for (const char *at = name; *at && end < stem + MAX_STEM_BYTES;) {
        uint32_t character;
        size_t length = utf8_decode(at, strnlen(at, UTF8_MAX), &character);
        bool is_safe =
            length > 1 || isalnum((unsigned char)*at) || (at > name && strchr(" -_.,'()+@", *at));
        end = is_safe ? mempcpy(end, at, length) : stpcpy(end, "_");
        at += length ? length : 1;
    }
    return stem;
}

static char *own_name(const grade *row) {
    return row->own ? string_copy(row->own->record->feedback_name) : grade_name_with_id(row);
}

/* One for each row. A name that was changed, or that differs from another only in case, gets a hash
 * of the whole name after a '~', which no stem has. */
static string_list unique_stems(const grades *sheet) {
    string_list names = {0}, stems = {0};
    for (size_t i = 0; i < sheet->count; i++) {
        string_list_add(&names, grade_is_bundled(&sheet->rows[i]) ? string_copy("")
                                                                  : own_name(&sheet->rows[i]));
    }
    for (size_t i = 0; i < names.count; i++) {
        char *stem = safe_stem(names.items[i]);
        bool is_plain = strcmp(stem, names.items[i]) == 0;
        for (size_t k = 0; is_plain && k < names.count; k++) {
            is_plain = k == i || strcasecmp(stem, names.items[k]) != 0;
        }
        if (!is_plain) {
            string_append(&stem, "~%.16s", digest_of_text(names.items[i]).hex);
        }
        string_list_add(&stems, stem);
    }
    string_list_free(&names);
    return stems;
}

static bool is_from_moodle(const grade *row) {
    const char *platform = row->work ? row->work->record->who.platform : NULL;
    return platform && strcmp(platform, layout_names[LAYOUT_MOODLE]) == 0;
}

/* Moodle cuts this at each '_', and goes by the id alone. */
static char *moodle_name(const char *name, const char *id) {
    char *stem = safe_stem(name);
    for (char *at = stem; (at = strchr(at, '_'));) {
        *at = at == stem ? 'x' : ' ';
    }
    string_append(&stem, "_%s_assignsubmission_file_feedback.txt", id);
    return stem;
}

/* ---- Feedback ---- */

/* Old feedback beside the new could be sent out by mistake. */
static void warn_of_others(const char *folder, size_t written) {
    string_list paths = {0};
    desc_error unused;
    size_t found = 0;
    folder_list(folder, &paths, &unused);
    for (size_t i = 0; i < paths.count; i++) {
        found += path_has_ending(paths.items[i], ".txt");
    }
    if (found > written) {
        console_warn("%s also holds %zu older .txt file%s, not of this run", folder,
                     found - written, plural((long long)(found - written)));
    }
    string_list_free(&paths);
}

static bool write_folder(const char *folder, const string_list *names, const string_list *texts,
                         desc_error *error) {
    bool ok = folder_create(folder, error);
    for (size_t i = 0; ok && i < names->count; i++) {
        char *path = path_join(folder, names->items[i]);
        ok = output_write(path, texts->items[i], error);
        free(path);
    }
    return ok;
}

/* NULL for one who gets no file there. */
static char *name_in_archive(const grade *row, const char *stem, const gradebook *book) {
    if (book && book->platform == LAYOUT_MOODLE) {
        /* Below its header, a worksheet has nothing but students. */
        const gradebook_student *student =
            row->gradebook_row ? &book->students[row->gradebook_row - 1] : NULL;
        return student ? moodle_name(student->name, student->id) : NULL;
    }
    if (!is_from_moodle(row)) {
        return string_format("%s.txt", stem);
    }
    if (!row->student_id) {
        console_warn("%s gets no feedback, since Moodle needs their id; give --gradebook",
                     row->name);
        return NULL;
    }
    return moodle_name(row->own ? row->own->record->who.name : row->name, row->student_id);
}

bool feedback_write_all(const char *path, const grades *sheet, const gradebook *book,
                        desc_error *error) {
    bool is_archive = path_has_ending(path, ".zip");
    string_list stems = unique_stems(sheet), names = {0}, texts = {0};
    for (size_t i = 0; i < sheet->count; i++) {
        const grade *row = &sheet->rows[i];
        char *name = grade_is_bundled(row) ? NULL
                     : is_archive          ? name_in_archive(row, stems.items[i], book)
                                           : string_format("%s.txt", stems.items[i]);
        if (name) {
            string_list_add(&names, name);
            string_list_add(&texts, feedback_text(sheet, row, true));
        }
    }
    bool ok = (is_archive ? zip_file_write : write_folder)(path, &names, &texts, error);
    if (ok) {
        console_note("Wrote feedback for %zu student%s in %s", names.count,
                     plural((long long)names.count), path);
        warn_of_others(path, names.count);
    }
    string_list_free(&texts);
    string_list_free(&names);
    string_list_free(&stems);
    return ok;
}

/* ---- Sources ---- */

/* Adds them as NAME/FILE. */
static bool gather_sources(store *db, const grade *row, const char *stem, source_set *all,
                           desc_error *error) {
    source_set own = {0};
    bool ok = sources_recall(db, &row->own->record->sources, &own, error);
    if (ok && own.count == 0) {
        console_warn("%s: " NO_SOURCE_KEPT, row->name);
    }
    for (size_t i = 0; i < own.count; i++) {
        if (!source_leaves_folder(own.items[i].name)) {
            char *name = path_join(stem, own.items[i].name);
            source_set_add(all, name, &own.items[i].text);
            free(name);
        }
    }
    source_set_free(&own);
    return ok;
}

static bool is_among(const char *path, const char *name, const source_set *files) {
    for (const named_text *each = files->items; each < files->items + files->count; each++) {
        if (strcmp(each->name, name) == 0) {
            desc_bytes text;
            bool is_same = desc_file_read(path, each->text.size + 1, &text, &(desc_error){0}) &&
                           text.size == each->text.size &&
                           memcmp(text.data, each->text.data, text.size) == 0;
            free(text.data);
            return is_same;
        }
    }
    return false;
}

/* Older files would be compared as if they had played, and others may be someone's work. */
static bool check_only_these(const char *top, const source_set *files, desc_error *error) {
    string_list paths = {0};
    char *prefix = path_join(top, "");
    bool ok = !path_exists(top) || folder_list(top, &paths, error);
    for (size_t i = 0; ok && i < paths.count; i++) {
        const char *path = paths.items[i];
        ok = path_is_folder(path) && !path_is_link(path)
                 ? folder_list(path, &paths, error)
                 : is_among(path, path + strlen(prefix), files) ||
                       desc_fail(error,
                                 "--sources: %s is not a file that played in this run; name a new "
                                 "folder, or remove this one",
                                 path);
    }
    free(prefix);
    string_list_free(&paths);
    return ok;
}

bool sources_write_all(store *db, const char *folder, const grades *sheet, desc_error *error) {
    string_list stems = unique_stems(sheet);
    source_set files = {0};
    size_t count = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < stems.count; i++) {
        const grade *row = &sheet->rows[i];
        size_t before = files.count;
        if (row->own && row->own == row->work && row->own->standing && !grade_is_bundled(row)) {
            ok = gather_sources(db, row, stems.items[i], &files, error);
        }
        count += files.count > before;
    }
    ok = ok && check_only_these(folder, &files, error) && folder_create(folder, error);
    for (size_t i = 0; ok && i < files.count; i++) {
        ok = source_write_into(folder, &files.items[i], error);
    }
    if (ok) {
        console_note("Wrote the sources of %zu student%s in %s", count, plural((long long)count),
                     folder);
    }
    source_set_free(&files);
    string_list_free(&stems);
    return ok;
}
