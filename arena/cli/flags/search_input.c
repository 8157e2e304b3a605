#include "arena/cli/flags/search_input.h"

#include <string.h>

#include "arena/base/console.h"
#include "arena/base/path.h"
#include "arena/base/value.h"
#include "arena/cli/flags/common_flags.h"
#include "arena/cli/flags/contest_flags.h"
#include "arena/store/stored_grids.h"

static const double DEFAULT_CHANCE = 0.25;

const flag from_flag = {
    .name = "from",
    .value = "ROW,COL",
    .help = "the start, counting from 0,0 at the top left (default: the first free cell)"};
const flag to_flag = {
    .name = "to", .value = "ROW,COL", .help = "the target (default: the last free cell)"};
const flag scen_flag = {.name = "scen",
                        .value = "FILE",
                        .help = "run every query of a Moving AI scenario; unless you name its map, "
                                "that is looked for beside it"};
const flag random_flag = {
    .name = "random", .value = "ROWSxCOLS", .help = "search a random grid, between random ends"};
const flag obstacle_chance_flag = {
    .name = "chance",
    .value = "P",
    .help = "the chance that a random cell is an obstacle, 0 to 1 (default: 0.25)"};

/* An end that the command line may give: `at` is then `&cell`, and otherwise NULL. */
typedef struct given_end {
    desc_pos cell;
    const desc_pos *at;
} given_end;

static bool parse_coordinate(char *text, int64_t *value, desc_error *error) {
    for (size_t end = strlen(text); end > 0 && text[end - 1] == ' ';) {
        text[--end] = '\0';
    }
    return parse_integer(text + strspn(text, " "), INT32_MIN, INT32_MAX, value, error);
}

static bool read_end(const arguments *given, const flag *which, given_end *end, desc_error *error) {
    const char *text = flag_text(given, which);
    *end = (given_end){0};
    if (!text) {
        return true;
    }
    char *copy = string_copy(text), *rest = copy;
    int64_t row, col;
    bool ok = parse_coordinate(strsep(&rest, ","), &row, error) && rest &&
              parse_coordinate(rest, &col, error);
    free(copy);
    if (!ok) {
        return desc_fail(error, "--%s: '%.80s' is not a cell; write its row and column, as in 3,12",
                         which->name, text);
    }
    *end = (given_end){{(int32_t)row, (int32_t)col}, &end->cell};
    return true;
}

static bool check_sources(const arguments *given, desc_error *error) {
    bool has_file = given->operand_count > 0, is_random = flag_given(given, &random_flag);
    bool has_scenario = flag_given(given, &scen_flag);
    if (is_random && (has_file || has_scenario)) {
        return desc_fail(error, "--random makes a grid of its own; leave out either it or %s",
                         has_file ? "the file" : "--scen");
    }
    if (!is_random && !has_file && !has_scenario) {
        return desc_fail(error, "nothing to search; name a grid, map or maze file, or try "
                                "'desc search --random 20x30'");
    }
    if (has_file && !has_scenario && path_has_ending(given->operands[0], ".scen")) {
        return desc_fail(error, "%s is a scenario, not a map; put --scen before it",
                         given->operands[0]);
    }
    if (!is_random && flag_given(given, &obstacle_chance_flag)) {
        return desc_fail(error, "--chance is for a --random grid; leave it out");
    }
    if (has_scenario && (flag_given(given, &from_flag) || flag_given(given, &to_flag))) {
        return desc_fail(error, "a scenario has its own ends; leave out --from and --to");
    }
    return true;
}

static bool draw_map(const arguments *given, uint64_t seed, const desc_pos *from,
                     const desc_pos *to, search_input *input, desc_error *error) {
    int32_t rows, cols;
    double chance = DEFAULT_CHANCE;
    if (!parse_grid_size(flag_text(given, &random_flag), &rows, &cols, error)) {
        return flag_fail(&random_flag, error);
    }
    puzzle_init_empty(&input->task, rows, cols);
    if (!flag_real(given, &obstacle_chance_flag, 0, 1, &chance, error) ||
        !puzzle_place_ends(&input->task, from, to, error)) {
        return false;
    }
    desc_random random = desc_random_seeded(seed);
    puzzle_draw(&input->task, chance, &random, from, to);
    input->name = string_format("a random %dx%d grid", rows, cols);
    return true;
}

static bool read_map(const char *name, search_input *input, desc_error *error) {
    input->name = path_stem(name);
    return grids_load_map(name, input->db_path, &input->task.map, error);
}

/* The file's name alone, after folders written for any system. */
static const char *map_file_of(const desc_scenario *scenario) {
    const char *name = path_name(scenario->map_name), *backslash = strrchr(name, '\\');
    return backslash ? backslash + 1 : name;
}

/* Maps of a set often share a size, so the wrong one would give plausible answers. */
static bool read_map_given(const char *name, search_input *input, desc_error *error) {
    const desc_scenario *scenario = &input->scenario;
    if (!read_map(name, input, error)) {
        return false;
    }
    char *wanted = path_stem(map_file_of(scenario));
    if (strcasecmp(wanted, input->name) != 0) {
        console_warn("%s is for the map %.200s, not %s", scenario->name, map_file_of(scenario),
                     name);
    }
    free(wanted);
    return true;
}

static bool read_map_beside(const desc_scenario *scenario, search_input *input, desc_error *error) {
    char *folder = path_folder(scenario->name);
    char *path = path_join(folder, map_file_of(scenario));
    bool ok = path_exists(path)
                  ? read_map(path, input, error)
                  : desc_fail_at(error, scenario->name, scenario->queries[0].line, 0,
                                 "the map %.200s is not in the same folder; name it, as in 'desc "
                                 "search MAP --scen FILE'",
                                 path_name(path));
    free(path);
    free(folder);
    return ok;
}

static bool read_scenario(const arguments *given, search_input *input, desc_error *error) {
    return desc_scenario_read(flag_text(given, &scen_flag), &input->scenario, error) &&
           (given->operand_count > 0 ? read_map_given(given->operands[0], input, error)
                                     : read_map_beside(&input->scenario, input, error)) &&
           desc_scenario_check(&input->scenario, &input->task.map, error);
}

bool search_input_read(const arguments *given, search_input *input, desc_error *error) {
    given_end from, to;
    uint64_t seed;
    *input = (search_input){.db_path = flag_database(given)};
    if (!check_sources(given, error) || !read_end(given, &from_flag, &from, error) ||
        !read_end(given, &to_flag, &to, error) || !flag_seed(given, &seed, error)) {
        return false;
    }
    if (flag_given(given, &random_flag)) {
        return draw_map(given, seed, from.at, to.at, input, error);
    }
    if (flag_given(given, &scen_flag)) {
        return read_scenario(given, input, error);
    }
    if (!read_map(given->operands[0], input, error)) {
        return false;
    }
    return puzzle_place_ends(&input->task, from.at, to.at, error) ||
           desc_fail(error, "%s: %s", given->operands[0], error->message);
}

void search_input_free(search_input *input) {
    free(input->name);
    puzzle_free(&input->task);
    desc_scenario_free(&input->scenario);
}
