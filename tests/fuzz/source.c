/* What is read of other people's C, of the compiler's words on it, and of what their plugins print.
 */
#include <string.h>

#include "arena/base/safe_text.h"
#include "arena/compile/dependencies.h"
#include "arena/compile/diagnosis.h"
#include "tests/fuzz/fuzz.h"

static void check_messages(desc_bytes said) {
    job_result build = {.ending = JOB_FAILED, .said = said};
    snapshot sources = {.owned.folder = "/nowhere", .shown_folder = "mine/"};
    char *made[] = {diagnosis_messages(&build, &sources), diagnosis_rejection(&build, &sources),
                    diagnosis_for_author(&build, &sources, false)};
    for (size_t i = 0; i < COUNT_OF(made); i++) {
        INSIST(!strchr(made[i], '\033'));
        free(made[i]);
    }
    diagnosis_lacks_header(&build);
    diagnosis_blames_source(&build);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    desc_bytes text = {bytes_copy(data, size), size};
    string_list names = {0};
    dependencies_parse(text.data, &names);
    dependencies_unlisted(text.data, &names);
    string_list_free(&names);
    check_messages(text);

    char *safe = safe_lines(text.data, size);
    char *again = safe_lines(safe, strlen(safe));
    INSIST(!strpbrk(safe, "\033\a\b\r\177") && !strstr(safe, "\xC2\x9B") && !strcmp(safe, again));
    free(again);
    free(safe);
    free(text.data);
    return 0;
}
