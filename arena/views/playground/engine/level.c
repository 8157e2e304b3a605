/* Reading, making and choosing a grid. */
#include "arena/views/playground/engine/level.h"

#include <inttypes.h>
#include <string.h>

#include "arena/base/memory.h"
#include "arena/base/value.h"
#include "arena/views/playground/engine/reply.h"
#include "core/formats/grid_file.h"
#include "core/gen/generate.h"

static desc_grid chosen_grid;
static settings chosen_settings;

const desc_grid *level_grid(void) {
    return &chosen_grid;
}

const settings *level_settings(void) {
    return &chosen_settings;
}

/* A file's text, however it is encoded. */
EXPORTED(void decode(const char *name, const void *bytes, size_t size)) {
    desc_error error;
    desc_text text;
    if (reply_status(desc_text_decode(name, bytes, size, &text, &error), &error)) {
        reply_text("text", text.data, text.size);
        desc_text_free(&text);
    }
}

/* ---- Choosing ---- */

static void reply_grid(const desc_grid *grid, const desc_text *text) {
    size_t cols = (size_t)grid->cols;
    uint8_t *cells = allocate((size_t)grid->rows, cols);
    for (int32_t row = 0; row < grid->rows; row++) {
        memcpy(cells + row * cols, desc_grid_at(grid, row, 0), cols);
    }
    char *drawn = must(desc_grid_format(grid));
    reply_number("rows", grid->rows);
    reply_number("cols", grid->cols);
    reply_bytes("cells", cells, grid->rows * cols);
    reply_string("drawn", drawn);
    free(drawn);
    free(cells);
    desc_line first = {0};
    bool has_comment = desc_text_next(text, &first) && *first.start == ';';
    reply_text("comment", first.start + has_comment, has_comment ? first.length - 1 : 0);
}

/* Goes back to the default settings. */
EXPORTED(void choose_grid(const char *name, const void *bytes, size_t size)) {
    desc_error error;
    desc_text text = {0};
    desc_grid_free(&chosen_grid);
    chosen_settings = settings_default();
    if (reply_status(desc_text_decode(name, bytes, size, &text, &error) &&
                         desc_grid_parse(&text, DESC_GRID_FOR_GAME, &chosen_grid, &error),
                     &error)) {
        reply_grid(&chosen_grid, &text);
    }
    desc_text_free(&text);
}

EXPORTED(void choose_setting(const char *section, const char *key, const char *value)) {
    desc_error error;
    reply_status(settings_set(&chosen_settings, section, key, value, &error), &error);
}

EXPORTED(void describe_rules(void)) {
    const desc_rules *rules = &chosen_settings.rules.game;
    reply_number("spam", rules->spam_points);
    reply_number("leftover", rules->leftover_points);
    reply_number("step", rules->step_points);
    reply_number("switch", rules->switch_points);
    reply_number("followsTail", rules->follow_tail);
    desc_rule_set usual = settings_default().rules;
    reply_number("areUsual", memcmp(rules, &usual.game, sizeof *rules) == 0 &&
                                 chosen_settings.rules.on_fault == usual.on_fault);
}

/* ---- Making ---- */

/* Takes over the grid. */
static void reply_file(const char *comment, desc_grid *grid) {
    char *drawn = must(desc_grid_format(grid));
    char *text = string_format("%s%s", comment, drawn);
    reply_string("text", text);
    free(text);
    free(drawn);
    desc_grid_free(grid);
}

/* The file of a grid that is given as a byte to a cell, row by row. */
EXPORTED(void format_grid(const uint8_t *cells, int32_t rows, int32_t cols)) {
    desc_error error;
    desc_grid grid;
    if (reply_status(desc_grid_create(&grid, rows, cols, &error), &error)) {
        for (int32_t row = 0; row < rows; row++) {
            memcpy(desc_grid_at(&grid, row, 0), cells + row * cols, (size_t)cols);
        }
        reply_file("", &grid);
    }
}

EXPORTED(void list_families(void)) {
    for (desc_family family = 0; family < DESC_FAMILY_COUNT; family++) {
        reply_item("families");
        reply_string("name", desc_family_name(family));
    }
}

/* The file that `desc gen` prints. The size and the seed are as they were typed. */
EXPORTED(void generate(desc_family family, const char *size, const char *seed_text)) {
    desc_error error;
    int32_t rows = 0, cols = 0;
    uint64_t seed = 0;
    bool ok = parse_grid_size(size, &rows, &cols, &error) && parse_seed(seed_text, &seed, &error);
    desc_recipe recipe = desc_recipe_of(family, rows, cols, seed);
    desc_grid grid;
    if (reply_status(ok && desc_generate(&recipe, &grid, NULL, &error), &error)) {
        char *comment = string_format("; desc gen %s --size %dx%d --seed %" PRIu64 "\n",
                                      desc_family_name(family), rows, cols, seed);
        reply_file(comment, &grid);
        free(comment);
    }
}
