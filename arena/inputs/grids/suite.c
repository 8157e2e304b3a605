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
#include "arena/base/value.h"
#include "core/formats/grid_file.h"

/* Later grids have derived seeds, so that the suites of seeds 1 and 2 have none in common. */
static desc_recipe recipe_for(const suite *wanted, int64_t index) {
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
static char *comment_for(const suite *wanted, const desc_recipe *recipe) {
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

/* The whole text of a grid file, or NULL. */
static char *make_grid(const suite *wanted, const desc_recipe *recipe, int32_t *opened,
                       desc_error *error) {
    desc_grid grid;
    if (!desc_generate(recipe, &grid, opened, error)) {
        return NULL;
    }
    char *text = comment_for(wanted, recipe);
    if (wanted->map_path && *opened > 0) {
        string_append(&text, "\n; %d wall%s taken out to open a way from the start", *opened,
                      plural(*opened));
    }
    char *rows = must(desc_grid_format(&grid));
    string_append(&text, "\n%s", rows);
    free(rows);
    desc_grid_free(&grid);
    return text;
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

/* A digest in the name lets suites share a folder, without giving a secret seed away. */
static bool save_grid(const char *folder, const desc_recipe *recipe, int64_t index,
                      const char *text, desc_error *error) {
    char *name = string_format("%s-%03" PRId64 "-%.4s.grid", desc_family_name(recipe->family),
                               index + 1, digest_of_text(text).hex);
    char *path = path_join(folder, name);
    bool ok = folder_create(folder, error) && write_unless_different(path, text, error);
    free(path);
    free(name);
    return ok;
}

static bool write_grid(const suite *wanted, int64_t index, desc_error *error) {
    desc_recipe recipe = recipe_for(wanted, index);
    int32_t opened;
    char *text = make_grid(wanted, &recipe, &opened, error);
    if (!text) {
        return false;
    }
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

bool suite_write(const suite *wanted, desc_error *error) {
    progress bar = progress_start("grids", wanted->count);
    bool ok = true;
    for (int64_t index = 0; ok && index < wanted->count; index++) {
        ok = write_grid(wanted, index, error);
        progress_update(&bar, index + 1);
    }
    progress_clear(&bar);
    return ok;
}
