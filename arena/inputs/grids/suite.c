#include "arena/inputs/grids/suite.h"

#include <inttypes.h>
#include <string.h>

#include <desc/random.h>

#include "arena/base/console.h"
#include "arena/base/digest.h"
#include "arena/base/output_file.h"
#include "arena/base/path.h"
#include "arena/base/progress.h"
#include "arena/base/safe_text.h"
#include "arena/base/suggest.h"
#include "arena/base/value.h"
#include "core/formats/grid_file.h"

enum { DEFAULT_SIDE = 40 };

grid_suite suite_default(void) {
    return (grid_suite){.family = FAMILY_MIXED,
                        .rows = DEFAULT_SIDE,
                        .cols = DEFAULT_SIDE,
                        .seed = 1,
                        .count = 1,
                        .spam_density = USUAL_DENSITY,
                        .wall_density = USUAL_DENSITY};
}

bool suite_parse_family(const char *name, int *family, desc_error *error) {
    suggestion hint = {.typed = name};
    for (*family = 0; *family <= FAMILY_MIXED; ++*family) {
        const char *known = *family == FAMILY_MIXED ? "mixed" : desc_family_name(*family);
        if (strcasecmp(name, known) == 0) {
            return true;
        }
        suggestion_offer(&hint, known);
    }
    desc_error_set(error, "there is no family of grids called '%s'", name);
    return suggestion_fail(&hint, "the families are", error);
}

/* Later grids have derived seeds, so that the suites of seeds 1 and 2 have none in common. */
static desc_recipe recipe_for(const grid_suite *wanted, int64_t index) {
    uint64_t seed = index == 0 ? wanted->seed : desc_random_derive(wanted->seed, (uint64_t)index);
    int family = wanted->family;
    if (family == FAMILY_MIXED) {
        family = (int)((wanted->seed + (uint64_t)index) % DESC_FAMILY_COUNT);
    }
    desc_recipe recipe = wanted->map_path
                             ? desc_recipe_on(family, &wanted->map, seed)
                             : desc_recipe_of(family, wanted->rows, wanted->cols, seed);
    if (wanted->spam_density != USUAL_DENSITY) {
        recipe.spam_density = wanted->spam_density;
    }
    if (wanted->wall_density != USUAL_DENSITY) {
        recipe.wall_density = wanted->wall_density;
    }
    return recipe;
}

/* The comment that opens a grid file: the command that makes just that file. */
static char *comment_for(const grid_suite *wanted, const desc_recipe *recipe) {
    char *command_line = string_format("; desc gen %s", desc_family_name(recipe->family));
    if (wanted->map_path) {
        char *word = shell_word(wanted->map_path);
        string_append(&command_line, " --walls %s", word);
        free(word);
    } else {
        string_append(&command_line, " --size %dx%d", recipe->rows, recipe->cols);
    }
    if (wanted->spam_density != USUAL_DENSITY) {
        string_append(&command_line, " --spam-density %s", format_real(recipe->spam_density).text);
    }
    if (wanted->wall_density != USUAL_DENSITY) {
        string_append(&command_line, " --wall-density %s", format_real(recipe->wall_density).text);
    }
    string_append(&command_line, " --seed %" PRIu64, recipe->seed);
    char *line = safe_line(command_line);
    free(command_line);
    return line;
}

static char *file_text(const grid_suite *wanted, const desc_recipe *recipe, const desc_grid *grid,
                       int32_t opened) {
    char *text = comment_for(wanted, recipe);
    if (wanted->map_path && opened > 0) {
        string_append(&text, "\n; %d wall%s taken out to open a way from the start", opened,
                      plural(opened));
    }
    char *rows = must(desc_grid_format(grid));
    string_append(&text, "\n%s", rows);
    free(rows);
    return text;
}

/* The digest lets suites share a folder, without giving a secret seed away. */
static char *name_for(const desc_recipe *recipe, int64_t index, const char *text) {
    return string_format("%s-%03" PRId64 "-%.4s", desc_family_name(recipe->family), index + 1,
                         digest_of_text(text).hex);
}

bool suite_draw(const grid_suite *wanted, int64_t index, grid_set *set, desc_error *error) {
    desc_recipe recipe = recipe_for(wanted, index);
    desc_grid grid;
    int32_t opened;
    if (!desc_generate(&recipe, &grid, &opened, error)) {
        return false;
    }
    char *text = file_text(wanted, &recipe, &grid, opened);
    char *name = name_for(&recipe, index, text);
    grid_set_add(set, name, grid);
    set->items[set->count - 1].family = desc_family_name(recipe.family);
    free(name);
    free(text);
    return true;
}

static bool write_unless_different(const char *path, const char *text, desc_error *error) {
    if (!path_exists(path)) {
        return output_write(path, text, error);
    }
    desc_bytes old = {0};
    bool same = desc_file_read(path, DESC_GRID_MAX_FILE, &old, error) && old.size == strlen(text) &&
                memcmp(old.data, text, old.size) == 0;
    free(old.data);
    return same || desc_fail(error,
                             "%s: a different file of that name is there, and was left as it is; "
                             "remove it, or choose another place with -o",
                             path);
}

static bool save_grid(const char *folder, const desc_recipe *recipe, int64_t index,
                      const char *text, desc_error *error) {
    char *name = name_for(recipe, index, text);
    string_append(&name, ".grid");
    char *path = path_join(folder, name);
    bool ok = folder_create(folder, error) && write_unless_different(path, text, error);
    free(path);
    free(name);
    return ok;
}

static bool write_grid(const grid_suite *wanted, int64_t index, desc_error *error) {
    desc_recipe recipe = recipe_for(wanted, index);
    desc_grid grid;
    int32_t opened;
    if (!desc_generate(&recipe, &grid, &opened, error)) {
        return false;
    }
    char *text = file_text(wanted, &recipe, &grid, opened);
    desc_grid_free(&grid);
    if (index == 0 && wanted->map_path && opened > 0) {
        console_note("%s blocks the start, so %d wall%s taken out to open a way", wanted->map_path,
                     opened, opened == 1 ? " was" : "s were");
    }
    bool ok = true;
    if (wanted->folder) {
        ok = save_grid(wanted->folder, &recipe, index, text, error);
    } else if (wanted->file) {
        ok = write_unless_different(wanted->file, text, error);
    } else {
        fputs(text, stdout);
    }
    free(text);
    return ok;
}

bool suite_write(const grid_suite *wanted, desc_error *error) {
    progress bar = progress_start("grids", wanted->count);
    bool ok = true;
    for (int64_t index = 0; ok && index < wanted->count; index++) {
        ok = write_grid(wanted, index, error);
        progress_update(&bar, index + 1);
    }
    progress_clear(&bar);
    return ok;
}
