#include "arena/base/json.h"

#include <math.h>
#include <string.h>

#include "arena/base/memory.h"
#include "arena/base/safe_text.h"

json_t *json_text(const char *text) {
    char *safe = safe_lines(text, text ? strlen(text) : 0);
    json_t *string = must(json_string(safe));
    free(safe);
    return string;
}

json_t *json_finite(double value) {
    return isfinite(value) ? must(json_real(value)) : json_null();
}

void json_print_inline(FILE *out, json_t *value) {
    json_dumpf(must(value), out, JSON_ENCODE_ANY | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15));
    json_decref(value);
}

static void start_line(const json_writer *json) {
    fprintf(json->out, "\n%*s", 2 * json->depth, "");
}

static void start_item(json_writer *json, const char *key) {
    if (json->depth > 0) {
        fputs(json->has_items ? "," : "", json->out);
        start_line(json);
    }
    if (key) {
        json_print_inline(json->out, json_string(key));
        fputs(": ", json->out);
    }
    json->has_items = true;
}

void json_open(json_writer *json, const char *key, char bracket) {
    start_item(json, key);
    fputc(bracket, json->out);
    json->depth++;
    json->has_items = false;
}

void json_put(json_writer *json, const char *key, json_t *value) {
    start_item(json, key);
    json_print_inline(json->out, value);
}

void json_close(json_writer *json, char bracket) {
    json->depth--;
    if (json->has_items) {
        start_line(json);
    }
    fprintf(json->out, "%c%s", bracket, json->depth == 0 ? "\n" : "");
    json->has_items = true;
}

static void put_by_lines(json_writer *json, const char *key, json_t *value) {
    if (!json_is_array(value) || json_is_number(json_array_get(value, 0))) {
        json_put(json, key, json_incref(value));
        fputs(json->depth == 0 ? "\n" : "", json->out);
        return;
    }
    json_open(json, key, '[');
    for (size_t i = 0; i < json_array_size(value); i++) {
        json_put(json, NULL, json_incref(json_array_get(value, i)));
    }
    json_close(json, ']');
}

void json_print(FILE *out, json_t *value) {
    json_writer json = {.out = out};
    must(value);
    if (json_typeof(value) == JSON_OBJECT) {
        json_open(&json, NULL, '{');
        for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
            put_by_lines(&json, json_object_iter_key(at), json_object_iter_value(at));
        }
        json_close(&json, '}');
    } else {
        put_by_lines(&json, NULL, value);
    }
    json_decref(value);
}
