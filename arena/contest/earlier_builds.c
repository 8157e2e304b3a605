#include "arena/contest/earlier_builds.h"

#include <string.h>

#include "arena/base/path.h"
#include "arena/inputs/entrants/params.h"
#include "arena/store/recall.h"

static void build_free(stored_build *build) {
    free(build->plugin.data);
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
        if (each->origin == FROM_FILE && !each->rejection &&
            (has_name || path_is_same_file(each->source, name))) {
            found = each;
        }
    }
    return found;
}

static bool find_build(tournament *games, const entrant *each, stored_build *found,
                       desc_error *error) {
    const char *name = each->source;
    const entrant *present =
        each->origin == FROM_PREVIOUS ? present_build(&games->entrants, name) : NULL;
    if (present) {
        return recall_build(games->db, name, present->source, &present->identity, found, error);
    }
    if (!recall_build(games->db, name, name, NULL, found, error)) {
        return false;
    }
    if (each->origin != FROM_PREVIOUS || !found->plugin.data) {
        return true;
    }
    digest latest = found->identity;
    build_free(found);
    return recall_build(games->db, name, name, &latest, found, error);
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
    each->identity = build->identity;
    each->plugin = build->plugin;
    build->plugin.data = NULL;
}

static bool fetch(tournament *games, entrant *each, desc_error *error) {
    stored_build found = {0};
    bool ok = tournament_open_store(games, error) && find_build(games, each, &found, error);
    if (ok && found.plugin.data) {
        adopt(each, &found);
    } else if (ok && each->origin == FROM_PREVIOUS) {
        ok = desc_fail(error,
                       "%s: %s holds no earlier, different build of '%s'; run it once, change it, "
                       "and then compare",
                       each->name, games->db_path, each->source);
    } else if (ok) {
        ok = roster_fail_unknown(&games->config, each->source, each->source, error);
    }
    build_free(&found);
    return ok;
}

bool earlier_builds_fetch(tournament *games, desc_error *error) {
    for (size_t i = 0; i < games->entrants.count; i++) {
        entrant *each = &games->entrants.items[i];
        if (each->origin != FROM_FILE && !fetch(games, each, error)) {
            return false;
        }
    }
    return true;
}
