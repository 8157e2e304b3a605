#include "arena/contest/hunt/hunt.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "arena/base/console.h"
#include "arena/base/interrupt.h"
#include "arena/base/output_file.h"
#include "arena/base/path.h"
#include "arena/contest/hunt/explore.h"
#include "arena/contest/hunt/shrink.h"
#include "arena/contest/hunt/variation.h"
#include "core/formats/grid_file.h"

const char *finding_name(const finding *each) {
    return each->kind == FINDING_FAULT     ? desc_outcome_names[each->simplest.result.outcome]
           : each->kind == FINDING_WARNING ? "warning"
                                           : "loss";
}

/* ---- The folder ---- */

/* Makes it, and reads the grids that it has. A secret one is left alone, since a finding would show
 * a part of it. */
static bool open_folder(const char *folder, grid_set *kept, desc_error *error) {
    string_list paths = {0};
    bool ok = folder_create(folder, error) && folder_list(folder, &paths, error) &&
              (access(folder, W_OK) == 0 ||
               desc_fail(error, "%s: cannot write there: %s", folder, strerror(errno)));
    for (size_t i = 0; ok && i < paths.count; i++) {
        grid_set one = {0};
        desc_error why;
        if (!path_has_ending(paths.items[i], ".grid") || !path_is_plain_file(paths.items[i])) {
            continue;
        }
        if (!grid_set_load_one(paths.items[i], &one, &why)) {
            console_warn("%s", why.message);
        } else if (!one.items->is_secret && one.items->path) {
            grid_set_add_copy(kept, one.items);
        }
        grid_set_free(&one);
    }
    string_list_free(&paths);
    return ok;
}

/* A name that nothing has, not even a link that leads nowhere. */
static char *unused_path(const char *folder, const finding *each, const digest *hash) {
    for (int copy = 1;; copy++) {
        char *name = copy > 1
                         ? string_format("%s-%.6s-%d.grid", finding_name(each), hash->hex, copy)
                         : string_format("%s-%.6s.grid", finding_name(each), hash->hex);
        char *path = path_join(folder, name);
        free(name);
        if (!path_exists(path) && !path_is_link(path)) {
            return path;
        }
        free(path);
    }
}

static bool save(finding *each, const char *strategy, const char *folder, const grid_set *kept,
                 desc_error *error) {
    char *rows = must(desc_grid_format(&each->simplest.grid));
    digest hash = digest_of_text(rows);
    for (size_t i = 0; i < kept->count && !each->path; i++) {
        if (strcmp(kept->items[i].hash.hex, hash.hex) == 0) {
            each->path = string_copy(kept->items[i].path);
        }
    }
    bool ok = true;
    if (!each->path) {
        char *text = string_format("; desc hunt %s: %s\n%s", strategy, finding_name(each), rows);
        each->path = unused_path(folder, each, &hash);
        ok = output_write(each->path, text, error);
        free(text);
    }
    free(rows);
    return ok;
}

/* ---- After the search ---- */

/* Shrinking one finding may turn up another, or a smaller grid for one that was done. */
static bool shrink_all(tester *tests, catalogue *found, desc_error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < found->count && !tester_is_late(tests);) {
        if (found->items[i].is_shrunk) {
            i++;
        } else {
            ok = shrink(tests, found, &found->items[i], error);
            i = 0;
        }
    }
    return ok;
}

/* They come last, so that the search is the same whatever the folder holds. One that is as simple
 * as a new grid takes its place, so that a fault does not get a file for every seed. */
