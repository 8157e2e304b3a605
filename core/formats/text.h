/* The one reader of text files. Whatever saved a file, its parser sees UTF-8 with "\n" line
 * ends, no byte-order mark and no NUL.
 *
 * It takes UTF-8, and UTF-16 with a byte-order mark. A line that is not UTF-8 is read as
 * Windows-1252 or Latin-1. The locale changes no result. */
#pragma once

#include "core/formats/file.h"

typedef struct desc_text {
    const char *name; /* for messages; borrowed */
    char *data;       /* ends in a NUL */
    size_t size;
} desc_text;

/* Takes UTF-8, UTF-16 with a byte-order mark, Windows-1252 and Latin-1, with LF, CRLF or CR line
 * ends. Binary data is an error. */
bool desc_text_decode(const char *name, const void *bytes, size_t size, desc_text *text,
                      desc_error *error);
bool desc_text_read(const char *path, size_t limit, desc_text *text, desc_error *error);
void desc_text_free(desc_text *text);

/* One line without the blanks at either end. It points into the text, so no NUL ends it. */
typedef struct desc_line {
    const char *start;
    size_t length;
    long number; /* from 1 */
    long column; /* of `start`, from 1 */
    size_t next; /* where the following line starts */
} desc_line;

/* Steps to the next line that is not blank: `for (desc_line l = {0}; desc_text_next(t, &l);)`. */
bool desc_text_next(const desc_text *text, desc_line *line);

/* Names the character at `at` for a message: 'x', a tab, '…' (U+2026). Returns `name->text`. */
typedef struct desc_character_name {
    char text[32];
} desc_character_name;
const char *desc_character_name_of(const char *at, desc_character_name *name);
