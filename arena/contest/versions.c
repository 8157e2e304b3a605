#include "arena/contest/versions.h"

#include <string.h>
#include <strings.h>

#include "arena/base/console.h"
#include "arena/base/output_file.h"
#include "arena/base/path.h"
#include "arena/base/safe_text.h"
#include "arena/base/value.h"
#include "arena/contest/stats/trend.h"
#include "arena/intake/entrants/params.h"
#include "arena/store/sources.h"

/* The entrant from a file that `name` means in this command, and who that is. */
static const entrant *find_present(const roster *all, const char *name, const char *folder,
                                   competitor *who) {
    const entrant *found = NULL;
    char *path = path_join(folder, name);
    competitor at_path = {.location = path_full(path)};
    for (const entrant *each = all->items; each < all->items + all->count; each++) {
        if (each->origin != FROM_FILE || each->only_checked) {
            continue;
        }
        const char *id = each->author.student_id;
        bool is_shown = strcmp(each->label, name) == 0;
        if (is_shown || competitor_is_same(&each->author, &at_path) ||
            (id && strcmp(id, name) == 0)) {
            found = each;
            *who = is_shown ? entrant_competitor(each) : each->author;
        }
    }
    competitor_free(&at_path);
    free(path);
    return found;
}

static size_t previous_version(const history *all, const entrant *present) {
    if (!present) {
        return history_latest(all, history_latest(all, 0));
    }
    digest sources = source_set_digest(&present->sources);
    return history_latest(all, history_version_like(all, &present->plugin.identity, &sources));
}

static bool choose_best(store *db, chosen_version *found, desc_error *error) {
    trend scores;
    bool ok = trend_load(db, &found->history, &scores, error);
    found->version = scores.best;
    if (ok && scores.best) {
        const common_matches *basis = scores.bases;
        size_t judged = 0;
        for (size_t version = 1; version <= found->history.count; version++) {
            judged += scores.scores[version].group == 1;
        }
        console_note("desc: %s@best is version %zu, judging %zu of %zu on %zu grid%s%s%s",
                     found->name, scores.best, judged, found->history.count, basis->grid_count,
                     plural((long long)basis->grid_count), *basis->overrides ? " with " : "",
                     basis->overrides);
    }
    trend_free(&scores);
    return ok &&
           (found->version ||
            desc_fail(error, "its versions have no grid in common under the same settings; `desc "
                             "history` gives the command that plays them all"));
}

static bool choose_tagged(chosen_version *found, const char *tag, desc_error *error) {
    const history *all = &found->history;
    found->version = history_tagged(all, tag);
    suggestion hint = {.typed = tag};
    suggestion_offer(&hint, "best");
    suggestion_offer(&hint, "previous");
    for (size_t i = 0; !found->version && i < all->entrant_count; i++) {
        const char *other = all->entrants[i].tag;
        if (*other && strcmp(other, tag) == 0) {
            return desc_fail(error,
                             "in the run with that tag it was rejected, or played in several "
                             "versions; give a number from `desc history`");
        }
        if (*other && !strstr(hint.all, other)) {
            suggestion_offer(&hint, other);
        }
    }
    if (!found->version) {
        desc_error_set(error, "no run of '%s' has the tag '%s'", found->name, tag);
    }
    return found->version || suggestion_fail(&hint, "a version is a number or one of", error);
}

static bool choose(store *db, chosen_version *found, const char *which, const entrant *present,
                   desc_error *error) {
    const history *all = &found->history;
    int64_t number;
    if (all->count == 0 && strchr(found->name, '@')) {
        return desc_fail(error, "a version takes one @; `desc history` shows their numbers");
    }
    if (strcasecmp(which, "previous") == 0) {
        found->version = previous_version(all, present);
        desc_error_set(error,
                       "%s holds no earlier, different build of '%s'; run it once, change it, and "
                       "then compare",
                       store_path(db), found->name);
        return found->version || (all->count == 0 && competitors_suggest(db, found->name, error));
    }
    if (all->count == 0 && all->entrant_count > 0) {
        return desc_fail(error, "'%s' was rejected each time, so it has no version", found->name);
    }
    if (all->count == 0) {
        desc_error_set(error, "there is no such file, and %s holds no version of '%s'",
                       store_path(db), found->name);
        return competitors_suggest(db, found->name, error);
    }
    if (parse_integer(which, INT64_MIN, INT64_MAX, &number, error)) {
        found->version = number >= 1 && number <= (int64_t)all->count ? (size_t)number : 0;
        return found->version || desc_fail(error, "'%s' has %zu version%s, numbered from 1",
                                           found->name, all->count, plural((long long)all->count));
    }
    return strcasecmp(which, "best") == 0 ? choose_best(db, found, error)
                                          : choose_tagged(found, which, error);
}

