#include "tests/support/pages.h"

#include <string.h>

#include "tests/support/files.h"

const char *next_block(const char **page) {
    const char *start = strstr(*page, "\n```");
    if (!start) {
        return NULL;
    }
    start += strlen("\n```");
    const char *end = strstr(start, "\n```\n");
    *page = end + strlen("\n```");
    return text_of("%.*s\n", (int)(end - start), start);
}
