/* Settings that are accepted survive being stored. The first line is also tried as --set. */
#include "arena/inputs/config/config.h"

#include <string.h>

#include "arena/base/memory.h"
#include "arena/base/value.h"
#include "tests/fuzz/fuzz.h"

static void check(const desc_text *text, desc_error *error) {
    config all = config_default();
    char *first_line = bytes_copy(text->data, strcspn(text->data, "\n"));
    int32_t rows;
    int32_t cols;
    parse_grid_size(first_line, &rows, &cols, error);
    if (config_assign(&all, first_line, error) || config_parse(&all, text, error)) {
        settings restored;
        json_t *stored = settings_to_json(&all.settings);
        INSIST(settings_from_json(&restored, stored, error));
        json_t *again = settings_to_json(&restored);
        INSIST(json_equal(stored, again));
        json_decref(again);
        json_decref(stored);
    }
    free(first_line);
    config_free(&all);
}

FUZZ_TEXT(check)
