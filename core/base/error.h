/* The one way to report a failure: return false, and leave a message for the user. */
#pragma once

#include <stdbool.h>

#define DESC_PRINTF(format_at, values_at) __attribute__((format(printf, format_at, values_at)))

/* A message says what is wrong and what to do about it, with no full stop at its end. It may quote
 * users' text raw: whoever prints it makes it safe. */
typedef struct desc_error {
    char message[2048];
} desc_error;

void desc_error_set(desc_error *error, const char *format, ...) DESC_PRINTF(2, 3);

/* Puts "file:line:column: " before the message. A line or column of 0 is left out. */
void desc_error_locate(desc_error *error, const char *file, long line, long column);

/* These are false, so that `return desc_fail(error, ...)` reports and fails in one step. They are
 * macros so that the compiler and the analyser see the value. */
#define desc_fail(error, ...) (desc_error_set(error, __VA_ARGS__), desc_failure())
#define desc_fail_at(error, file, line, column, ...)                                               \
    (desc_error_set(error, __VA_ARGS__), desc_error_locate(error, file, line, column),             \
     desc_failure())
#define desc_fail_memory(error) desc_fail(error, "out of memory")

static inline bool desc_failure(void) {
    return false;
}
