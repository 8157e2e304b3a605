/* Finding out which entrants can play. */
#include "arena/intake/entrants/roster.h"

#include <string.h>

#include "arena/base/path.h"
#include "arena/intake/entrants/forbidden.h"
#include "arena/intake/entrants/params.h"
#include "arena/match/debug.h"
#include "arena/match/match.h"

typedef struct vetting {
    entrant **unknown;
    const match_limits *limits;
} vetting;

static bool describe(void *context, size_t index, worker_link *link, desc_error *error) {
    const vetting *work = context;
    entrant *each = work->unknown[index];
    return match_describe(link, &each->plugin, work->limits, each->description, &each->rejection,
                          error);
}

static bool describe_all(roster *all, const roster_loading *how, desc_error *error) {
    vetting work = {allocate(all->count, sizeof(entrant *)), how->limits};
    size_t count = 0;
    bool ok = true;
    for (entrant *each = all->items; ok && each < all->items + all->count; each++) {
        reject_if_forbidden(each, how->rules);
        if (each->rejection.kind) {
            continue;
        }
        each->description = allocate(1, sizeof *each->description);
        if (build_is_in_process(how->build) && !each->only_checked &&
            plugin_worker_kind(&each->plugin.bytes) == WORKER_NATIVE) {
            ok = debug_load(&each->plugin.bytes, &each->loaded, each->description, &each->rejection,
                            error);
        } else {
            work.unknown[count++] = each;
        }
    }
    ok = ok && pool_run(how->workers, &(pool_work){count, &work, describe, NULL}, error);
    for (size_t i = 0; ok && how->build == BUILD_DEBUG && i < count; i++) {
        const entrant *each = work.unknown[i];
        rejection_kind kind = each->rejection.kind;
        if ((kind == REJECTED_LOAD || kind == REJECTED_MISSING) && !each->only_checked) {
            debug_load_again(&each->plugin.bytes);
        }
    }
    free(work.unknown);
    return ok;
}

/* The compiler's reasons name a file. The loader's do not, and nor may the entrant's name. */
static void name_files_in_rejection(entrant *each) {
    const string_list *files = &each->submitted.files;
    bool is_one_file = files->count == 1 && strcmp(files->items[0], path_name(each->source)) == 0;
    bool is_named =
        files->count == 0 || (is_one_file && each->rejection.kind != REJECTED_FORBIDDEN);
    for (size_t i = 0; i < files->count; i++) {
        is_named |= strstr(each->rejection.text, path_name(files->items[i])) != NULL;
    }
    if (!is_named) {
        char *names = string_list_summary(files);
        char *text = string_format("%s: %s", names, each->rejection.text);
        free(each->rejection.text);
        each->rejection.text = text;
        free(names);
    }
}

/* Keeps the order within the accepted and within the rejected. */
static void put_accepted_first(roster *all) {
    entrant *rejected = allocate(all->count, sizeof *rejected);
    size_t rejected_count = 0;
    all->accepted = 0;
    for (size_t i = 0; i < all->count; i++) {
        entrant *each = &all->items[i];
        if (each->only_checked) {
            entrant_free(each);
        } else if (each->rejection.kind) {
            name_files_in_rejection(each);
            rejected[rejected_count++] = *each;
        } else {
            all->items[all->accepted++] = *each;
        }
    }
    memcpy(all->items + all->accepted, rejected, rejected_count * sizeof *rejected);
    all->count = all->accepted + rejected_count;
    free(rejected);
}

bool roster_vet(roster *all, const roster_loading *how, desc_error *error) {
    bool ok = describe_all(all, how, error);
    for (size_t i = 0; ok && i < all->count; i++) {
        ok = all->items[i].rejection.kind || params_settle(&all->items[i], error);
    }
    put_accepted_first(all);
    return ok;
}
