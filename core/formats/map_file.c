#include "core/formats/map_file.h"

#include <stdlib.h>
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
        if (strspn(line.start, "0123456789 \t\xC2\xA0") >= line.length) {
            return desc_numeric_maze_parse(text, map, error);
        }
        if (desc_word_is(word, "version")) {
            return desc_fail_at(error, text->name, line.number, 0,
                                "this is a scenario, not a map; name the .map file that it is for");
        }
    }
    return desc_grid_parse(text, DESC_GRID_FOR_SEARCH, &map->grid, error);
}

/* Text comes first, since a text file may happen to have the size of a binary maze. */
bool desc_map_decode(const char *name, const void *bytes, size_t size, desc_map *map,
                     desc_error *error) {
    desc_text text;
    *map = (desc_map){0};
    bool is_text = desc_text_decode(name, bytes, size, &text, error);
    bool ok = is_text && parse_any(&text, map, error);
    desc_text_free(&text);
    if (!ok && desc_is_binary_maze(bytes, size, is_text)) {
        desc_map_free(map);
        ok = desc_binary_maze_parse(bytes, size, map, error) ||
             desc_fail_at(error, name, 0, 0, "%s", error->message);
    }
    if (!ok) {
        desc_map_free(map);
    }
    return ok;
}

bool desc_map_read(const char *path, desc_map *map, desc_error *error) {
    desc_bytes bytes;
    *map = (desc_map){0};
    bool ok = desc_file_read(path, DESC_GRID_MAX_FILE, &bytes, error) &&
              desc_map_decode(path, bytes.data, bytes.size, map, error);
    free(bytes.data);
    return ok;
}
