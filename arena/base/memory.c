#include "arena/base/memory.h"

#include <jansson.h>
#include <malloc.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

#include "arena/base/status.h"

static bool is_limited(void) {
    struct rlimit space, data;
    return getrlimit(RLIMIT_AS, &space) == 0 && getrlimit(RLIMIT_DATA, &data) == 0 &&
           (space.rlim_cur != RLIM_INFINITY || data.rlim_cur != RLIM_INFINITY);
}

void out_of_memory(void) {
    fputs(is_limited()
              ? "desc: out of memory under the shell's limit (`ulimit -v` or `ulimit -d`)\n"
              : "desc: out of memory\n",
          stderr);
    exit(STATUS_ERROR);
}

static void *must_malloc(size_t size) {
    return must(malloc(size));
}

void memory_prepare(void) {
    /* Jansson's parser does not give up when an allocation fails, but tries again for each byte. */
    json_set_alloc_funcs(must_malloc, free);

    /* Each thread would reserve 8 MiB of stack and 64 MiB of heap, which `ulimit` counts. */
    pthread_attr_t threads;
    if (is_limited()) {
        mallopt(M_ARENA_MAX, 1);
        pthread_attr_init(&threads);
        pthread_attr_setstacksize(&threads, 1 << 20);
        pthread_setattr_default_np(&threads);
        pthread_attr_destroy(&threads);
    }
}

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

void string_list_free(string_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i]);
    }
    free(list->items);
    *list = (string_list){0};
}
