/* The expected characters are from the Unicode and code page tables. */
#include <criterion/criterion.h>
#include <string.h>

#include "core/formats/text.h"

/* The text, or the message that refuses it. */
static void expect_decoded(const char *bytes, size_t size, const char *expected) {
    desc_text text;
    desc_error error;
    bool ok = desc_text_decode("file", bytes, size, &text, &error);
    cr_expect_str_eq(ok ? text.data : error.message, expected);
    desc_text_free(&text);
}

#define EXPECT_DECODED(bytes, expected) expect_decoded(bytes, sizeof(bytes) - 1, expected)

Test(encodings, a_line_that_is_not_utf8_is_windows_1252_or_latin_1) {
    EXPECT_DECODED("é\nx\n\xE9\né", "é\nx\né\né");
    EXPECT_DECODED("“é”", "“é”");
    EXPECT_DECODED("\x93\xE9\x94", "“é”");
    EXPECT_DECODED("\x80\x80\x80", "€€€");
    EXPECT_DECODED("\xE9\x81", "é\xC2\x81"); /* 0x81 is not in Windows-1252 */
    EXPECT_DECODED("\xC0\xA9", "À©");        /* overlong */
    EXPECT_DECODED("\xED\xB0\xB1", "í°±");   /* a surrogate */
    EXPECT_DECODED("\xE2\x82", "â‚");        /* cut short */
}

Test(encodings, utf16_is_read_in_the_byte_order_of_its_mark) {
    EXPECT_DECODED("\xFF\xFEx\0\xAC\x20\x3D\xD8\x0D\xDC", "x€\U0001F40D");
    EXPECT_DECODED("\xFE\xFF\0x\x20\xAC\xD8\x3D\xDC\x0D", "x€\U0001F40D");
    EXPECT_DECODED("\xFF\xFE", "");
}

Test(encodings, utf16_that_is_unmarked_or_damaged_is_refused) {
    static const char damaged[] = "file: cannot read it as UTF-16, which its first bytes say it "
                                  "is; save the file as plain text in UTF-8";
    EXPECT_DECODED("x\0y\0", "file:1: this is binary data (byte 0x00) or UTF-16 without a "
                             "byte-order mark; save the file as plain text in UTF-8");
    EXPECT_DECODED("\xFE\xFF\xD8\x3D\0x", damaged);
    EXPECT_DECODED("\xFF\xFEx\0y", damaged);
}

Test(encodings, marks_are_dropped_and_line_ends_made_alike) {
    EXPECT_DECODED("\uFEFFa\r\n\uFEFFb\r\r\nc\r\x1A", "a\nb\n\nc\n");
    EXPECT_DECODED("\uFEFF\xE9", "é");
    EXPECT_DECODED("", "");
}
