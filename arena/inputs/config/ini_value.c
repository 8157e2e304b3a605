/* Quotes, commas and comments in a value. */
#include "arena/inputs/config/ini.h"

#include <ctype.h>
#include <string.h>

static const char *skip_blanks(const char *at) {
    return at + strspn(at, " \t");
}

/* A '#' inside a word, as in a#1.grid, is part of it. */
static bool starts_comment(const char *at, const char *item) {
    return *at == ';' || (*at == '#' && (at == item || isblank((unsigned char)at[-1]) ||
                                         at[1] == '\0' || isblank((unsigned char)at[1])));
}

/* If a quotation opens at `*at`, steps inside it and returns the mark that closes it. */
static const char *open_quote(const char **at) {
    static const char *const pairs[][2] = {
        {"\"", "\""}, {"'", "'"}, {"\u201C", "\u201D"}, {"\u2018", "\u2019"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        if (strncmp(*at, pairs[i][0], strlen(pairs[i][0])) == 0) {
            *at += strlen(pairs[i][0]);
            return pairs[i][1];
        }
    }
    return NULL;
}

/* Leaves `*at` on the comma, comment or end that follows the item. NULL on failure. */
static char *take_item(const char **at, desc_error *error) {
    const char *start = skip_blanks(*at);
    const char *closer = open_quote(&start);
    const char *end = closer ? strstr(start, closer) : start;
    if (!end) {
        desc_error_set(error, "a quotation is not closed; add %s at its end", closer);
        return NULL;
    }
    if (closer) {
        *at = skip_blanks(end + strlen(closer));
        if (**at && !strchr(",;#", **at)) {
            desc_error_set(error, "text follows a quotation; put the quotes round all of it");
            return NULL;
        }
    } else {
        while (*end && *end != ',' && !starts_comment(end, start)) {
            end++;
        }
        for (*at = end; end > start && isblank((unsigned char)end[-1]);) {
            end--;
        }
    }
    return bytes_copy(start, (size_t)(end - start));
}

bool ini_value_add(ini_value *value, const char *text, size_t length, bool *continues,
                   desc_error *error) {
    char *line = bytes_copy(text, length);
    const char *at = line;
    const char *start = skip_blanks(line);
    size_t parts = 0;
    char *item;
    while ((item = take_item(&at, error))) {
        *continues = !*item;
        parts++;
        if (*item) {
            string_list_add(&value->items, item);
        } else {
            free(item);
        }
        if (*at != ',') {
            break;
        }
        at++;
    }
    if (!value->whole) {
        while (at > start && isblank((unsigned char)at[-1])) {
            at--;
        }
        bool single = parts == 1 && value->items.count == 1;
        value->whole = single ? string_copy(value->items.items[0])
                              : bytes_copy(start, parts > 1 ? (size_t)(at - start) : 0);
    }
    free(line);
    return item != NULL;
}

char *ini_value_single(const ini_value *value) {
    const char *start = value->whole + strspn(value->whole, " ");
    size_t length = strcspn(start, "#");
    while (length > 0 && start[length - 1] == ' ') {
        length--;
    }
    return bytes_copy(start, length);
}

void ini_value_free(ini_value *value) {
    free(value->whole);
    string_list_free(&value->items);
}