static bool find_by_name(store *db, const char *name, const char *folder, chosen_version *found,
                         desc_error *error) {
    *found = (chosen_version){.name = string_copy(name)};
    return competitor_resolve(db, name, &(name_scope){.folder = folder}, &found->who, error) &&
           history_load(db, found->who.id, &found->history, error);
}

static bool find_as_present(store *db, const char *name, const competitor *who,
                            chosen_version *found, desc_error *error) {
    *found =
        (chosen_version){competitor_load(db, competitor_find(db, who)), .name = string_copy(name)};
    return history_load(db, found->who.id, &found->history, error);
}

bool version_find(store *db, const typed_name *typed, const char *folder, const roster *present,
                  chosen_version *found, desc_error *error) {
    bool ok = find_by_name(db, typed->head, folder, found, error);
    if (!ok || !typed->version || found->history.count > 0) {
        return ok;
    }
    chosen_version_free(found);
    competitor who;
    const entrant *now = find_present(present, typed->name, folder, &who);
    ok = (now ? find_as_present(db, typed->name, &who, found, error)
              : find_by_name(db, typed->name, folder, found, error)) &&
         choose(db, found, typed->version, now, error);
    return ok || desc_fail(error, "%s: %s", typed->head, error->message);
}

void chosen_version_free(chosen_version *found) {
    competitor_free(&found->who);
    history_free(&found->history);
    free(found->name);
    *found = (chosen_version){0};
}

/* A section's parameters are part of what its name stands for. Those given now override them. */
static void restore_params(entrant *each, const chosen_version *found) {
    const history *all = &found->history;
    const char *overrides = "";
    for (const past_entrant *old = all->entrants; old < all->entrants + all->entrant_count; old++) {
        if (old->version == found->version && old->competitor == found->who.id && old->is_plain) {
            overrides = old->overrides;
        }
    }
    mention_list given = each->assignments;
    each->assignments = (mention_list){0};
    params_assign(each, overrides, "the database");
    for (size_t i = 0; i < given.count; i++) {
        mention_list_add(&each->assignments, given.items[i].text, NULL, given.items[i].where);
    }
    mention_list_free(&given);
}

/* A section that plays a stored version is shown by its own name. */
static void take_identity(store *db, entrant *each, const chosen_version *found, int64_t author) {
    each->author = competitor_load(db, author);
    if (each->author.location) {
        output_protect(each->author.location);
    }
    if (!each->section) {
        each->section = found->who.kind == COMPETITOR_SECTION ? string_copy(found->who.name) : NULL;
        each->version = found->version;
        free(each->label);
        each->label = safe_line(found->name);
    }
}

bool version_fetch(store *db, const roster *all, entrant *each, const config *known,
                   desc_error *error) {
    chosen_version found;
    bool ok =
        version_find(db, &each->typed, each->folder, all, &found, error) &&
        (found.history.count > 0 || roster_fail_unknown(known, each->source, each->source, error));
    if (ok) {
        found.version = found.version ? found.version : history_latest(&found.history, 0);
        found.version = found.version ? found.version : found.history.count;
        version_facts facts = history_facts(&found.history, found.version);
        restore_params(each, &found);
        take_identity(db, each, &found, facts.last->author);
        ok = history_plugin(db, facts.last, &each->plugin, error) &&
             sources_recall(db, &facts.sources, &each->sources, error);
    }
    chosen_version_free(&found);
    return ok;
}
