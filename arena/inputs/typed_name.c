#include "arena/inputs/typed_name.h"

#include <string.h>

#include "arena/base/memory.h"

typed_name typed_name_parse(const char *text, bool (*is_known)(const char *, const void *),
                            const void *context) {
    char *head = string_copy(text), *colon;
    bool known;
    while (!(known = is_known && is_known(head, context)) && (colon = strrchr(head, ':')) &&
           strchr(colon, '=')) {
        *colon = '\0';
    }
    const char *at = known ? NULL : strrchr(head, '@');
    return (typed_name){.head = head,
                        .name = bytes_copy(head, at ? (size_t)(at - head) : strlen(head)),
                        .version = at ? string_copy(at + 1) : NULL,
                        .params = string_copy(text + strlen(head))};
}

typed_name typed_name_copy(const typed_name *parts) {
    return (typed_name){string_copy(parts->head), string_copy(parts->name),
                        string_copy_or_null(parts->version), string_copy(parts->params)};
}

void typed_name_free(typed_name *parts) {
    free(parts->head);
    free(parts->name);
    free(parts->version);
    free(parts->params);
    *parts = (typed_name){0};
}
