#include "arena/store/earlier_builds.h"

#include <string.h>

#include "arena/base/path.h"
#include "arena/inputs/entrants/params.h"
#include "arena/store/recall.h"

static void build_free(stored_build *build) {
    free(build->plugin.bytes.data);
    free(build->params);
    *build = (stored_build){0};
}

/* The entrant of this tournament whose earlier build is meant, if there is one. */
static const entrant *present_build(const roster *all, const char *name) {
    const entrant *found = NULL;
    size_t length = strlen(name);
    for (size_t i = 0; i < all->count; i++) {
        const entrant *each = &all->items[i];
        bool has_name = strncmp(each->name, name, length) == 0 &&
                        (each->name[length] == '\0' || each->name[length] == ':');
        if (each->origin == FROM_FILE && !each->rejection.kind &&
            (has_name || path_is_same_file(each->source, name))) {
            found = each;
        }
    }
    return found;
}

static bool find_build(store *db, const roster *all, const entrant *each, stored_build *found,
                       desc_error *error) {
    const char *name = each->source;
    const entrant *present = each->origin == FROM_PREVIOUS ? present_build(all, name) : NULL;
    if (present) {
        return recall_build(db, name, present->source, &present->plugin.identity, found, error);
    }
    if (!recall_build(db, name, name, NULL, found, error)) {
        return false;
    }
    if (each->origin != FROM_PREVIOUS || !found->plugin.bytes.data) {
        return true;
    }
    digest latest = found->plugin.identity;
    build_free(found);
    return recall_build(db, name, name, &latest, found, error);
}

/* The parameters that it played with come first, so that those given now override them. */
static void adopt(entrant *each, stored_build *build) {
    mention_list given = each->assignments;
    each->assignments = (mention_list){0};
    params_assign(each, build->params, "the database");
    for (size_t i = 0; i < given.count; i++) {
        mention_list_add(&each->assignments, given.items[i].text, NULL, given.items[i].where);
    }
    mention_list_free(&given);
    each->plugin = build->plugin;
    build->plugin.bytes.data = NULL;
}

bool earlier_build_fetch(store *db, const roster *all, entrant *each, const config *known,
                         desc_error *error) {
    stored_build found = {0};
    bool ok = find_build(db, all, each, &found, error);
    if (ok && found.plugin.bytes.data) {
        adopt(each, &found);
    } else if (ok && each->origin == FROM_PREVIOUS) {
        ok = desc_fail(error,
                       "%s: %s holds no earlier, different build of '%s'; run it once, change it, "
                       "and then compare",
                       each->name, store_path(db), each->source);
    } else if (ok) {
        ok = roster_fail_unknown(known, each->source, each->source, error);
    }
    build_free(&found);
    return ok;
}
