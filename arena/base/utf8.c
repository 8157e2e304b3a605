#include "arena/base/utf8.h"

#include <locale.h>
#include <pthread.h>
#include <uchar.h>
#include <wchar.h>

enum { LAST_CHARACTER = 0x10FFFF }; /* glibc decodes beyond it */

static locale_t unicode_locale;

static void find_unicode_locale(void) {
    unicode_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
}

/* Returns the locale to go back to. */
static locale_t use_unicode_locale(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_unicode_locale);
    return uselocale(unicode_locale);
}

size_t utf8_decode(const char *bytes, size_t size, uint32_t *character) {
    char32_t found = (uint8_t)*bytes;
    size_t length = 1;
    if (found >= 0x80) {
        locale_t before = use_unicode_locale();
        length = mbrtoc32(&found, bytes, size, &(mbstate_t){0});
        uselocale(before);
    }
    if (length > UTF8_MAX || found > LAST_CHARACTER) {
        return 0;
    }
    *character = found;
    return length;
}

size_t utf8_encode(uint32_t character, char *bytes) {
    locale_t before = use_unicode_locale();
    size_t length = c32rtomb(bytes, character, &(mbstate_t){0});
    uselocale(before);
    return length > UTF8_MAX ? 0 : length;
}

int character_width(uint32_t character) {
    locale_t before = use_unicode_locale();
    int width = wcwidth((wchar_t)character);
    uselocale(before);
    return width < 0 ? 1 : width;
}
