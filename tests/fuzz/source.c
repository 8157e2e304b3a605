/* What is read of other people's C, of the compiler's words on it, and of what their plugins print.
 */
#include <string.h>

#include "arena/base/safe_text.h"
#include "arena/inputs/compile/dependencies.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    desc_bytes text = {bytes_copy(data, size), size};
    string_list names = {0};
    dependencies_parse(text.data, &names);
    dependencies_unlisted(text.data, &names);
    string_list_free(&names);

    char *safe = safe_lines(text.data, size);
    char *again = safe_lines(safe, strlen(safe));
    INSIST(!strpbrk(safe, "\033\a\b\r\177") && !strstr(safe, "\xC2\x9B") && !strcmp(safe, again));
    free(again);
    free(safe);
    free(text.data);
    return 0;
}
