#include "tests/core/bound/reference.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

#include "core/formats/grid_file.h"
#include "tests/support/files.h"

reference reference_row(const char *set, int row) {
    const char *folder = source_path(text_of("tests/data/reference/%s", set));
    const char *line = file_text(text_of("%s.tsv", folder));
    for (int skipped = 0; skipped <= row; skipped++) {
        line += strcspn(line, "\n") + 1;
    }
    int name_length = (int)strcspn(line, "\t");
    reference entry = {.name = text_of("%.*s", name_length, line)};
    char *rest = (char *)line + name_length;
    for (int column = 0; column < SUITE_COLUMNS && *rest == '\t'; column++) {
        entry.columns[column] = strtoll(rest, &rest, 10);
    }
    desc_error error;
    const char *path = text_of("%s/%s.grid", folder, entry.name);
    cr_assert(desc_grid_read(path, DESC_GRID_FOR_GAME, &entry.grid, &error), "%s", error.message);
    return entry;
}
