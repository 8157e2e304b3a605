/* The parsers behind desc_map_decode, and what they share with other readers. A parser that fails
 * may leave a part of a map, for its caller to free. */
#pragma once

#include "core/formats/grid_file.h"
#include "core/search/map.h"

bool desc_movingai_parse(const desc_text *text, desc_map *map, desc_error *error);
bool desc_maze_parse(const desc_text *text, desc_map *map, desc_error *error);
bool desc_numeric_maze_parse(const desc_text *text, desc_map *map, desc_error *error);

/* Whether bytes that are no map as text were meant as a binary maze. `is_text` says that they
 * decoded, as a maze's do when its high bits are set. */
bool desc_is_binary_maze(const uint8_t *bytes, size_t size, bool is_text);
/* Its message does not name the file. */
bool desc_binary_maze_parse(const uint8_t *bytes, size_t size, desc_map *map, desc_error *error);

/* As desc_text_next, but also skips comments: lines that start with ';' or '#'. */
bool desc_format_next(const desc_text *text, desc_line *line);

/* Characters between blanks, which are spaces, tabs and no-break spaces. It points into a line. */
typedef struct desc_word {
    const char *start;
    size_t length;
} desc_word;

/* Steps to the line's next word, from a zeroed one to its first. */
bool desc_word_next(const desc_line *line, desc_word *word);

/* Whether the word is `lower_case` in any letter case. */
bool desc_word_is(desc_word word, const char *lower_case);

/* False unless it is all digits, with a value up to `max`. */
bool desc_word_number(desc_word word, int32_t max, int32_t *number);

/* How much of the word a message should quote, for "%.*s". */
int desc_word_shown(desc_word word);