static bool play_kept_grids(tester *tests, const grid_set *kept, catalogue *found,
                            desc_error *error) {
    example *examples = allocate(kept->count, sizeof *examples);
    for (size_t i = 0; i < kept->count; i++) {
        examples[i] = example_of(grid_duplicate(&kept->items[i].grid), INFINITY);
    }
    tester_begin(tests, "saved grids", (int64_t)kept->count);
    int64_t deadline_us = tests->deadline_us;
    tests->deadline_us = 0; /* a fault that has come back is never missed for lack of time */
    bool ok = tester_play(tests, examples, kept->count, error);
    tests->deadline_us = deadline_us;
    for (example *each = examples; each < examples + kept->count; each++) {
        finding *same = ok ? catalogue_note(found, each) : NULL;
        if (same && !example_is_simpler(&same->simplest, each)) {
            example_free(&same->simplest);
            same->simplest = example_copy(each);
        }
        example_free(each);
    }
    free(examples);
    return ok;
}

/* Plays its grid again under the real limits: a few times, or once if that takes the whole limit.
 */
static bool confirm(tester *tests, finding *each, desc_error *error) {
    enum { REPLAYS = 6 };
    example *shown = &each->simplest;
    int count = shown->result.outcome == DESC_TIMEOUT ? shown->is_cut_off
                : each->kind == FINDING_WARNING       ? 0
                                                      : REPLAYS;
    example again[REPLAYS];
    for (int i = 0; i < count; i++) {
        again[i] = example_of(grid_duplicate(&shown->grid),
                              each->kind == FINDING_LOSS ? shown->least_loss : INFINITY);
    }
    tester_begin(tests, "replays", count);
    bool ok = tester_play_in_full(tests, again, (size_t)count, error);
    for (int i = 0; i < count; i++) {
        bool shows = ok && finding_shows_in(each, &again[i]);
        each->replays += ok;
        each->repeats += shows;
        if (shows && shown->is_cut_off) {
            example_free(shown);
            *shown = example_copy(&again[i]);
        }
        example_free(&again[i]);
    }
    return ok;
}

/* A timeout that was only presumed gives way to one that happened, or is dropped. */
static void drop_presumed(catalogue *found) {
    for (size_t i = 0; i < found->count; i++) {
        finding *each = &found->items[i];
        if (each->simplest.is_cut_off && each->kind == FINDING_FAULT) {
            example_free(&each->simplest);
            each->simplest = each->proved;
            each->proved = (example){0};
            each->replays = each->repeats = 0;
            each->is_shrunk = false;
            if (!each->simplest.grid.cells) {
                catalogue_remove(found, i--);
            }
        }
    }
}

static bool find(contest *games, const hunt_plan *plan, const grid_set *kept, hunt_result *result,
                 desc_error *error) {
    catalogue *found = &result->found;
    tester tests = {games, .deadline_us = plan->max_us ? clock_now_us() + plan->max_us : 0};
    bool ok = explore(&tests, plan->matches, found, error);
    result->searched = tests.played;
    tests.deadline_us = plan->max_us ? clock_now_us() + plan->max_us : 0;
    ok = ok && shrink_all(&tests, found, error) && play_kept_grids(&tests, kept, found, error) &&
         shrink_all(&tests, found, error);
    result->kept_grids = ok ? kept->count : 0;
    result->ran_out_of_time = ok && (result->searched < plan->matches || tester_is_late(&tests));
    catalogue_merge(found);
    for (size_t i = 0; ok && i < found->count; i++) {
        ok = confirm(&tests, &found->items[i], error);
    }
    drop_presumed(found);
    progress_clear(&tests.bar);
    result->played = tests.played;
    return ok || interrupted();
}

bool hunt(contest *games, const hunt_plan *plan, hunt_result *result, desc_error *error) {
    grid_set kept = {0};
    bool ok = open_folder(plan->folder, &kept, error) &&
              grid_set_load(&(mention_list){0}, &games->grids, error) &&
              find(games, plan, &kept, result, error);
    for (size_t i = 0; ok && i < result->found.count; i++) {
        finding *each = &result->found.items[i];
        ok = save(each, games->entrants.items->name, plan->folder, &kept, error);
    }
    grid_set_free(&kept);
    return ok;
}
