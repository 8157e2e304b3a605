/* A student is known by the platform and id, and in Moodle by the name too, since a group and a
 * participant can have one id there. One who is in two downloads of a run plays once, with the
 * later upload; Moodle's names do not say which that is, so there it is the download named last.
 *
 * mine.c, mine-1.c, mine-UUID.c and "mine (2).c" count as one name, of which the latest upload
 * plays. An include or import of tuning.h gets the latest too, and one of tuning-1.h that very
 * file. */
#include "arena/intake/submissions/students.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "arena/base/console.h"
#include "arena/base/output_file.h"
#include "arena/base/path.h"
#include "arena/compile/owner.h"
#include "arena/intake/submissions/gradescope.h"

char *class_file_rejection(const class_folder *folder, const char *entry, const char *name) {
    const unpacked *archive = folder->archive;
    for (size_t i = 0; i < archive->rejected.count; i++) {
        const char *refused = archive->rejected.items[i];
        if (strcmp(refused, entry) == 0 || path_beneath(entry, refused)) {
            return string_format("%s cannot be unpacked: %s", name, archive->rejections.items[i]);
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

static bool is_taken(const char *folder, const char *name) {
    char *path = path_join(folder, name);
    bool found = path_exists(path);
    free(path);
    return found;
}

/* Canvas turns a tuning.h that is handed in again into tuning-1.h, which no include would find. So
 * a link leads there from each name that it may have had. False if a later upload has one. */
static bool link_former_names(const char *folder, const char *name) {
    bool is_latest = true;
    for (char *former = name_before_copy(name), *next; former; former = next) {
        char *path = path_join(folder, former);
        is_latest &= symlink(name, path) == 0 || errno != EEXIST;
        next = name_before_copy(former);
        free(path);
        free(former);
    }
    return is_latest;
}

/* The student's later uploads are there already. One whose name they have taken keeps the
 * platform's. A link is left out. */
static bool add_loose_file(const upload *file, const char *folder, class_member *student,
                           desc_error *error) {
    output_protect(file->path);
    if (path_is_link(file->path) || !path_is_plain_file(file->path)) {
        string_list_add(&student->facts.left_out, string_copy(path_name(file->path)));
        return true;
    }
    bool is_replaced = is_taken(folder, file->parts.own_name);
    const char *name = is_replaced ? path_name(file->path) : file->parts.own_name;
    char *copy = path_join(folder, name);
    desc_bytes bytes = {0};
    desc_error unreadable;
    bool ok = true;
    if (link(file->path, copy) != 0 && errno != EEXIST) {
        if (desc_file_read(file->path, PLUGIN_MAX_FILE, &bytes, &unreadable)) {
            ok = write_copy(&bytes, copy, error);
        } else if (!student->work.rejection) {
            student->work.rejection = string_copy(unreadable.message);
        }
    }
    /* Without the order of the uploads, a number in a name says nothing. */
    if (is_replaced || (file->parts.upload > 0 && !link_former_names(folder, name))) {
        string_list_add(&student->work.earlier, string_copy(name));
    }
    free(bytes.data);
    free(copy);
    return ok;
}

static bool add_uploads(const class_folder *folder, const upload *uploads, size_t count,
                        scratch *space, class_member *student, desc_error *error) {
    char *loose = NULL;
    bool ok = true;
    for (const upload *each = uploads; ok && each < uploads + count; each++) {
        const char *own = each->parts.own_name;
        if (!student->work.rejection) {
            student->work.rejection =
                class_file_rejection(folder, each->path, *own ? own : "its folder");
        }
        if (!path_exists(each->path) && !path_is_link(each->path) && !student->work.rejection) {
            student->work.rejection =
                string_format("its folder %s is missing", path_name(each->path));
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
        submission_add_place(&student->work, loose, "", 0);
    }
    free(loose);
    return ok;
}

static class_member student_of(const platform_name *latest, const char *folder, layout form) {
    char *name = string_replace(latest->student, strlen(latest->student), "/", "-");
    char *path = path_join(folder, name);
    free(name);
    return (class_member){
        .path = path,
        .student = {.kind = COMPETITOR_STUDENT,
                    .name = string_copy(latest->student),
                    .platform = string_copy(layout_names[form]),
                    .student_id = string_copy(latest->id)},
        .upload = latest->upload,
        .facts = {.lateness = latest->lateness, .team = string_copy_or_null(latest->team)}};
}

/* Where the run of uploads with the id of number `first` ends. */
static size_t end_of_student(const upload_list *all, size_t first) {
    size_t end = first;
    while (end < all->count && strcmp(all->items[end].parts.id, all->items[first].parts.id) == 0) {
        end++;
    }
    return end;
}

/* Two names with one id are two students all the same. Leaves the uploads in order. */
static void sort_by_student(upload_list *all) {
    qsort(all->items, all->count, sizeof *all->items, by_student);
    for (size_t first = 0, end; first < all->count; first = end) {
        end = end_of_student(all, first);
        const platform_name *one = &all->items[first].parts, *other = one;
        for (size_t i = first; i < end; i++) {
            other =
                strcmp(all->items[i].parts.student, one->student) ? &all->items[i].parts : other;
        }
        if (other == one) {
            continue;
        }
        console_warn("%s and %s both have the id %s, so each gets their name added to it",
                     one->student, other->student, one->id);
        for (size_t i = first; i < end; i++) {
            string_append(&all->items[i].parts.id, "-%s", all->items[i].parts.student);
        }
    }
    qsort(all->items, all->count, sizeof *all->items, by_student);
}

static bool is_named(const class_folder *folder, const char *path) {
    return !folder->named || string_list_has(folder->named, path_name(path));
}

static bool take_uploads(class_folder *folder, layout form, upload_list *all, desc_error *error) {
    string_list *entries = &folder->entries;
    char *metadata = NULL;
    size_t others = 0;
    for (size_t i = 0; i < entries->count; i++) {
        upload each = {.path = entries->items[i]};
        if (platform_parse(form, path_name(each.path), &each.parts)) {
            *APPEND(all->items, all->count) = each;
        } else if (form == LAYOUT_GRADESCOPE && !metadata &&
                   platform_of(path_name(each.path)) == form) {
            metadata = each.path;
        } else if (is_named(folder, each.path)) {
            entries->items[others++] = each.path;
        } else {
            free(each.path);
        }
    }
    entries->count = others;
    if (form == LAYOUT_CANVAS) {
        canvas_find_groups(all->items, all->count);
    }
    bool ok = metadata ? gradescope_name_students(metadata, folder->shown, all, error)
                       : form != LAYOUT_GRADESCOPE || all->count == 0 ||
                             desc_fail_at(error, folder->shown, 0, 0,
                                          "it has no " GRADESCOPE_METADATA ", which says whose "
                                          "the submissions are; use Gradescope's whole export");
    free(metadata);
    return ok;
}

bool students_gather(class_folder *folder, const submission_build *how, class_list *found,
                     desc_error *error) {
    layout form = how->rules->layout;
    upload_list all = {0};
    bool ok = take_uploads(folder, form, &all, error);
    if (ok && all.count > 0) {
        sort_by_student(&all);
    }
    for (size_t first = 0, end; ok && first < all.count; first = end) {
        end = end_of_student(&all, first);
        size_t named = first;
        while (named < end && !is_named(folder, all.items[named].path)) {
            named++;
        }
        while (first < named &&
               (named == end || all.items[first].parts.upload > all.items[named].parts.upload)) {
            first++;
        }
        if (first < end) {
            class_member *student = APPEND(found->members, found->count);
            *student = student_of(&all.items[first].parts, folder->shown, form);
            /* Each of Gradescope's folders is a whole submission. */
            size_t count = form == LAYOUT_GRADESCOPE ? 1 : end - first;
            ok = add_uploads(folder, all.items + first, count, how->space, student, error);
        }
    }
    upload_list_free(&all);
    return ok;
}
