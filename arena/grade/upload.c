/* Students are matched by the platform's id, and each member of a Moodle group gets the group's
 * mark. In other layouts a submission's id or name must be that of one row: a name, an SIS id, a
 * login or an email address. The cells of those who handed in nothing are left alone, and so is
 * Canvas's EX for an excused student, unless a section gives a mark. */
#include "arena/grade/upload.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "arena/base/console.h"
#include "arena/base/safe_text.h"

/* ---- Whose row is whose ---- */

/* Canvas's own id is left out: an id from elsewhere may be the same number by chance. */
static bool has_detail(const gradebook *book, const gradebook_student *student, const char *text) {
    const string_list *cells = &book->table.rows[student->row];
    for (size_t i = 0; i < book->details_end; i++) {
        if (!gradebook_cell_is(book->table.rows[0].items[i], "ID") &&
            gradebook_cell_is(cells->items[i], text)) {
            return true;
        }
    }
    return false;
}

static bool is_of_platform(const gradebook *book, const competitor *who) {
    return who->platform && strcmp(who->platform, layout_names[book->platform]) == 0;
}

/* Moodle drops or replaces punctuation when it makes a file's name. */
static char *without_punctuation(const char *name) {
    char *kept = string_copy(name), *end = kept;
    for (const char *at = name; *at; at++) {
        if (!isascii(*at) || isalnum((unsigned char)*at)) {
            *end++ = *at;
        }
    }
    *end = '\0';
    return kept;
}

static bool is_downloaded_as(const char *cell, const competitor *who) {
    char *one = without_punctuation(cell), *other = without_punctuation(who->name);
    bool is_same = *one && student_name_is_same(one, other);
    free(other);
    free(one);
    return is_same;
}

/* The group's column comes after the identifier and the name. */
static bool is_in_group(const gradebook *book, const gradebook_student *student,
                        const competitor *who) {
    bool found = false;
    for (size_t i = 2; !found && i < book->details_end; i++) {
        found = is_downloaded_as(book->table.rows[student->row].items[i], who);
    }
    return found;
}

typedef enum clue { BY_PLATFORM_ID, BY_OTHER_ID, BY_NAME, CLUES } clue;

static bool fits(const gradebook *book, const gradebook_student *student, const competitor *who,
                 clue by) {
    if (is_of_platform(book, who)) {
        return by == BY_PLATFORM_ID && strcmp(student->id, who->student_id) == 0;
    }
    if (by == BY_NAME) {
        return has_detail(book, student, who->name) ||
               (!who->student_id && strcmp(student->id, who->name) == 0);
    }
    return by == BY_OTHER_ID && who->student_id && has_detail(book, student, who->student_id);
}

static void take_row(grade *row, const gradebook_student *student) {
    row->gradebook_row = student->row;
    row->gradebook_name = student->name;
}

/* One that fits several rows gets none. */
static const gradebook_student *student_of(const gradebook *book, const competitor *who) {
    const gradebook_student *found = NULL;
    for (clue by = 0; !found && by < CLUES; by++) {
        for (const gradebook_student *each = book->students; each < book->students + book->count;
             each++) {
            if (fits(book, each, who, by)) {
                if (found) {
                    return NULL;
                }
                found = each;
            }
        }
    }
    return found;
}

/* If the entrant is one of Moodle's groups, sets `work` for each of its members. Groups are
 * numbered apart from participants, so its id may be some student's too. */
static bool find_members(const gradebook *book, const graded_work *own, const graded_work **work) {
    const competitor *who = &own->record->who;
    if (book->platform != LAYOUT_MOODLE || !is_of_platform(book, who)) {
        return false;
    }
    const gradebook_student *by_id = student_of(book, who);
    bool may_be_group = !by_id || !is_downloaded_as(by_id->name, who), found = false;
    for (size_t i = 0; may_be_group && i < book->count; i++) {
        if (is_in_group(book, &book->students[i], who)) {
            work[i] = own;
            found = true;
        }
    }
    return found;
}

void gradebook_match(const gradebook *book, grades *sheet) {
    const graded_work **group_work = allocate(book->count, sizeof(graded_work *));
    bool *has_entrant = allocate(book->count, sizeof *has_entrant);
    for (grade *row = sheet->rows; row < sheet->rows + sheet->count; row++) {
        if (grade_is_bundled(row)) {
            continue;
        }
        row->is_group = find_members(book, row->own, group_work);
        const gradebook_student *student =
            row->is_group ? NULL : student_of(book, &row->own->record->who);
        if (student) {
            take_row(row, student);
            has_entrant[student - book->students] = true;
        }
    }
    for (size_t i = 0; i < book->count; i++) {
        if (!has_entrant[i]) {
            grade *row = grades_add_absent(sheet, book->students[i].name);
            row->student_id = book->students[i].id;
            row->work = group_work[i];
            take_row(row, &book->students[i]);
        }
    }
    free(has_entrant);
    free((void *)group_work);
}

