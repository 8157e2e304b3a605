/* A grid that was drawn in a spreadsheet. */
#include "arena/inputs/grids/drawn_sheet.h"
#include "core/formats/grid_file.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *path = fuzz_file("drawn.csv", data, size);
    desc_text text;
    desc_grid grid;
    desc_error error;
    sheet_is_drawing(path);
    if (grid_text_read(path, &text, &error) &&
        desc_grid_parse(&text, DESC_GRID_FOR_GAME, &grid, &error)) {
        INSIST(desc_grid_count(&grid, DESC_BODY) == 0);
        desc_grid_free(&grid);
    }
    desc_text_free(&text);
    free(path);
    return 0;
}
