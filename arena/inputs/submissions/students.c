#include "arena/inputs/submissions/students.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "arena/base/output_file.h"
#include "arena/base/path.h"
#include "arena/inputs/compile/language.h"
#include "arena/inputs/compile/snapshot.h"
#include "arena/inputs/submissions/platform.h"
#include "core/formats/text.h"

typedef struct upload {
    char *path;
    platform_name parts;
} upload;

char *class_entry_refusal(const class_folder *folder, const char *entry, const char *name) {
    const unpacked *archive = folder->archive;
    for (size_t i = 0; i < archive->refused.count; i++) {
        const char *refused = archive->refused.items[i];
        if (strcmp(refused, entry) == 0 || path_beneath(entry, refused)) {
            return string_format("%s cannot be unpacked: %s", name, archive->reasons.items[i]);
        }
    }
    return NULL;
}

/* By student, and of one student's the latest first. */
static int by_student(const void *left, const void *right) {
    const upload *a = left, *b = right;
    int order = strverscmp(a->parts.id, b->parts.id);
    order =
        order ? order : (a->parts.upload < b->parts.upload) - (a->parts.upload > b->parts.upload);
    return order ? order : strcmp(a->path, b->path);
}

static bool write_copy(const desc_bytes *bytes, const char *to, desc_error *error) {
    int file = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    errno = file < 0 ? errno : ENOSPC; /* the cause of a short write */
    bool ok = (file >= 0 && write(file, bytes->data, bytes->size) == (ssize_t)bytes->size) ||
              scratch_fail(strerror(errno), error);
    if (file >= 0) {
        close(file);
    }
    return ok;
}

/* A link, or an earlier upload of the same name, is left out. */
static bool add_loose_file(const upload *file, const char *folder, class_member *student,
                           desc_error *error) {
    char *copy = path_join(folder, file->parts.own_name);
    desc_bytes bytes = {0};
    desc_error unreadable;
    bool ok = true;
    output_protect(file->path);
    if (path_exists(copy) || path_is_link(file->path) || !path_is_plain_file(file->path)) {
        string_list_add(&student->facts.left_out, string_copy(path_name(file->path)));
    } else if (link(file->path, copy) != 0) {
        if (desc_file_read(file->path, PLUGIN_MAX_FILE, &bytes, &unreadable)) {
            ok = write_copy(&bytes, copy, error);
        } else if (!student->work.refusal) {
            student->work.refusal = string_copy(unreadable.message);
        }
    }
    free(bytes.data);
    free(copy);
    return ok;
}

/* A module is imported without its ending. */
static bool is_asked_for(const char *name, const char *numbered, const string_list *files) {
    char *word = language_of(name) && !is_unit_name(name) ? path_stem(name) : string_copy(name);
    bool plainly = false, by_number = false;
    for (size_t i = 0; i < files->count; i++) {
        const char *path = files->items[i];
        desc_text text = {0};
        desc_error unused;
        if (strcmp(path_name(path), numbered) != 0 && (language_of(path) || is_header_name(path)) &&
            desc_text_read(path, MAX_SOURCE_MIB * DESC_MIB, &text, &unused)) {
            plainly |= strstr(text.data, word) != NULL;
            by_number |= strstr(text.data, numbered) != NULL;
        }
        desc_text_free(&text);
    }
    free(word);
    return plainly && !by_number;
}

