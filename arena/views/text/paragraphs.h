/* The program's own prose, wrapped to 80 columns. */
#ifndef ARENA_VIEWS_TEXT_PARAGRAPHS_H
#define ARENA_VIEWS_TEXT_PARAGRAPHS_H

#include <stdio.h>

/* The cursor is at column `indent` already, and later lines start there too. A newline in the text
 * starts a paragraph. The last line is ended. */
void paragraphs_print(FILE *out, const char *text, int indent);

#endif
