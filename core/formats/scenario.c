#include "core/formats/scenario.h"

#include <stdlib.h>
#include <string.h>

#include "core/formats/formats.h"

/* The fields after the bucket and the map's name. x is the column. */
enum { WIDTH, HEIGHT, START_X, START_Y, GOAL_X, GOAL_Y, LENGTH, LAST_FIELDS };
static const char *const FIELD_NAMES[LAST_FIELDS] = {"width",  "height", "start x", "start y",
                                                     "goal x", "goal y", "length"};

typedef struct fields {
    desc_word bucket, map_name, last[LAST_FIELDS];
} fields;

/* Tabs separate the fields in some files and spaces in others, and a map's name may hold spaces.
 * So the name is whatever lies between the first word and the last seven. */
static bool split(const desc_line *line, fields *found) {
    size_t count = 0;
    for (desc_word word = {0}; desc_word_next(line, &word);) {
        count++;
    }
    if (count < 2 + LAST_FIELDS) {
        return false;
    }
    desc_word word = {0};
    for (size_t i = 0; desc_word_next(line, &word); i++) {
        if (i == 0) {
            found->bucket = word;
        } else if (i >= count - LAST_FIELDS) {
            found->last[i - (count - LAST_FIELDS)] = word;
        } else {
            found->map_name.start = i == 1 ? word.start : found->map_name.start;
            found->map_name.length = (size_t)(word.start + word.length - found->map_name.start);
        }
    }
    return true;
}

static bool parse_numbers(const fields *found, int32_t *numbers, desc_error *error) {
    for (int i = 0; i < LENGTH; i++) {
        desc_word word = found->last[i];
        if (!desc_word_number(word, DESC_GRID_MAX_SIDE, &numbers[i])) {
            return desc_fail(error, "the %s is \"%.*s\"; make it a whole number from 0 to %d",
                             FIELD_NAMES[i], desc_word_shown(word), word.start, DESC_GRID_MAX_SIDE);
        }
    }
    /* The length allows diagonal steps, so its value is of no use here. */
    desc_word length = found->last[LENGTH];
    return strspn(length.start, "0123456789.,eE+-") >= length.length ||
           desc_fail(error, "the length is \"%.*s\"; make it a number, or 0",
                     desc_word_shown(length), length.start);
}

/* The first query names the map, and the others must agree with it. */
static bool note_map(desc_scenario *scenario, desc_word name, const int32_t *numbers,
                     desc_error *error) {
    if (!scenario->map_name) {
        scenario->map_name = strndup(name.start, name.length);
        scenario->rows = numbers[HEIGHT];
        scenario->cols = numbers[WIDTH];
        return scenario->map_name || desc_fail_memory(error);
    }
    if (strncmp(scenario->map_name, name.start, name.length) != 0 ||
        scenario->map_name[name.length] != '\0' || scenario->rows != numbers[HEIGHT] ||
        scenario->cols != numbers[WIDTH]) {
        return desc_fail(error,
                         "the map's name or size differs from that on line %ld; keep the queries "
                         "for each map in a file of their own",
                         scenario->queries[0].line);
    }
    return true;
}

static bool add_query(desc_scenario *scenario, const desc_line *line, desc_error *error) {
    fields found = {0};
    int32_t bucket, numbers[LENGTH];
    if (!split(line, &found) || !desc_word_number(found.bucket, INT32_MAX, &bucket)) {
        return desc_fail(error, "this is not a query; give bucket, map, width, height, start x, "
                                "start y, goal x, goal y and length, with tabs between, or start "
                                "a title or comment with ';'");
    }
    if (!parse_numbers(&found, numbers, error) ||
        !note_map(scenario, found.map_name, numbers, error)) {
        return false;
    }
    scenario->queries[scenario->count++] = (desc_query){
        .from = {numbers[START_Y], numbers[START_X]},
        .to = {numbers[GOAL_Y], numbers[GOAL_X]},
        .line = line->number,
    };
    return true;
}

