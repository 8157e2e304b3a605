#include "arena/views/terminal/utf8_locale.h"

#include <langinfo.h>
#include <locale.h>
#include <string.h>

#include "arena/base/memory.h"

/* Containers and remote logins often name a UTF-8 locale that is not installed. */
static bool names_utf8_locale(void) {
    static const char *const variables[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *name = getenv(variables[i]);
        if (name && *name) {
            return strcasestr(name, "UTF-8") || strcasestr(name, "utf8");
        }
    }
    return false;
}

const char *utf8_locale_name(void) {
    locale_t users = newlocale(LC_CTYPE_MASK, "", (locale_t)0);
    if (!users) {
        return names_utf8_locale() ? "C.UTF-8" : NULL;
    }
    bool is_utf8 = strcmp(nl_langinfo_l(CODESET, users), "UTF-8") == 0;
    freelocale(users);
    return is_utf8 ? "" : NULL;
}
