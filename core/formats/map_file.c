#include "core/formats/map_file.h"

#include <string.h>

#include "core/formats/formats.h"

static bool parse_any(const desc_text *text, desc_map *map, desc_error *error) {
    desc_line line = {0};
    desc_word word = {0};
    if (!desc_text_next(text, &(desc_line){0})) {
        return desc_fail_at(error, text->name, 1, 0,
                            "the file is empty; name a grid, a Moving AI map or a Micromouse maze");
    }
    if (desc_format_next(text, &line) && desc_word_next(&line, &word)) {
        if (desc_word_is(word, "type") || desc_word_is(word, "height") ||
            desc_word_is(word, "width")) {
            return desc_movingai_parse(text, map, error);
        }
        if (strchr("o+|", word.start[0]) && (word.length == 1 || word.start[1] == '-')) {
            return desc_maze_parse(text, map, error);
        }
        if (desc_word_is(word, "version")) {
            return desc_fail_at(error, text->name, line.number, 0,
                                "this is a scenario, not a map; name the .map file that it is for");
        }
    }
    return desc_grid_parse(text, DESC_GRID_FOR_SEARCH, &map->grid, error);
}

bool desc_map_parse(const desc_text *text, desc_map *map, desc_error *error) {
    *map = (desc_map){0};
    if (!parse_any(text, map, error)) {
        desc_map_free(map);
        return false;
    }
    return true;
}

bool desc_map_read(const char *path, desc_map *map, desc_error *error) {
    desc_text text;
    *map = (desc_map){0};
    bool ok =
        desc_text_read(path, DESC_GRID_MAX_FILE, &text, error) && desc_map_parse(&text, map, error);
    desc_text_free(&text);
    return ok;
}
