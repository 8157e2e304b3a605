/* Writing JSON, with Jansson. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

/* A string from any bytes, made safe as by safe_lines; NULL gives "". */
json_t *json_text(const char *text);

/* A number, or null for NaN and infinity. */
json_t *json_finite(double value);

/* Both release `value`, and write ASCII only. json_print ends the line, and gives a line to each
 * item of the outer two levels; json_print_inline writes no newline at all. */
void json_print(FILE *out, json_t *value);
void json_print_inline(FILE *out, json_t *value);

/* Writes a document piece by piece, an item to a line. Start from {.out = stream}. */
typedef struct json_writer {
    FILE *out;
    int depth;
    bool has_items; /* of the innermost open array or object */
} json_writer;

/* `key` is NULL except in an object. json_put releases `value`. */
void json_open(json_writer *json, const char *key, char bracket);
void json_put(json_writer *json, const char *key, json_t *value);
void json_close(json_writer *json, char bracket);
