#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/random.h>

#include "arena/base/digest.h"
#include "arena/base/path.h"
#include "arena/base/safe_text.h"
#include "arena/base/suggest.h"
#include "arena/base/value.h"
#include "arena/cli/common_flags.h"
#include "arena/commands/commands.h"
#include "arena/output/console.h"
#include "arena/output/file.h"
#include "arena/output/progress.h"
#include "core/gen/generate.h"
#include "core/search/map.h"

enum { MIXED = DESC_FAMILY_COUNT, DEFAULT_SIDE = 40, MAX_COUNT = 100000, UNSET = -1 };

static const flag size_flag = {
    .name = "size", .value = "RxC", .help = "rows and columns (default: 40x40)"};
static const flag suite_seed_flag = {
    .name = "seed",
    .value = "N",
    .help = "a 64-bit number, or 'random' for one that nobody can guess (default: 1)"};
static const flag count_flag = {
    .name = "count", .value = "N", .help = "how many grids to make; more than one needs -o"};
static const flag spam_density_flag = {
    .name = "spam-density",
    .value = "D",
    .help = "the part of the reachable cells that hold spam, 0 to 1 (default: the family's)"};
static const flag wall_density_flag = {
    .name = "wall-density",
    .value = "D",
    .help = "the part of the open cells that get a loose wall, below 1 (default: the family's)"};
static const flag walls_flag = {
    .name = "walls",
    .value = "FILE",
    .help = "take the size and walls from a grid, a Moving AI map or a Micromouse maze"};
static const flag folder_flag = {.name = "output",
                                 .letter = 'o',
                                 .value = "FOLDER",
                                 .help = "write the grids there, and not to standard output"};

/* What the command line asks for. */
typedef struct order {
    int family; /* a desc_family, or MIXED */
    int32_t rows, cols;
    uint64_t seed;
    int64_t count;
    double spam_density, wall_density; /* or UNSET */
    const char *map_path, *folder;     /* or NULL */
    desc_grid map;
} order;

static bool read_family(const char *name, int *family, desc_error *error) {
    suggestion hint = {.typed = name};
    for (*family = 0; *family <= MIXED; ++*family) {
        const char *known = *family == MIXED ? "mixed" : desc_family_name(*family);
        if (strcmp(name, known) == 0) {
            return true;
        }
        suggestion_offer(&hint, known);
    }
    desc_error_set(error, "there is no family of grids called '%s'", name);
    return suggestion_fail(&hint, "the families are", error);
}

static bool read_seed(const arguments *given, uint64_t *seed, desc_error *error) {
    const char *text = flag_text(given, &suite_seed_flag);
    if (text && strcmp(text, "random") == 0) {
        return getrandom(seed, sizeof *seed, 0) == sizeof *seed ||
               desc_fail(error, "cannot draw a random seed: %s", strerror(errno));
    }
    return !text || parse_seed(text, seed, error) || flag_fail(&suite_seed_flag, error);
}

static bool read_shape(const arguments *given, order *wanted, desc_error *error) {
    const char *size = flag_text(given, &size_flag);
    if (wanted->map_path) {
        return size ? desc_fail(error, "--walls takes the size from its map; leave out --size")
                    : desc_map_read_walls(wanted->map_path, &wanted->map, error);
    }
    return !size || parse_grid_size(size, &wanted->rows, &wanted->cols, error) ||
           flag_fail(&size_flag, error);
}

/* The order's map must be freed even after a failure. */
static bool read_order(const arguments *given, order *wanted, desc_error *error) {
    *wanted = (order){.rows = DEFAULT_SIDE,
                      .cols = DEFAULT_SIDE,
                      .seed = 1,
                      .count = 1,
                      .spam_density = UNSET,
                      .wall_density = UNSET,
                      .map_path = flag_text(given, &walls_flag),
                      .folder = flag_text(given, &folder_flag)};
    if (wanted->folder && !*wanted->folder) {
        return desc_fail(error, "-o needs a folder's name; write '.' for this one");
    }
    if (wanted->folder && strcmp(wanted->folder, "-") == 0) {
        wanted->folder = NULL;
    }
    return read_family(given->operands[0], &wanted->family, error) &&
           read_seed(given, &wanted->seed, error) &&
           flag_integer(given, &count_flag, 1, MAX_COUNT, &wanted->count, error) &&
           flag_real(given, &spam_density_flag, 0, 1, &wanted->spam_density, error) &&
           flag_real(given, &wall_density_flag, 0, 1, &wanted->wall_density, error) &&
           (wanted->count == 1 || wanted->folder ||
            desc_fail(error, "only one grid can go to standard output; add -o FOLDER")) &&
           read_shape(given, wanted, error);
}

