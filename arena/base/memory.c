#include "arena/base/memory.h"

#include <stdio.h>
#include <string.h>

void *array_grow(void *items, size_t count, size_t size) {
    /* The capacity is the count rounded up to a power of two, so it need not be stored. */
    if (!items || (count & (count - 1)) == 0) {
        items = must(reallocarray(items, count ? 2 * count : 1, size));
    }
    memset((char *)items + count * size, 0, size);
    return items;
}

char *bytes_copy(const void *bytes, size_t size) {
    char *copy = must(malloc(size + 1));
    if (size > 0) {
        memcpy(copy, bytes, size);
    }
    copy[size] = '\0';
    return copy;
}

char *string_copy_or_null(const char *text) {
    return text ? string_copy(text) : NULL;
}

char *string_copy(const char *text) {
    return must(strdup(text ? text : ""));
}

char *string_format_list(const char *format, va_list values) {
    char *text = NULL;
    return must(vasprintf(&text, format, values) < 0 ? NULL : text);
}

char *string_format(const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *text = string_format_list(format, values);
    va_end(values);
    return text;
}

void string_append(char **text, const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *tail = string_format_list(format, values);
    va_end(values);
    char *whole = string_format("%s%s", *text ? *text : "", tail);
    free(tail);
    free(*text);
    *text = whole;
}

char *string_replace(const char *text, size_t size, const char *part, const char *by) {
    char *result = NULL;
    const char *end = text + size;
    for (const char *found; (found = memmem(text, (size_t)(end - text), part, strlen(part)));) {
        string_append(&result, "%.*s%s", (int)(found - text), text, by);
        text = found + strlen(part);
    }
    string_append(&result, "%.*s", (int)(end - text), text);
    return result;
}

void string_list_add(string_list *list, char *text) {
    *APPEND(list->items, list->count) = text;
}

bool string_list_has(const string_list *list, const char *text) {
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->items[i], text) == 0) {
            return true;
        }
    }
    return false;
}

void string_list_add_new(string_list *list, char *text) {
    if (string_list_has(list, text)) {
        free(text);
    } else {
        string_list_add(list, text);
    }
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void string_list_sort(string_list *list) {
    if (list->count > 0) {
        qsort(list->items, list->count, sizeof *list->items, by_text);
    }
}

bool string_list_search(const string_list *sorted, const char *text) {
    return sorted->count > 0 &&
           bsearch(&text, sorted->items, sorted->count, sizeof *sorted->items, by_text);
}

char *string_list_summary(const string_list *list) {
    enum { MAX_SHOWN = 12 };
    char *text = string_copy("");
    for (size_t i = 0; i < list->count && i < MAX_SHOWN; i++) {
        string_append(&text, "%s%s", i > 0 ? ", " : "", list->items[i]);
    }
    if (list->count > MAX_SHOWN) {
        string_append(&text, " and %zu more", list->count - MAX_SHOWN);
    }
    return text;
}

void string_list_free(string_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i]);
    }
    free(list->items);
    *list = (string_list){0};
}
