#include "arena/inputs/grids/suite.h"

#include <inttypes.h>
#include <string.h>

#include "arena/base/console.h"
#include "arena/base/digest.h"
#include "arena/base/output_file.h"
#include "arena/base/path.h"
#include "arena/base/progress.h"
#include "arena/base/safe_text.h"
#include "arena/base/value.h"
#include "core/formats/grid_file.h"

enum { DEFAULT_SIDE = 40 };

grid_suite suite_default(void) {
    return (grid_suite){.families = 1U << FAMILY_MIXED,
                        .rows = DEFAULT_SIDE,
                        .cols = DEFAULT_SIDE,
                        .seed = 1,
                        .count = 1,
                        .spam_density = USUAL_DENSITY,
                        .wall_density = USUAL_DENSITY};
}

static int mixed_family(const grid_suite *wanted, int64_t round) {
    desc_suite mixed = {.family = FAMILY_MIXED, .seed = wanted->seed};
    return (int)desc_suite_recipe(&mixed, round).family;
}

/* Each round draws one grid of each of these, the same that it would be if it were asked for alone.
 */
static unsigned families_in(const grid_suite *wanted, int64_t round) {
    const unsigned mixed = 1U << FAMILY_MIXED;
    return wanted->families & mixed ? (wanted->families ^ mixed) | 1U << mixed_family(wanted, round)
                                    : wanted->families;
}

int64_t suite_count_for(const grid_suite *wanted, int64_t of_each) {
    int64_t count = 0;
    for (int64_t round = 0; round < of_each; round++) {
        count += __builtin_popcount(families_in(wanted, round));
    }
    return count;
}

typedef struct suite_place {
    int family;
    int64_t round;
} suite_place;

/* The rounds' families repeat once `mixed` has been through them all. */
static suite_place place_of(const grid_suite *wanted, int64_t index) {
    int64_t cycle = suite_count_for(wanted, DESC_FAMILY_COUNT), left = index % cycle;
    for (int64_t round = index / cycle * DESC_FAMILY_COUNT;; round++) {
        for (int family = 0; family < DESC_FAMILY_COUNT; family++) {
            if (families_in(wanted, round) >> family & 1 && left-- == 0) {
                return (suite_place){family, round};
            }
        }
    }
}

/* Half is left for the matches, the bounds and the database. */
static bool check_room(const grid_suite *wanted, int64_t count, desc_error *error) {
    int64_t each = (int64_t)(wanted->rows + 2) * (wanted->cols + 2), room = memory_total() / 2;
    return count <= room / each ||
           desc_fail(
               error,
               "%" PRId64 " grids of %dx%d need %.1fG of memory, and there is room for %" PRId64
               " of them; draw fewer or smaller ones",
               count, wanted->rows, wanted->cols, (double)(count * each) / 0x1p30, room / each);
}

static desc_recipe recipe_for(const grid_suite *wanted, int64_t index) {
    suite_place at = place_of(wanted, index);
    desc_suite suite = {.family = at.family,
                        .rows = wanted->rows,
                        .cols = wanted->cols,
                        .seed = wanted->seed,
                        .wall_density = wanted->wall_density,
                        .spam_density = wanted->spam_density,
                        .map = wanted->map_path ? &wanted->map : NULL};
    return desc_suite_recipe(&suite, at.round);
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
    if (!check_room(wanted, index == 0 ? wanted->count : (int64_t)set->count + 1, error) ||
        !desc_generate(&recipe, &grid, &opened, error)) {
        return false;
    }
    char *text = file_text(wanted, &recipe, &grid, opened);
    char *name = name_for(&recipe, place_of(wanted, index).round, text);
    grid_set_add(set, name, grid);
    set->items[set->count - 1].family = desc_family_name(recipe.family);
    free(name);
    free(text);
    return true;
}

/* The mark follows the command, which stays on the first line. */
static char *with_mark(const char *text) {
    int first = (int)strcspn(text, "\n");
    return string_format("%.*s\n" SECRET_MARK "%s", first, text, text + first);
}

/* A secret suite that is made again from its seed keeps its marks. */
static bool write_unless_different(const char *path, const char *text, desc_error *error) {
    if (!path_exists(path)) {
        return output_write(path, text, error);
    }
    desc_bytes old = {0};
    char *marked = with_mark(text);
    bool same = desc_file_read(path, DESC_GRID_MAX_FILE, &old, error) &&
                old.size == strlen(old.data) &&
                (strcmp(old.data, text) == 0 || strcmp(old.data, marked) == 0);
    free(marked);
    free(old.data);
    return same || desc_fail(error,
                             "%s: a different file of that name is there, and was left as it is; "
                             "remove it, or choose another place with -o",
                             path);
}

static bool save_grid(const char *folder, const char *name, const char *text, desc_error *error) {
    char *path = path_join(folder, name);
    string_append(&path, ".grid");
    bool ok = folder_create(folder, error) && write_unless_different(path, text, error);
    free(path);
    return ok;
}

static bool write_grid(const grid_suite *wanted, int64_t index, desc_error *error) {
    desc_recipe recipe = recipe_for(wanted, index);
    desc_grid grid;
    int32_t opened;
    if (!desc_generate(&recipe, &grid, &opened, error)) {
        return false;
    }
    char *plain = file_text(wanted, &recipe, &grid, opened);
    char *name = name_for(&recipe, index, plain);
    char *text = wanted->is_secret ? with_mark(plain) : string_copy(plain);
    free(plain);
    desc_grid_free(&grid);
    if (index == 0 && wanted->map_path && opened > 0) {
        console_note("%s blocks the start, so %d wall%s taken out to open a way", wanted->map_path,
                     opened, opened == 1 ? " was" : "s were");
    }
    bool ok = true;
    if (wanted->folder) {
        ok = save_grid(wanted->folder, name, text, error);
    } else if (wanted->file) {
        ok = write_unless_different(wanted->file, text, error);
    } else {
        fputs(text, stdout);
    }
    free(name);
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
