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

static void print_items(FILE *out, json_t *array, int indent) {
    fputc('[', out);
    for (size_t i = 0; i < json_array_size(array); i++) {
        fprintf(out, "%s\n%*s", i ? "," : "", indent + 2, "");
        json_print_inline(out, json_incref(json_array_get(array, i)));
    }
    if (json_array_size(array) > 0) {
        fprintf(out, "\n%*s", indent, "");
    }
    fputc(']', out);
}

static void print_value(FILE *out, json_t *value, int indent) {
    if (json_is_array(value) && !json_is_number(json_array_get(value, 0))) {
        print_items(out, value, indent);
    } else {
        json_print_inline(out, json_incref(value));
    }
}

static void print_members(FILE *out, json_t *object) {
    const char *separator = "{\n  ";
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        fputs(separator, out);
        json_print_inline(out, json_string(json_object_iter_key(at)));
        fputs(": ", out);
        print_value(out, json_object_iter_value(at), 2);
        separator = ",\n  ";
    }
    fputs("\n}", out);
}

void json_print(FILE *out, json_t *value) {
    if (json_object_size(must(value)) > 0) {
        print_members(out, value);
    } else {
        print_value(out, value, 0);
    }
    fputc('\n', out);
    json_decref(value);
}
