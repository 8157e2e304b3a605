#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/random.h>

#include "arena/base/console.h"
#include "arena/base/path.h"
#include "arena/base/safe_text.h"
#include "arena/base/value.h"
#include "arena/cli/commands/commands.h"
#include "arena/cli/flags/contest_flags.h"
#include "arena/cli/flags/output.h"
#include "arena/cli/flags/suite_flags.h"
#include "arena/store/stored_grids.h"

static const flag suite_seed_flag = {
    .name = "seed",
    .value = "N",
    .help = "a 64-bit number, or 'random' for grids that are secret (default: 1)"};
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
static const flag output_flag = {
    .name = "output",
    .letter = 'o',
    .value = "FOLDER",
    .help = "write the grids there, not to standard output; one may go to a FILE.grid",
    .writes = 1 << FILE_GRID};

static bool read_seed(const arguments *given, grid_suite *wanted, desc_error *error) {
    uint64_t *seed = &wanted->seed;
    const char *text = flag_text(given, &suite_seed_flag);
    wanted->is_secret = text && strcasecmp(text, "random") == 0;
    if (wanted->is_secret) {
        return getrandom(seed, sizeof *seed, 0) == sizeof *seed ||
               desc_fail(error, "cannot draw a random seed: %s", strerror(errno));
    }
    return !text || parse_seed(text, seed, error) || flag_fail(&suite_seed_flag, error);
}

static bool read_walls(const char *name, const char *db_path, desc_grid *walls, desc_error *error) {
    desc_map map;
    bool ok = grids_load_map(name, db_path, &map, error) && desc_map_walls(&map, walls, error);
    desc_map_free(&map);
    return ok;
}

static bool read_shape(const arguments *given, grid_suite *wanted, desc_error *error) {
    if (!wanted->map_path) {
        return flag_size(given, wanted, error);
    }
    return flag_given(given, &size_flag)
               ? desc_fail(error, "--walls takes the size from its map; leave out --size")
               : read_walls(wanted->map_path, flag_database(given), &wanted->map, error);
}

/* After the count, because only a folder can take several grids. */
static bool read_destination(const arguments *given, grid_suite *wanted, desc_error *error) {
    const char *path = flag_text(given, &output_flag);
    if (path && !*path) {
        return desc_fail(error, "-o needs a folder's name; write '.' for this one");
    }
    if (path && !path_is_folder(path) &&
        !output_check_ending(&output_flag, path, output_flag.writes, error)) {
        return false;
    }
    if (path && path_has_ending(path, ".grid") && !path_is_folder(path)) {
        wanted->file = path;
    } else if (path && strcmp(path, "-") != 0) {
        wanted->folder = path;
    }
    return wanted->count == 1 || wanted->folder ||
           desc_fail(error, "only one grid can go to %s; use -o FOLDER",
                     wanted->file ? wanted->file : "standard output");
}

/* The suite's map must be freed even after a failure. */
static bool read_suite(const arguments *given, grid_suite *wanted, desc_error *error) {
    *wanted = suite_default();
    wanted->map_path = flag_text(given, &walls_flag);
    wanted->families = 0;
    return families_add(&wanted->families, given->operands[0], error) &&
           read_seed(given, wanted, error) &&
           flag_integer(given, &count_flag, 1, MAX_GRIDS, &wanted->count, error) &&
           flag_real(given, &spam_density_flag, 0, 1, &wanted->spam_density, error) &&
           flag_real(given, &wall_density_flag, 0, 1, &wanted->wall_density, error) &&
           read_destination(given, wanted, error) && read_shape(given, wanted, error);
}

static void print_next_step(const grid_suite *made) {
    char *place = shell_word(made->folder ? made->folder : made->file);
    console_note("Made %" PRId64 " grid%s from seed %" PRIu64 ". Next: desc run -g %s", made->count,
                 plural(made->count), made->seed, place);
    free(place);
}

static exit_status generate(const arguments *given, desc_error *error) {
    grid_suite wanted;
    bool ok = read_suite(given, &wanted, error) && suite_write(&wanted, error);
    if (ok && (wanted.folder || wanted.file)) {
        print_next_step(&wanted);
    }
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
    .words = family_words,
    .flags = FLAGS(&size_flag, &suite_seed_flag, &count_flag, &spam_density_flag,
                   &wall_density_flag, &walls_flag, &output_flag, &db_flag),
    .run = generate,
};
