/* Damaged and mixed encodings. The expected characters are from the Unicode and code page tables.
 */
#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

#include "core/formats/text.h"

static void expect_decoded(const char *bytes, size_t size, const char *expected) {
    desc_text text;
    desc_error error;
    cr_assert(desc_text_decode("file", bytes, size, &text, &error), "%s", error.message);
    cr_expect_str_eq(text.data, expected);
    desc_text_free(&text);
}

#define EXPECT_DECODED(bytes, expected) expect_decoded(bytes, sizeof(bytes) - 1, expected)

Test(encodings, bytes_that_are_not_utf8_are_windows_1252) {
    EXPECT_DECODED("é\x93\xE9\x94", "é“é”");
    EXPECT_DECODED("\x81\x8D\x8F\x90\x9D", "\uFFFD\uFFFD\uFFFD\uFFFD\uFFFD");
    EXPECT_DECODED("\xC0\xA9", "À©");           /* overlong */
    EXPECT_DECODED("\xED\xB0\xB1", "í°±");      /* a surrogate */
    EXPECT_DECODED("\xF4\xB0\xB1\xB2", "ô°±²"); /* beyond U+10FFFF */
    EXPECT_DECODED("\xE2\x82", "â‚");           /* cut short */
}

Test(encodings, utf16_needs_no_mark_and_survives_lone_surrogates) {
    EXPECT_DECODED("x\0y\0\x3D\xD8\x0D\xDC", "xy\U0001F40D");
    EXPECT_DECODED("\xFE\xFF\xD8\x3D\0x\xDC\x0D\xD8\x3D", "\uFFFDx\uFFFD\uFFFD");
}

Test(encodings, a_character_or_line_end_may_lie_anywhere_in_a_long_file) {
    char bytes[2200], expected[sizeof bytes];
    for (int padding = 0; padding < 2100; padding++) {
        snprintf(bytes, sizeof bytes, "%*s€\r\n\x1A", padding, "");
        snprintf(expected, sizeof expected, "%*s€\n", padding, "");
        expect_decoded(bytes, strlen(bytes), expected);
    }
}
