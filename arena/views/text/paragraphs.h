/* The program's own prose, wrapped to 80 columns. */
#pragma once

#include <stdio.h>

/* The cursor is at column `indent` already, and later lines start there too. A newline in the text
 * starts a paragraph. The last line is ended. */
void paragraphs_print(FILE *out, const char *text, int indent);
