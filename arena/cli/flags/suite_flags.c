#include "arena/cli/flags/suite_flags.h"

#include <inttypes.h>

#include "arena/base/value.h"
#include "arena/cli/flags/config_flags.h"

enum { DEFAULT_COUNT = 40 };

const char *const family_words[] = {"sparse",  "scatter", "dense", "clusters", "rubble",
                                    "thicket", "maze",    "rooms", "mixed",    NULL};

const flag gen_flag = {
    .name = "gen",
    .value = "FAMILY",
    .help = "draw grids from --seed, as `desc gen` does, in place of -g; several add up",
    .choices = family_words};
const flag size_flag = {
    .name = "size", .value = "RxC", .help = "rows and columns of drawn grids (default: 40x40)"};
const flag gen_count_flag = {
    .name = "count", .value = "N", .help = "how many grids each --gen draws (default: 40)"};
const flag until_clear_flag = {
    .name = "until-clear",
    .help = "play more grids until the verdict is safe; mixed ones by default"};

bool flag_size(const arguments *given, grid_suite *wanted, desc_error *error) {
    const char *size = flag_text(given, &size_flag);
    return !size || parse_grid_size(size, &wanted->rows, &wanted->cols, error) ||
           flag_fail(&size_flag, error);
}

/* -g and --gen each take the place of the configuration's `grids` and `gen`. */
static bool choose_families(const arguments *given, const config *all, unsigned *families,
                            desc_error *error) {
    bool has_files = flag_given(given, &grids_flag);
    *families = has_files || flag_given(given, &gen_flag) ? 0 : all->drawn.families;
    for (const given_flag *each = given->flags; each < given->flags + given->flag_count; each++) {
        if (each->which == &gen_flag && !families_add(families, each->value, error)) {
            return flag_fail(&gen_flag, error);
        }
    }
    if (!*families && !has_files && flag_given(given, &until_clear_flag) &&
        flag_given(given, &size_flag)) {
        *families = 1U << FAMILY_MIXED;
    }
    return !(*families && has_files) ||
           desc_fail(error, "--gen draws grids in place of -g; give only one of them");
}

bool suite_from_flags(const arguments *given, const config *all, grid_suite *wanted,
                      desc_error *error) {
    unsigned families;
    *wanted = suite_default();
    wanted->seed = all->settings.seed;
    wanted->count = 0;
    wanted->rows = all->drawn.rows ? all->drawn.rows : wanted->rows;
    wanted->cols = all->drawn.cols ? all->drawn.cols : wanted->cols;
    if (!choose_families(given, all, &families, error)) {
        return false;
    }
    if (!families) {
        const flag *idle = flag_given(given, &size_flag) ? &size_flag : &gen_count_flag;
        return !flag_given(given, idle) ||
               desc_fail(error, "--%s is for drawn grids; add --gen FAMILY, as in --gen mixed",
                         idle->name);
    }
    int64_t of_each = all->drawn.count ? all->drawn.count : DEFAULT_COUNT;
    if (!flag_size(given, wanted, error) ||
        !flag_integer(given, &gen_count_flag, 1, MAX_GRIDS, &of_each, error)) {
        return false;
    }
    wanted->families = families;
    wanted->count = suite_count_for(wanted, of_each);
    return wanted->count <= MAX_GRIDS ||
           desc_fail(error, "%" PRId64 " grids are too many; the limit is %d", wanted->count,
                     MAX_GRIDS);
}
