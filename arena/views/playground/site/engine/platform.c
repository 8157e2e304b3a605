/* What the referee takes from the operating system and from libunistring. */
#include <wchar.h>

#include "arena/base/utf8.h"
#include "arena/match/sandbox/shell_limits.h"

/* There is no shell, so none of its limits is ever to blame. */
int64_t shell_hard_limit(int resource) {
    (void)resource;
    return INT64_MAX;
}

limit_words shell_limit_words(int resource) {
    (void)resource;
    return (limit_words){""};
}

/* The engine's locale is UTF-8.
 * NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
int u8_mbtoucr(ucs4_t *character, const uint8_t *bytes, size_t size) {
    wchar_t wide = 0;
    size_t length = mbrtowc(&wide, (const char *)bytes, size, &(mbstate_t){0});
    *character = length > size ? 0xFFFD : (ucs4_t)wide;
    return length > size ? -1 : (int)length + (length == 0);
}

int u8_uctomb_aux(uint8_t *bytes, ucs4_t character, ptrdiff_t size) {
    (void)size; /* it is always UTF8_MAX */
    return (int)wcrtomb((char *)bytes, (wchar_t)character, &(mbstate_t){0});
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
