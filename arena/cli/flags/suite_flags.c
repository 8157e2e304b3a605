#include "arena/cli/flags/suite_flags.h"

#include "arena/base/value.h"
#include "arena/cli/flags/config_flags.h"

enum { DEFAULT_COUNT = 40 };

const char *const family_words[] = {"sparse",  "scatter", "dense", "clusters", "rubble",
                                    "thicket", "maze",    "rooms", "mixed",    NULL};

const flag gen_flag = {.name = "gen",
                       .value = "FAMILY",
                       .help = "play on grids drawn from --seed, as by `desc gen`, in place of -g",
                       .choices = family_words};
const flag size_flag = {
    .name = "size", .value = "RxC", .help = "rows and columns of drawn grids (default: 40x40)"};
const flag gen_count_flag = {
    .name = "count", .value = "N", .help = "how many grids --gen draws (default: 40)"};
const flag until_clear_flag = {
    .name = "until-clear",
    .help = "play more grids until the verdict is safe; mixed ones by default"};

bool flag_size(const arguments *given, grid_suite *wanted, desc_error *error) {
    const char *size = flag_text(given, &size_flag);
    return !size || parse_grid_size(size, &wanted->rows, &wanted->cols, error) ||
           flag_fail(&size_flag, error);
}

bool suite_from_flags(const arguments *given, uint64_t seed, grid_suite *wanted,
                      desc_error *error) {
    const char *family = flag_text(given, &gen_flag);
    if (!family && flag_given(given, &until_clear_flag) && flag_given(given, &size_flag) &&
        !flag_given(given, &grids_flag)) {
        family = "mixed";
    }
    *wanted = suite_default();
    wanted->seed = seed;
    wanted->count = family ? DEFAULT_COUNT : 0;
    if (!family) {
        const flag *idle = flag_given(given, &size_flag) ? &size_flag : &gen_count_flag;
        return !flag_given(given, idle) ||
               desc_fail(error, "--%s is for drawn grids; add --gen FAMILY, as in --gen mixed",
                         idle->name);
    }
    if (flag_given(given, &grids_flag)) {
        return desc_fail(error, "--gen draws grids in place of -g; give only one of them");
    }
    return (suite_parse_family(family, &wanted->family, error) || flag_fail(&gen_flag, error)) &&
           flag_size(given, wanted, error) &&
           flag_integer(given, &gen_count_flag, 1, MAX_GRIDS, &wanted->count, error);
}
