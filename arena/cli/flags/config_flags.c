#include "arena/cli/flags/config_flags.h"

#include <string.h>

#include "arena/base/path.h"
#include "arena/inputs/grids/locate.h"

const flag config_flag = {.name = "config",
                          .letter = 'c',
                          .value = "FILE.ini",
                          .help = "take rules, limits and entrants from this file, or from a "
                                  "bundled one such as `class`"};
const flag set_flag = {.name = "set",
                       .value = "SECTION.KEY=VALUE",
                       .help = "override one setting; may be given many times"};
const flag repeats_flag = {
    .name = "repeats", .value = "N", .help = "play each grid N times, with different seeds"};

static bool claims_grid(const char *operand, bool follows) {
    return (path_has_ending(operand, ".grid") && !path_is_folder(operand)) ||
           (follows && grid_is_meant(operand));
}

const flag grids_flag = {.name = "grids",
                         .letter = 'g',
                         .value = "GRID_OR_FOLDER",
                         .help = "play on these, not the bundled suite; may be given many times",
                         .claims = claims_grid};

/* "class", "class.ini" and "configs/class.ini" all name the bundled file if no other is there. */
static bool read_named_file(config *all, const char *name, desc_error *error) {
    const char *bare = strncmp(name, "configs/", strlen("configs/")) == 0 ? path_name(name) : name;
    char *bundled = installed_path("share/desc/configs");
    string_append(&bundled, "/%s%s", bare, path_has_ending(bare, ".ini") ? "" : ".ini");
    bool is_own = path_exists(name) && !path_is_folder(name);
    bool ok = config_read(all, !is_own && path_exists(bundled) ? bundled : name, error);
    if (ok && is_own && all->decisions.count > 0) {
        string_list_add(&all->decisions.files, path_full(name));
    }
    free(bundled);
    return ok;
}

static bool apply(const arguments *given, const flag *which, config *all, desc_error *error) {
    for (size_t i = 0; i < given->flag_count; i++) {
        const given_flag *each = &given->flags[i];
        if (each->which != which) {
            continue;
        }
        if (which == &grids_flag) {
            mention_list_add(&all->grids, each->value, ".", NULL);
        } else if (which == &config_flag && !read_named_file(all, each->value, error)) {
            return false;
        } else if (which == &set_flag && !config_assign(all, each->value, error)) {
            return desc_fail(error, "--set %s: %s", each->value, error->message);
        }
    }
    return true;
}

bool config_from_flags(const arguments *given, config *all, desc_error *error) {
    *all = config_default();
    if (!apply(given, &config_flag, all, error) || !apply(given, &set_flag, all, error)) {
        return false;
    }
    if (flag_given(given, &grids_flag)) {
        mention_list_free(&all->grids);
    }
    return apply(given, &grids_flag, all, error) &&
           flag_integer(given, &repeats_flag, 1, MAX_REPEATS, &all->settings.repeats, error) &&
           (!flag_given(given, &seed_flag) || flag_seed(given, &all->settings.seed, error));
}
