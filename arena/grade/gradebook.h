/* Canvas's gradebook export or Moodle's grading worksheet, in any language, and also as a
 * spreadsheet program saves it. */
#pragma once

#include "arena/base/spreadsheet.h"
#include "arena/inputs/config/submission_rules.h"

typedef struct gradebook_student {
    size_t row; /* in the table; never 0, which is the header */
    char *id, *name;
} gradebook_student;

typedef struct gradebook {
    const char *path; /* borrowed */
    layout platform;
    spreadsheet table; /* without blank rows, and each as wide as the header */
    gradebook_student *students;
    size_t count;
    size_t details_end; /* the columns before this one say who a student is */
    size_t column;      /* that takes the marks */
    double points;      /* the most that it takes; 0 if that is not given */
    bool has_byte_order_mark, has_crlf;
} gradebook;

/* `column` is a heading, or for Canvas an assignment's title or id. It may be NULL if there is no
 * choice. Free `book` even after a failure. */
bool gradebook_parse(const char *path, const desc_bytes *bytes, const char *column, gradebook *book,
                     desc_error *error);
bool gradebook_read(const char *path, const char *column, gradebook *book, desc_error *error);
void gradebook_free(gradebook *book);

/* Whether a cell holds that text, but for letter case, blanks and what a spreadsheet does to a
 * number. */
bool gradebook_cell_is(const char *cell, const char *text);

/* In UTF-8, with a delimiter that the platform takes. */
void gradebook_print(FILE *out, const gradebook *book);