/* Canvas turns a tuning.h that is handed in again into tuning-1.h, which no include would find. */
static void restore_names(const char *folder) {
    string_list files = {0}, plain = {0}, renamed = {0};
    desc_error unused;
    folder_list(folder, &files, &unused);
    for (size_t i = 0; i < files.count; i++) {
        string_list_add(&plain, name_without_copy_number(path_name(files.items[i])));
    }
    for (size_t i = 0; i < files.count; i++) {
        const char *name = path_name(files.items[i]);
        size_t namesakes = 0;
        for (size_t k = 0; k < files.count; k++) {
            namesakes += strcmp(plain.items[k], plain.items[i]) == 0;
        }
        bool restores = namesakes == 1 && strcmp(name, plain.items[i]) != 0 &&
                        is_asked_for(plain.items[i], name, &files);
        string_list_add(&renamed, path_join(folder, restores ? plain.items[i] : name));
    }
    for (size_t i = 0; i < files.count; i++) {
        rename(files.items[i], renamed.items[i]);
    }
    string_list_free(&renamed);
    string_list_free(&plain);
    string_list_free(&files);
}

static bool add_uploads(const class_folder *folder, const upload *uploads, size_t count,
                        scratch *space, class_member *student, desc_error *error) {
    char *loose = NULL;
    bool ok = true;
    for (const upload *each = uploads; ok && each < uploads + count; each++) {
        const char *own = each->parts.own_name;
        if (!student->work.refusal) {
            student->work.refusal =
                class_entry_refusal(folder, each->path, *own ? own : "its folder");
        }
        if (path_is_folder(each->path) && !path_is_link(each->path)) {
            char *prefix = path_join(own, "");
            submission_add_place(&student->work, each->path, prefix, 0);
            free(prefix);
        } else {
            ok = (loose || scratch_add_folder(space, student->path, &loose, error)) &&
                 add_loose_file(each, loose, student, error);
        }
    }
    if (ok && loose) {
        restore_names(loose);
        submission_add_place(&student->work, loose, "", 0);
    }
    free(loose);
    return ok;
}

/* Two students of one name are told apart by their ids. */
static void list_shared_names(const upload *uploads, size_t count, string_list *shared) {
    string_list names = {0};
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || strcmp(uploads[i].parts.id, uploads[i - 1].parts.id) != 0) {
            string_list_add(&names, string_copy(uploads[i].parts.student));
        }
    }
    string_list_sort(&names);
    for (size_t i = 1; i < names.count; i++) {
        if (strcmp(names.items[i], names.items[i - 1]) == 0) {
            string_list_add(shared, string_copy(names.items[i]));
        }
    }
    string_list_free(&names);
}

static class_member student_of(const platform_name *latest, const char *folder,
                               const string_list *shared) {
    class_member student = {.path = path_join(folder, latest->student),
                            .is_student = true,
                            .facts = {string_copy(latest->id), .lateness = latest->lateness}};
    if (string_list_search(shared, latest->student)) {
        string_append(&student.path, "-%s", latest->id);
    }
    return student;
}

bool students_gather(class_folder *folder, const submission_build *how, class_list *found,
                     desc_error *error) {
    string_list *entries = &folder->entries, shared = {0};
    upload *uploads = allocate(entries->count, sizeof *uploads);
    size_t count = 0, others = 0;
    for (size_t i = 0; i < entries->count; i++) {
        const char *name = path_name(entries->items[i]);
        if (name[0] != '.' && platform_parse(how->rules->layout, name, &uploads[count].parts)) {
            uploads[count++].path = entries->items[i];
        } else {
            entries->items[others++] = entries->items[i];
        }
    }
    entries->count = others;
    qsort(uploads, count, sizeof *uploads, by_student);
    list_shared_names(uploads, count, &shared);
    bool ok = true;
    for (size_t first = 0, end = 0; ok && first < count; first = end) {
        while (end < count && strcmp(uploads[end].parts.id, uploads[first].parts.id) == 0) {
            end++;
        }
        class_member *student = APPEND(found->members, found->count);
        *student = student_of(&uploads[first].parts, folder->shown, &shared);
        ok = add_uploads(folder, uploads + first, end - first, how->space, student, error);
    }
    for (size_t i = 0; i < count; i++) {
        free(uploads[i].path);
        platform_name_free(&uploads[i].parts);
    }
    free(uploads);
    string_list_free(&shared);
    return ok;
}
