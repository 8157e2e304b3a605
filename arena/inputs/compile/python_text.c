#include "arena/inputs/compile/python_text.h"

#include <ctype.h>
#include <regex.h>
#include <string.h>

#include "arena/base/path.h"
#include "arena/inputs/compile/snapshot.h"
#include "core/formats/text.h"

enum { MAX_NAMES = 10 * MAX_SOURCE_FILES };

/* In UTF-8 and with plain line ends; "" if it cannot be read. */
static char *text_of(const char *path) {
    desc_text text = {0};
    desc_error ignored;
    bool ok = path_is_plain_file(path) &&
              desc_text_read(path, MAX_SOURCE_MIB * DESC_MIB, &text, &ignored);
    return ok ? text.data : string_copy("");
}

bool python_is_strategy(const char *path) {
    static const char binds_move[] =
        "^def[ \t]+move[ \t]*\\([^,)]*(\\)|$|,[ \t]*([)*/]|$|[^,)]*=))"
        "|^move[ \t]*[:=]"
        "|^from[ \t].*[ \t]import([ \t(][^#]*)?[ \t,(]move[ \t]*([,)#]|$)";
    regex_t pattern;
    if (regcomp(&pattern, binds_move, REG_EXTENDED | REG_NEWLINE | REG_NOSUB) != 0) {
        out_of_memory();
    }
    char *text = text_of(path);
    bool found = regexec(&pattern, text, 0, NULL, 0) == 0;
    free(text);
    regfree(&pattern);
    return found;
}

static bool is_letter(char byte) {
    return isalnum((unsigned char)byte) || byte == '_' || byte & 0x80;
}

/* As `import`, `import_module` and `__import__` do, and "important" does not. */
static bool says_import(const char *at, const char *end) {
    const size_t length = strlen("import");
    while ((at = memmem(at, (size_t)(end - at), "import", length)) &&
           islower((unsigned char)at[length])) {
        at += length;
    }
    return at != NULL;
}

/* The words of a statement, but for the later parts of a dotted name and what follows the `import`
 * of a `from`: those lie within a module that has been named. */
static void add_words(const char *at, const char *end, string_list *names) {
    bool is_from = false;
    for (const char *start = at; at < end && names->count < MAX_NAMES; at++) {
        const char *word = at;
        while (is_letter(*at)) {
            at++;
        }
        char *name = bytes_copy(word, (size_t)(at - word));
        is_from |= strcmp(name, "from") == 0;
        end = is_from && strcmp(name, "import") == 0 ? at : end;
        if (*name && !(word > start + 1 && word[-1] == '.' && is_letter(word[-2]))) {
            string_list_add_new(names, name);
        } else {
            free(name);
        }
    }
}

void python_find_imports(const char *text, string_list *names) {
    for (const char *at = text; *at; at += *at != '\0') {
        const char *start = at;
        for (; *at && !strchr("#;\r\n", *at); at++) {
            at += *at == '\\' ? strspn(at + 1, "\r\n") : 0;
        }
        if (says_import(start, at)) {
            add_words(start, at, names);
        }
        at += *at == '#' ? strcspn(at, "\r\n") : 0;
    }
}

void python_read_imports(const char *path, string_list *names) {
    char *text = text_of(path);
    python_find_imports(text, names);
    free(text);
}
