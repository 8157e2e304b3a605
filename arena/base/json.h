/* Writing JSON, with Jansson. */
#ifndef ARENA_BASE_JSON_H
#define ARENA_BASE_JSON_H

#include <jansson.h>
#include <stdio.h>

/* A string from any bytes, made safe as by safe_lines; NULL gives "". */
json_t *json_text(const char *text);

/* A number, or null for NaN and infinity. */
json_t *json_finite(double value);

/* Both release `value`, and write ASCII only. json_print ends the line, and gives a line to each
 * item of the outer two levels; json_print_inline writes no newline at all. */
void json_print(FILE *out, json_t *value);
void json_print_inline(FILE *out, json_t *value);

#endif
