#include "arena/inputs/config/config.h"

#include "arena/base/memory.h"

void mention_list_add(mention_list *list, const char *text, const char *folder, const char *where) {
    *APPEND(list->items, list->count) =
        (mention){string_copy(text), string_copy(folder), string_copy(where)};
}

void mention_list_free(mention_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i].text);
        free(list->items[i].folder);
        free(list->items[i].where);
    }
    free(list->items);
    *list = (mention_list){0};
}
