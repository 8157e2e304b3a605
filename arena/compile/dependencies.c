#include "arena/compile/dependencies.h"

#include <limits.h>
#include <string.h>

bool dependencies_parse(const char *said, string_list *paths) {
    const char *at = strstr(said, DEPENDENCY_TARGET ":");
    if (!at) {
        return false;
    }
    char path[PATH_MAX];
    size_t length = 0;
    for (at += strlen(DEPENDENCY_TARGET ":"); *at; at++) {
        bool is_escape =
            at[1] && ((*at == '\\' && strchr(" \t#\n", at[1])) || (*at == '$' && at[1] == '$'));
        at += is_escape;
        if (*at != '\n' && (is_escape || *at != ' ')) {
            path[length] = *at;
            length += length < sizeof path - 1;
        } else if (length > 0) {
            string_list_add(paths, bytes_copy(path, length));
            length = 0;
        }
    }
    return true;
}

void dependencies_unlisted(const char *source, string_list *names) {
    static const char *const words[] = {".incbin", "embed", "__has_include"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        for (const char *at = source; (at = strstr(at, words[i]));) {
            at += strlen(words[i]);
            at += strspn(at, " \t(\\");
            if (*at == '"' || *at == '<') {
                size_t length = strcspn(++at, "\\\">\n");
                string_list_add(names, bytes_copy(at, length));
                at += length;
            }
        }
    }
}
