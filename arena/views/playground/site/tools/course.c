/* Prints, as JSON, what a site shows of a course: course [-c CONFIG]... [-g GRIDS]...
 *
 * It lists what may be published, so nothing about students or marks can reach a site. */
#include <string.h>

#include "arena/base/console.h"
#include "arena/base/json.h"
#include "arena/base/path.h"
#include "arena/cli/flags/contest_flags.h"
#include "arena/compile/language.h"
#include "arena/compile/owner.h"
#include "arena/store/recall.h"
#include "core/formats/grid_file.h"

static bool check_public(const grid_set *grids, const char *db_path, desc_error *error) {
    store *db = path_exists(db_path) ? store_open(db_path, STORE_READ, error) : NULL;
    bool ok = db || !path_exists(db_path);
    for (const named_grid *each = grids->items; ok && each < grids->items + grids->count; each++) {
        if (each->is_secret || (db && recall_is_secret(db, &each->grid))) {
            ok = desc_fail(error,
                           "%s is a secret grid, and all can read a site; give GRIDS= a folder of "
                           "public ones",
                           each->path ? each->path : each->name);
        }
    }
    store_close(db);
    return ok;
}

/* Without their comments, which may name the seed that made them and others. */
static json_t *grids_json(const grid_set *grids) {
    json_t *list = must(json_array());
    for (const named_grid *each = grids->items; each < grids->items + grids->count; each++) {
        char *text = must(desc_grid_format(&each->grid));
        json_array_append_new(list, json_pack("{sssssb}", "name", each->name, "text", text,
                                              "isBundled", each->is_bundled));
        free(text);
    }
    return list;
}

static json_t *words_json(const char *const *words) {
    json_t *list = must(json_array());
    for (; words && *words; words++) {
        json_array_append_new(list, json_string(*words));
    }
    return list;
}

static json_t *languages_json(void) {
    json_t *list = must(json_array());
    for (const language *each = languages; each < languages + LANGUAGE_COUNT; each++) {
        json_array_append_new(list, json_pack("{ss so so ss ss? ss? so}", "name", each->name,
                                              "endings", words_json(each->endings), "headerEndings",
                                              words_json(each->header_endings), "template",
                                              each->template, "compilerName", each->compiler_name,
                                              "flags", each->flags, "flagsIfKnown",
                                              words_json(each->flags_if_known)));
    }
    return list;
}

static bool list_provided(const char *folder, json_t *list, desc_error *error) {
    string_list paths = {0};
    bool ok = !folder || folder_find(folder, NULL, &paths, error);
    for (size_t i = 0; i < paths.count; i++) {
        json_array_append_new(list, json_string(paths.items[i]));
    }
    string_list_free(&paths);
    return ok;
}

static bool print_course(const contest *games, desc_error *error) {
    const submission_rules *submissions = &games->config.submissions;
    const settings defaults = settings_default();
    json_t *provided = must(json_array());
    json_t *course = must(json_pack(
        "{so so so so so ss? ss? sb sb}", "settings", settings_to_json(&games->config.settings),
        "defaults", settings_to_json(&defaults), "grids", grids_json(&games->grids), "languages",
        languages_json(), "providedPaths", provided, "providedFolder", submissions->provided,
        "entry", submissions->entry, "forbidsPlanner", submissions->forbid_planner, "drawsGrids",
        games->config.drawn.families != 0));
    if (!list_provided(submissions->provided, provided, error)) {
        json_decref(course);
        return false;
    }
    json_print(stdout, course);
    return true;
}

int main(int argc, char **argv) {
    const command self = {.name = "site", .flags = FLAGS(&config_flag, &grids_flag, &db_flag)};
    desc_error error = {""};
    arguments given;
    contest games = {0};
    memory_prepare();
    bool ok = arguments_parse(&self, argc, argv, &given, &error) &&
              contest_from_flags(&given, &games, &error) && contest_load_grids(&games, &error) &&
              check_public(&games.grids, games.grids_db, &error) && print_course(&games, &error);
    if (!ok) {
        console_error(&error);
    }
    contest_free(&games);
    arguments_free(&given);
    return (int)status_of(ok);
}
