/* Allocation for the arena, which has no way on without memory: these exit with status 2 rather
 * than return NULL. What they return is the caller's to free. */
#pragma once

#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>

#include "core/base/error.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Called once, before any thread is started. */
void memory_prepare(void);

_Noreturn void out_of_memory(void);

/* The bytes that this process could have: the machine's, or less under a container's or the shell's
 * limit. From one thread. */
int64_t memory_total(void);

/* For the result of any other allocating call. */
static inline void *must(void *allocated) {
    if (!allocated) {
        out_of_memory();
    }
    return allocated;
}

/* Zeroed. */
static inline void *allocate(size_t count, size_t size) {
    return must(calloc(count ? count : 1, size));
}

/* Makes room for item number `count` in an array that has only ever been grown by this. */
void *array_grow(void *items, size_t count, size_t size);

/* Adds a zeroed item to such an array, and is a pointer to that item. */
#define APPEND(items, count)                                                                       \
    ((items) = array_grow(items, count, sizeof *(items)), &(items)[(count)++])

/* A copy with a NUL after it. */
char *bytes_copy(const void *bytes, size_t size);
/* NULL is copied as "". */
char *string_copy(const char *text);
/* NULL stays NULL. */
char *string_copy_or_null(const char *text);
char *string_format(const char *format, ...) DESC_PRINTF(1, 2);
char *string_format_list(const char *format, va_list values) DESC_PRINTF(1, 0);
/* Adds to the end of `*text`, which may be NULL. */
void string_append(char **text, const char *format, ...) DESC_PRINTF(2, 3);
/* The first `size` bytes of `text`, with `by` in place of each `part`, which is not empty. */
char *string_replace(const char *text, size_t size, const char *part, const char *by);

typedef struct string_list {
    char **items;
    size_t count;
} string_list;

/* The list takes over `text`. */
void string_list_add(string_list *list, char *text);
/* The same, but a text that is there already is freed instead. */
void string_list_add_new(string_list *list, char *text);
bool string_list_has(const string_list *list, const char *text);
/* By bytes, for string_list_search. */
void string_list_sort(string_list *list);
bool string_list_search(const string_list *sorted, const char *text);
/* The first few, as in "a, b and 7 more". */
char *string_list_summary(const string_list *list);
void string_list_free(string_list *list);
