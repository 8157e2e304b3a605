/* The names that entrants are shown by. One that was entered twice is dropped on the way. */
#include "arena/intake/entrants/roster.h"

#include <string.h>

#include "arena/base/console.h"
#include "arena/base/path.h"
#include "arena/inputs/names.h"

static void rename_entrant(entrant *each) {
    free(each->name);
    each->name = entrant_compose_name(each);
}

/* close_gaps then takes it out of its roster. */
static void drop(entrant *each) {
    entrant_free(each);
    *each = (entrant){0};
}

static void close_gaps(roster *all) {
    size_t kept = 0;
    for (size_t i = 0; i < all->count; i++) {
        if (all->items[i].source) {
            all->items[kept++] = all->items[i];
        }
    }
    all->count = kept;
}

/* Not a section that plays a student's work. */
static bool is_student(const entrant *each) {
    return each->author.kind == COMPETITOR_STUDENT && !each->section;
}

/* The second of a pair is played all the same, and so is a second upload outside a class. */
static void drop_or_number(entrant *repeat, roster_scope scope) {
    if (scope == FIND_PAIR || (scope == FIND_ONE_EACH && is_student(repeat))) {
        string_append(&repeat->suffix, " (2)");
        rename_entrant(repeat);
    } else {
        drop(repeat);
    }
}

/* ---- Students ---- */

static int by_identity(const entrant *a, const entrant *b) {
    char *left = competitor_key(&a->author), *right = competitor_key(&b->author);
    int order = strcmp(left, right);
    free(left);
    free(right);
    return order ? order : strcmp(a->suffix, b->suffix);
}

/* Where the platform does not number its uploads, the one that was entered last is the latest. */
static int latest_first(const void *left, const void *right) {
    const entrant *a = *(entrant *const *)left, *b = *(entrant *const *)right;
    int order = by_identity(a, b);
    order = order ? order : (a->upload < b->upload) - (a->upload > b->upload);
    return order ? order : (a < b) - (a > b);
}

static int by_name(const void *left, const void *right) {
    const entrant *a = *(entrant *const *)left, *b = *(entrant *const *)right;
    return strcmp(a->author.name, b->author.name);
}

/* On Moodle, one who has changed their name cannot be told from a group with their number. */
static void warn_of_same_id(const competitor *one, const competitor *other) {
    if (strcmp(one->platform, other->platform) == 0 &&
        strcmp(one->student_id, other->student_id) == 0 && !competitor_is_same(one, other)) {
        console_warn("%s and %s have the same id, %s, and both play; if they are one person, "
                     "give one a [student NAME] section with exclude = yes",
                     one->name, other->name, one->student_id);
    }
}

/* Returns how many are left, which come first. */
static size_t keep_latest(entrant **students, size_t count) {
    qsort((void *)students, count, sizeof(entrant *), latest_first);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        entrant *each = students[i], *later = kept ? students[kept - 1] : NULL;
        if (later) {
            warn_of_same_id(&later->author, &each->author);
        }
        if (!later || by_identity(each, later) != 0) {
            students[kept++] = each;
            continue;
        }
        if (strcmp(each->source, later->source) != 0 &&
            (!each->upload || each->upload != later->upload)) {
            console_note("desc: student %s is given twice; %s plays, being %s, and not %s",
                         each->author.student_id, later->source,
                         each->upload ? "the later upload" : "named last", each->source);
        }
        drop(each);
    }
    return kept;
}

/* Two students of one name are shown with their ids. */
static void tell_namesakes_apart(entrant **students, size_t count) {
    qsort((void *)students, count, sizeof(entrant *), by_name);
    for (size_t first = 0, end = 0; first < count; first = end) {
        bool is_shared = false;
        for (; end < count && by_name(&students[end], &students[first]) == 0; end++) {
            is_shared |= !competitor_is_same(&students[end]->author, &students[first]->author);
        }
        for (size_t i = first; is_shared && i < end; i++) {
            string_append(&students[i]->source, "-%s", students[i]->author.student_id);
        }
    }
}

static void settle_students(roster *all, roster_scope scope) {
    entrant **students = allocate(all->count, sizeof(entrant *));
    size_t count = 0;
    for (entrant *each = all->items; each < all->items + all->count; each++) {
        if (is_student(each)) {
            students[count++] = each;
        }
    }
    tell_namesakes_apart(students,
                         scope == FIND_MANY_IN_FOLDERS ? keep_latest(students, count) : count);
    free((void *)students);
    close_gaps(all);
}

/* ---- Labels ---- */

void roster_choose_labels(roster *all, roster_scope scope) {
    settle_students(all, scope);
    naming *names = allocate(all->count, sizeof *names);
    for (size_t i = 0; i < all->count; i++) {
        const entrant *each = &all->items[i];
        names[i] = (naming){.path = each->named_by_path ? each->source : NULL,
                            .fixed = each->section ? each->section : each->typed.head,
                            .suffix = each->suffix,
                            .has_no_ending =
                                is_student(each) || (each->work.place_count > 0 &&
                                                     path_is_folder(each->work.places[0].path))};
    }
    names_choose(names, all->count);
    for (size_t i = 0; i < all->count; i++) {
        entrant *each = &all->items[i];
        each->label = names[i].name ? names[i].name : string_copy(all->items[0].label);
        rename_entrant(each);
        if (!names[i].name) {
            drop_or_number(each, scope);
        }
    }
    free(names);
    close_gaps(all);
}

/* They may have been asked for by different names, such as mine@1 and mine.c@1. */
static bool is_same_version(const entrant *a, const entrant *b) {
    if (a->version != b->version || strcmp(a->suffix, b->suffix) != 0) {
        return false;
    }
    competitor first = entrant_competitor(a), second = entrant_competitor(b);
    return competitor_is_same(&first, &second);
}

void roster_show_versions(roster *all, roster_scope scope) {
    for (entrant *each = all->items; each < all->items + all->count; each++) {
        if (!each->version) {
            continue;
        }
        rename_entrant(each);
        for (const entrant *earlier = all->items; each->version && earlier < each; earlier++) {
            if (is_same_version(earlier, each)) {
                drop_or_number(each, scope);
            }
        }
    }
    close_gaps(all);
}
