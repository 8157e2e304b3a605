#include "arena/inputs/grids/grid_set.h"

#include <ctype.h>
#include <string.h>

#include "arena/base/output_file.h"
#include "arena/base/path.h"
#include "arena/inputs/bundled.h"
#include "arena/inputs/grids/drawn_sheet.h"
#include "arena/inputs/grids/locate.h"
#include "arena/inputs/names.h"
#include "core/formats/grid_file.h"
#include "core/gen/generate.h"

void grid_set_add(grid_set *set, const char *name, desc_grid grid) {
    char *rows = must(desc_grid_format(&grid));
    *APPEND(set->items, set->count) =
        (named_grid){.name = string_copy(name), .grid = grid, .hash = digest_of_text(rows)};
    free(rows);
}

void grid_set_add_copy(grid_set *set, const named_grid *original) {
    named_grid *copy = APPEND(set->items, set->count);
    *copy = *original;
    copy->name = string_copy(original->name);
    copy->path = string_copy_or_null(original->path);
    if (!desc_grid_copy(&copy->grid, &original->grid, &(desc_error){0})) {
        out_of_memory();
    }
}

/* From the comment that `desc gen` writes. */
static const char *family_in(const desc_text *text) {
    for (desc_line line = {0}; desc_text_next(text, &line) && *line.start == ';';) {
        for (desc_family family = 0; family < DESC_FAMILY_COUNT; family++) {
            char opening[32];
            int length =
                snprintf(opening, sizeof opening, "; desc gen %s ", desc_family_name(family));
            if (strncmp(line.start, opening, (size_t)length) == 0) {
                return desc_family_name(family);
            }
        }
    }
    return NULL;
}

/* Any comment whose first word is "secret", as in ";SECRET: for the final". */
static bool is_marked_secret(const desc_text *text) {
    static const char word[] = "secret";
    for (desc_line line = {0}; desc_text_next(text, &line);) {
        const char *at = line.start, *end = at + line.length;
        while (at < end && !isalnum((unsigned char)*at)) {
            at++;
        }
        if (at < end && strncasecmp(at, word, strlen(word)) == 0 &&
            !isalnum((unsigned char)at[strlen(word)])) {
            return true;
        }
    }
    return false;
}

static void note_origin(named_grid *added, const desc_text *text) {
    char *bundled = bundled_find(BUNDLED_GRIDS, added->name);
    const char *family = family_in(text);
    added->is_bundled = bundled && strcmp(bundled, text->name) == 0;
    added->path = added->is_bundled ? NULL : string_copy(text->name);
    added->family = !family && added->is_bundled ? "handmade" : family;
    added->is_secret = is_marked_secret(text);
    free(bundled);
}

static bool read_one(const naming *file, grid_set *set, desc_error *error) {
    desc_text text = {0};
    desc_grid grid;
    output_protect(file->path);
    bool ok = grid_text_read(file->path, &text, error) &&
              desc_grid_parse(&text, DESC_GRID_FOR_GAME, &grid, error);
    if (ok) {
        grid_set_add(set, file->name, grid);
        note_origin(&set->items[set->count - 1], &text);
    }
    desc_text_free(&text);
    return ok;
}

static bool read_all(const string_list *paths, grid_set *set, desc_error *error) {
    if (paths->count > MAX_GRIDS) {
        return desc_fail(error, "%zu grids are too many; the limit is %d", paths->count, MAX_GRIDS);
    }
    naming *names = allocate(paths->count, sizeof *names);
    for (size_t i = 0; i < paths->count; i++) {
        names[i] = (naming){.path = paths->items[i], .suffix = ""};
    }
    names_choose(names, paths->count);
    bool ok = true;
    for (size_t i = 0; i < paths->count; i++) {
        ok = ok && (!names[i].name || read_one(&names[i], set, error));
        free(names[i].name);
    }
    free(names);
    return ok;
}

static bool load(const mention_list *wanted, bool many, grid_set *set, desc_error *error) {
    string_list paths = {0};
    *set = (grid_set){0};
    bool ok = wanted->count > 0 || bundled_list(BUNDLED_GRIDS, &paths, error);
    for (size_t i = 0; ok && i < wanted->count && paths.count <= MAX_GRIDS; i++) {
        ok = grid_locate(&wanted->items[i], many, &paths, error);
    }
    ok = ok && read_all(&paths, set, error);
    string_list_free(&paths);
    return ok;
}

bool grid_set_load(const mention_list *wanted, grid_set *set, desc_error *error) {
    return load(wanted, true, set, error);
}

bool grid_set_load_one(const char *name, grid_set *set, desc_error *error) {
    return load(&(mention_list){&(mention){(char *)name, ".", ""}, 1}, false, set, error);
}

void grid_set_free(grid_set *set) {
    for (size_t i = 0; i < set->count; i++) {
        free(set->items[i].name);
        free(set->items[i].path);
        desc_grid_free(&set->items[i].grid);
    }
    free(set->items);
    *set = (grid_set){0};
}