/* ---- The marks ---- */

/* Frees `names`. */
static bool check_none(string_list *names, const char *trouble, const char *remedy,
                       desc_error *error) {
    bool is_empty = names->count == 0;
    for (size_t i = 0; i < names->count; i++) {
        console_note("  %s", names->items[i]);
    }
    desc_error_set(error, "%zu submission%s, listed above, %s; %s. Nothing was written",
                   names->count, plural((long long)names->count), trouble, remedy);
    string_list_free(names);
    return is_empty;
}

static bool check_rows(const gradebook *book, const grades *sheet, desc_error *error) {
    string_list strays = {0}, reviews = {0};
    for (const grade *row = sheet->rows; row < sheet->rows + sheet->count; row++) {
        char *who = grade_name_with_id(row);
        if (!row->gradebook_row && !row->is_group && !grade_is_baseline(row) &&
            !(row->own && row->own->record->who.kind == COMPETITOR_SECTION)) {
            string_list_add(&strays, string_format("%s: no one row of %s fits", who, book->path));
        }
        if (row->review) {
            string_list_add(&reviews, string_format("%s: %s", who, row->review));
        }
        free(who);
    }
    bool ok =
        check_none(&strays, "matched no row of the gradebook",
                   "export it again, or give [student ID] exclude = yes", error) &&
        check_none(&reviews, "must have a review first",
                   "settle each in a [student ID] section, with entry, mark or reviewed = yes",
                   error);
    string_list_free(&reviews);
    return ok;
}

static bool check_points(const gradebook *book, const grades *sheet, desc_error *error) {
    const char *heading = book->table.rows[0].items[book->column];
    double top = grades_top_mark(sheet);
    if (isnan(top)) {
        return desc_fail(error,
                         "--gradebook needs marks; give a [grading] scale that fits the run");
    }
    if (book->points > 0 && top > book->points) {
        return desc_fail(error,
                         "the scale's marks go up to %s, but '%.80s' in %s is out of %s; give a "
                         "[grading] scale that ends there, or change the assignment's points",
                         format_real(top).text, heading, book->path,
                         format_real(book->points).text);
    }
    if (top < book->points) {
        console_warn("'%s' is out of %s, but the scale's marks go only up to %s; they are written "
                     "as they are",
                     heading, format_real(book->points).text, format_real(top).text);
    }
    return true;
}

/* Canvas takes more than the points as extra credit, but Moodle passes over such a grade. */
static bool fill_cell(gradebook *book, const grade *row, size_t *filled, desc_error *error) {
    char **cell = &book->table.rows[row->gradebook_row].items[book->column];
    if (book->platform == LAYOUT_MOODLE && book->points > 0 && row->mark > book->points) {
        return desc_fail(error, "%s has the mark %s, but Moodle takes at most %s", row->name,
                         format_real(row->mark).text, format_real(book->points).text);
    }
    if (isnan(row->mark)) {
        console_warn("%s has no mark, so their cell is left as it is", row->name);
    } else if (book->platform == LAYOUT_CANVAS && gradebook_cell_is(*cell, "EX") &&
               isnan(row->set_mark)) {
        console_warn("%s is excused, so their cell is left as it is", row->name);
    } else {
        /* Both platforms take a decimal point in every language. */
        free(*cell);
        *cell = string_format("%.2f", row->mark);
        ++*filled;
    }
    return true;
}

bool gradebook_fill(gradebook *book, const grades *sheet, size_t *filled, desc_error *error) {
    const char **taken_by = allocate(book->table.count, sizeof(char *));
    bool ok = check_points(book, sheet, error) && check_rows(book, sheet, error);
    *filled = 0;
    for (const grade *row = sheet->rows; ok && row < sheet->rows + sheet->count; row++) {
        const char *other = taken_by[row->gradebook_row];
        if (row->gradebook_row) {
            taken_by[row->gradebook_row] = row->name;
            ok = other ? desc_fail(error,
                                   "both %s and %s fit the row of %s in %s; exclude one of them",
                                   other, row->name, row->gradebook_name, book->path)
                       : fill_cell(book, row, filled, error);
        }
    }
    free((void *)taken_by);
    return ok;
}
