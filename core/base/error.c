#include "core/base/error.h"

#include <stdarg.h>
#include <stdio.h>

void desc_error_set(desc_error *error, const char *format, ...) {
    desc_error next; /* the values may point into the old message */
    va_list values;
    va_start(values, format);
    vsnprintf(next.message, sizeof next.message, format, values);
    va_end(values);
    *error = next;
}

void desc_error_locate(desc_error *error, const char *file, long line, long column) {
    if (line > 0 && column > 0) {
        desc_error_set(error, "%s:%ld:%ld: %s", file, line, column, error->message);
    } else if (line > 0) {
        desc_error_set(error, "%s:%ld: %s", file, line, error->message);
    } else {
        desc_error_set(error, "%s: %s", file, error->message);
    }
}