/* Later grids have derived seeds, so that the suites of seeds 1 and 2 have none in common. */
static desc_recipe recipe_for(const order *wanted, int64_t index) {
    uint64_t seed = index == 0 ? wanted->seed : desc_random_derive(wanted->seed, (uint64_t)index);
    int family = wanted->family;
    if (family == MIXED) {
        family = (int)((wanted->seed + (uint64_t)index) % DESC_FAMILY_COUNT);
    }
    desc_recipe recipe = wanted->map_path
                             ? desc_recipe_on(family, &wanted->map, seed)
                             : desc_recipe_of(family, wanted->rows, wanted->cols, seed);
    if (wanted->spam_density != UNSET) {
        recipe.spam_density = wanted->spam_density;
    }
    if (wanted->wall_density != UNSET) {
        recipe.wall_density = wanted->wall_density;
    }
    return recipe;
}

/* The comment that opens a grid file: the command that makes just that file. */
static char *comment_for(const order *wanted, const desc_recipe *recipe) {
    char *command_line = string_format("; desc gen %s", desc_family_name(recipe->family));
    if (wanted->map_path) {
        char *word = shell_word(wanted->map_path);
        string_append(&command_line, " --walls %s", word);
        free(word);
    } else {
        string_append(&command_line, " --size %dx%d", recipe->rows, recipe->cols);
    }
    if (wanted->spam_density != UNSET) {
        string_append(&command_line, " --spam-density %s", format_real(recipe->spam_density).text);
    }
    if (wanted->wall_density != UNSET) {
        string_append(&command_line, " --wall-density %s", format_real(recipe->wall_density).text);
    }
    string_append(&command_line, " --seed %" PRIu64, recipe->seed);
    char *line = safe_line(command_line);
    free(command_line);
    return line;
}

/* The whole text of a grid file, or NULL. */
static char *make_grid(const order *wanted, const desc_recipe *recipe, int32_t *opened,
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
                             "remove it, or choose another folder",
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

static bool deliver_grid(const order *wanted, int64_t index, desc_error *error) {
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
    } else {
        fputs(text, stdout);
    }
    free(text);
    return ok;
}

static bool deliver(const order *wanted, desc_error *error) {
    progress bar = progress_start("grids", wanted->count);
    bool ok = true;
    for (int64_t index = 0; ok && index < wanted->count; index++) {
        ok = deliver_grid(wanted, index, error);
        progress_update(&bar, index + 1);
    }
    progress_clear(&bar);
    if (ok && wanted->folder) {
        char *folder = shell_word(wanted->folder);
        console_note("Made %" PRId64 " grid%s from seed %" PRIu64 ". Next: desc run -g %s",
                     wanted->count, plural(wanted->count), wanted->seed, folder);
        free(folder);
    }
    return ok;
}

static exit_status generate(const arguments *given, desc_error *error) {
    order wanted;
    bool ok = read_order(given, &wanted, error) && deliver(&wanted, error);
    desc_grid_free(&wanted.map);
    return status_of(ok);
}

const command gen_command = {
    .name = "gen",
    .operands = "FAMILY",
    .summary = "make grids from a seed",
    .description =
        "FAMILY is sparse, scatter or dense (open ground), clusters, rubble or thicket (loose "
        "walls), maze, rooms, or mixed, which takes them all in turn.\n"
        "The same command always makes the same grids, and each file opens with the command that "
        "makes it. The start is never walled in, and no file is overwritten.",
    .examples = "desc gen maze --size 21x21\n"
                "desc gen mixed --count 40 --seed 7 -o practice\n"
                "desc gen mixed --count 40 --seed random -o secret\n"
                "desc gen clusters --walls den312d.map -o maps\n",
    .min_operands = 1,
    .max_operands = 1,
    .words = WORDS("sparse", "scatter", "dense", "clusters", "rubble", "thicket", "maze", "rooms",
                   "mixed"),
    .flags = FLAGS(&size_flag, &suite_seed_flag, &count_flag, &spam_density_flag,
                   &wall_density_flag, &walls_flag, &folder_flag),
    .run = generate,
};