/* The oldest files have no version line, and files joined end to end have several. */
static bool parse_line(desc_scenario *scenario, const desc_line *line, desc_error *error) {
    desc_word word = {0};
    desc_word_next(line, &word);
    if (desc_word_is(word, "version")) {
        desc_word_next(line, &word);
        return desc_word_is(word, "1") || desc_word_is(word, "1.0") ||
               desc_fail(error, "version \"%.*s\" is unknown; use a scenario of version 1",
                         desc_word_shown(word), word.start);
    }
    if (desc_word_is(word, "type")) {
        return desc_fail(error, "this is a map, not a scenario; name a .scen file");
    }
    if (scenario->count == DESC_SCENARIO_MAX_QUERIES) {
        return desc_fail(error, "more than the limit of %d queries; split the file",
                         DESC_SCENARIO_MAX_QUERIES);
    }
    return add_query(scenario, line, error);
}

static bool parse_lines(const desc_text *text, desc_scenario *scenario, desc_error *error) {
    size_t room = 1;
    for (desc_line line = {0}; room < DESC_SCENARIO_MAX_QUERIES && desc_format_next(text, &line);) {
        room++;
    }
    scenario->queries = calloc(room, sizeof *scenario->queries);
    if (!scenario->queries) {
        return desc_fail_memory(error);
    }
    for (desc_line line = {0}; desc_format_next(text, &line);) {
        if (!parse_line(scenario, &line, error)) {
            desc_error_locate(error, text->name, line.number, 0);
            return false;
        }
    }
    return scenario->count > 0 ||
           desc_fail_at(error, text->name, 1, 0,
                        "the scenario is empty; put a query on each line after \"version 1\"");
}

bool desc_scenario_parse(const desc_text *text, desc_scenario *scenario, desc_error *error) {
    *scenario = (desc_scenario){.name = text->name};
    if (!parse_lines(text, scenario, error)) {
        desc_scenario_free(scenario);
        return false;
    }
    return true;
}

bool desc_scenario_read(const char *path, desc_scenario *scenario, desc_error *error) {
    desc_text text;
    *scenario = (desc_scenario){0};
    bool ok = desc_text_read(path, DESC_SCENARIO_MAX_FILE, &text, error) &&
              desc_scenario_parse(&text, scenario, error);
    desc_text_free(&text);
    return ok;
}

void desc_scenario_free(desc_scenario *scenario) {
    free(scenario->map_name);
    free(scenario->queries);
    *scenario = (desc_scenario){0};
}

bool desc_scenario_check(const desc_scenario *scenario, const desc_map *map, desc_error *error) {
    if (scenario->rows != map->grid.rows || scenario->cols != map->grid.cols) {
        return desc_fail_at(error, scenario->name, scenario->queries[0].line, 0,
                            "this is for a map %d wide and %d high, but the map is %d wide and %d "
                            "high; use it with %.200s",
                            scenario->cols, scenario->rows, map->grid.cols, map->grid.rows,
                            scenario->map_name);
    }
    for (int32_t i = 0; i < scenario->count; i++) {
        const desc_query *query = &scenario->queries[i];
        bool starts_on_map = desc_grid_contains(&map->grid, query->from);
        if (!starts_on_map || !desc_grid_contains(&map->grid, query->to)) {
            desc_map_check_end(map, starts_on_map ? query->to : query->from,
                               starts_on_map ? "target" : "start", error);
            return desc_fail_at(error, scenario->name, query->line, 0,
                                "%s (in a scenario x is the column and y the row)", error->message);
        }
    }
    return true;
}

const char *desc_query_on_obstacle(const desc_query *query, const desc_map *map) {
    bool start = *desc_grid_at(&map->grid, query->from.row, query->from.col) == DESC_WALL;
    bool target = *desc_grid_at(&map->grid, query->to.row, query->to.col) == DESC_WALL;
    return start && target ? "both" : start ? "start" : target ? "target" : NULL;
}
