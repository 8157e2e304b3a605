/* A file of feedback for each student, under a name that is safe and no one else's. */
#include "arena/views/grade/feedback.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "arena/base/console.h"
#include "arena/base/output_file.h"
#include "arena/base/path.h"
#include "arena/base/safe_text.h"
#include "arena/base/utf8.h"

enum { MAX_STEM_BYTES = 100 };

typedef struct feedback_file {
    const grade *row;
    char *stem;
} feedback_file;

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

static int by_stem(const void *left, const void *right) {
    return strcasecmp(((const feedback_file *)left)->stem, ((const feedback_file *)right)->stem);
}

/* A name that was changed, or that differs from another only in case, gets a hash of the whole
 * name after a '~', which no stem has. */
static char *file_name(const feedback_file *files, size_t count, size_t index) {
    const feedback_file *file = &files[index];
    bool is_plain = strcmp(file->stem, file->row->name) == 0 &&
                    (index == 0 || by_stem(file - 1, file) != 0) &&
                    (index + 1 == count || by_stem(file, file + 1) != 0);
    return is_plain
               ? string_format("%s.txt", file->stem)
               : string_format("%s~%.16s.txt", file->stem, digest_of_text(file->row->name).hex);
}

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

bool feedback_write_all(const char *folder, const grades *sheet, desc_error *error) {
    feedback_file *files = allocate(sheet->count, sizeof *files);
    size_t count = 0;
    for (const grade *row = sheet->rows; row < sheet->rows + sheet->count; row++) {
        if (!*row->record->bundled_as) {
            files[count++] = (feedback_file){row, safe_stem(row->name)};
        }
    }
    qsort(files, count, sizeof *files, by_stem);
    bool ok = folder_create(folder, error);
    for (size_t i = 0; ok && i < count; i++) {
        char *name = file_name(files, count, i), *path = path_join(folder, name);
        char *text = feedback_text(sheet, files[i].row, true);
        ok = output_write(path, text, error);
        free(text);
        free(path);
        free(name);
    }
    if (ok) {
        console_note("Wrote feedback for %zu student%s in %s", count, plural((long long)count),
                     folder);
        warn_of_others(folder, count);
    }
    for (size_t i = 0; i < count; i++) {
        free(files[i].stem);
    }
    free(files);
    return ok;
}
