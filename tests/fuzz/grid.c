/* The text reader gives clean text, and a grid that is read is written back the same. */
#include "tests/fuzz/fuzz.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

#include "core/formats/grid_file.h"
#include "core/game/grid.h"

static void check(const desc_text *text, desc_error *error) {
    INSIST(setlocale(LC_CTYPE, "C.UTF-8") && mbstowcs(NULL, text->data, 0) != (size_t)-1);
    INSIST(strcspn(text->data, "\r") == text->size);
    desc_grid grid;
    desc_grid again;
    if (desc_grid_parse(text, DESC_GRID_FOR_GAME, &grid, error)) {
        char *rows = desc_grid_format(&grid);
        INSIST(desc_grid_parse(&(desc_text){"again", rows, strlen(rows)}, DESC_GRID_FOR_GAME,
                               &again, error));
        INSIST(
            again.rows == grid.rows && again.cols == grid.cols &&
            !memcmp(desc_grid_block(&grid), desc_grid_block(&again), desc_grid_block_size(&grid)));
        desc_grid_free(&again);
        desc_grid_free(&grid);
        free(rows);
    }
}

FUZZ_TEXT(check)
