#include "arena/inputs/submissions/choice.h"

#include <string.h>
#include <strings.h>

#include "arena/base/path.h"
#include "arena/inputs/compile/snapshot.h"
#include "arena/inputs/submissions/platform.h"
#include "arena/inputs/submissions/survey.h"

bool name_is_entry(const char *path, const char *entry) {
    char *stem = path_stem(path);
    bool same = entry && (strcasecmp(stem, entry) == 0 || strcasecmp(path_name(path), entry) == 0);
    free(stem);
    return same;
}

static bool is_entry(const item *each, const void *entry) {
    return name_is_entry(each->name, entry);
}

static bool is_entry_or_copy(const item *each, const void *entry) {
    char *plain = name_without_copy_number(path_name(each->name));
    bool same = is_entry(each, entry) || name_is_entry(plain, entry);
    free(plain);
    return same;
}

static bool is_source(const item *each, const void *unused) {
    (void)unused;
    return each->kind == ITEM_UNIT || each->kind == ITEM_SCRIPT;
}

static bool is_unit(const item *each, const void *unused) {
    (void)unused;
    return each->kind == ITEM_UNIT;
}

static bool is_broken(const item *each, const void *unused) {
    (void)unused;
    return each->failure != NULL;
}

static bool is_at_top(const item *each, const void *unused) {
    (void)unused;
    return !strchr(each->local, '/');
}

static bool reaches_any(const item *each, const item_set *others) {
    item_set alone = {(item **)&each, 1};
    item_set reached = items_where(others, item_is_reached_from, &alone);
    free((void *)reached.items);
    return reached.count > 0;
}

/* No one sign is enough: a strategy may be called test.c, have a `main`, or include its engine. */
static bool is_test(const item *each, const void *candidates) {
    int signs =
        name_is_of_test(each->name) + item_has_main(each, NULL) + reaches_any(each, candidates);
    return signs >= 2 || item_is_in_tests(each, NULL);
}

/* A unit that another includes, or a module in a package that a script imports. */
static bool is_part(const item *each, const void *candidates) {
    const item_set *all = candidates;
    for (size_t i = 0; i < all->count; i++) {
        const item *other = all->items[i];
        bool is_deeper =
            path_name(each->local) - each->local > path_name(other->local) - other->local;
        if (item_is_reached_from(each, &(item_set){&all->items[i], 1}) &&
            (each->kind == ITEM_UNIT || is_deeper)) {
            return true;
        }
    }
    return false;
}

static bool is_main_script(const item *each, const void *whole) {
    const char *folder = path_name(((const submission *)whole)->places[each->place].path);
    return each->kind == ITEM_SCRIPT && (is_entry(each, "main") || is_entry(each, folder));
}

typedef struct searching {
    const item_set *sources;
    const char *entry;
} searching;

/* A unit that does not compile alone may be a fragment of one that does. */
static bool is_candidate(const item *each, const void *context) {
    const searching *in = context;
    if (!each->failure) {
        return each->is_strategy;
    }
    for (size_t i = 0; i < in->sources->count; i++) {
        const item *other = in->sources->items[i];
        if (!other->failure && other->is_strategy && !name_is_of_test(other->name) &&
            !item_is_in_tests(other, NULL) &&
            item_is_reached_from(each, &(item_set){&in->sources->items[i], 1})) {
            return false;
        }
    }
    return each->is_strategy || is_entry_or_copy(each, in->entry);
}

static item_set all_items(const inventory *all) {
    item_set found = {0};
    for (size_t i = 0; i < all->count; i++) {
        if (all->items[i].kind != ITEM_OPENED) {
            *APPEND(found.items, found.count) = &all->items[i];
        }
    }
    return found;
}

static item_set sources_of(const inventory *all) {
    item_set files = all_items(all), sources = items_where(&files, is_source, NULL);
    free((void *)files.items);
    return sources;
}

static void prefer_entry(item_set *found, const char *entry) {
    items_prefer(found, is_entry_or_copy, entry);
    items_prefer(found, is_entry, entry);
    items_avoid(found, item_is_in_build, NULL);
}

static item_set best_sources(const inventory *all, const char *entry) {
    item_set sources = sources_of(all);
    item_set found = items_where(&sources, is_candidate, &(searching){&sources, entry});
    prefer_entry(&found, entry);
    items_avoid(&found, is_test, &found);
    items_avoid(&found, is_part, &found);
    items_prefer(&found, is_unit, NULL);
    items_prefer(&found, is_main_script, &all->whole);
    free((void *)sources.items);
    return found;
}

/* Whether the search can end, whatever the archives that are still closed may hold. */
static bool is_settled(const item_set *found, const char *entry) {
    return found->count > 0 && (!entry || is_entry_or_copy(found->items[0], entry));
}

static size_t count_of_kind(const inventory *all, item_kind kind) {
    item_set found = items_of_kind(all, kind);
    free((void *)found.items);
    return found.count;
}

static bool search_sources(inventory *all, const submission_build *how, item_set *found,
                           desc_error *error) {
    for (;;) {
        size_t sources = count_of_kind(all, ITEM_UNIT) + count_of_kind(all, ITEM_SCRIPT);
        size_t archives = count_of_kind(all, ITEM_ARCHIVE);
        if (sources > MAX_SOURCE_FILES) {
            all->whole.refusal =
                string_format("it has more sources than the limit of %d", MAX_SOURCE_FILES);
            return true;
        }
        if (sources == 1 && archives == 0 && count_of_kind(all, ITEM_LIBRARY) == 0) {
            *found = sources_of(all); /* building it will tell what it is */
            return true;
        }
        if (!survey(all, how->sandbox, error)) {
            return false;
        }
        *found = best_sources(all, how->rules->entry);
        if (archives == 0 || is_settled(found, how->rules->entry)) {
            return true;
        }
        free((void *)found->items);
        *found = (item_set){0};
        if (!inventory_open_archives(all, how->space, error)) {
            return false;
        }
    }
}

static bool is_broken_and_no_test(const item *each, const void *unused) {
    return is_broken(each, unused) && !name_is_of_test(each->name) && !item_is_in_tests(each, NULL);
}

/* For want of a source that is a strategy. One that does not compile still comes before a library,
 * which would be stale, and is built for the sake of its error. */
static item_set last_resort(const inventory *all, const char *entry) {
    item_set sources = sources_of(all);
    item_set found = items_where(&sources, is_broken_and_no_test, NULL);
    if (found.count > 0) {
        found.count = 1;
    } else {
        found = items_of_kind(all, ITEM_LIBRARY);
        prefer_entry(&found, entry);
        items_prefer(&found, is_at_top, NULL);
    }
    if (found.count == 0) {
        found = items_where(&sources, is_entry, entry);
    }
    free((void *)sources.items);
    return found;
}

static char *why_none(const inventory *all) {
    item_set files = all_items(all);
    const char *advice = NULL;
    for (size_t i = 0; !advice && i < files.count; i++) {
        advice = submission_misfit(files.items[i]->name);
    }
    const char *lack = count_of_kind(all, ITEM_UNIT)     ? "no source defines desc_plugin"
                       : count_of_kind(all, ITEM_SCRIPT) ? "no source has a function move(view)"
                                                         : "it holds no source file";
    char *names = items_named(&files);
    char *reason = files.count == 0 ? string_format("%s, and is empty", lack)
                                    : string_format("%s; found %s%s%s", lack, names,
                                                    advice ? "; " : "", advice ? advice : "");
    free(names);
    free((void *)files.items);
    return reason;
}

static char *why_several(const item_set *found, const char *entry) {
    char *names = items_named(found);
    char *reason = string_format("the strategy could be any of %s; ", names);
    if (!entry) {
        string_append(&reason, "keep one, or name it in submissions.entry");
    } else if (is_entry_or_copy(found->items[0], entry)) {
        string_append(&reason, "keep one");
    } else {
        string_append(&reason, "keep one, or call it %s", entry);
    }
    free(names);
    return reason;
}

bool choose_strategy(inventory *all, const submission_build *how, item **strategy,
                     desc_error *error) {
    const char *entry = how->rules->entry;
    char **refusal = &all->whole.refusal;
    item_set found = {0};
    bool ok = *refusal || search_sources(all, how, &found, error);
    if (ok && !*refusal && all->unopened && !is_settled(&found, entry) &&
        (found.count > 0 || count_of_kind(all, ITEM_LIBRARY) == 0)) {
        *refusal = string_copy(all->unopened);
    }
    if (ok && !*refusal) {
        found = found.count > 0 ? found : last_resort(all, entry);
        *refusal = found.count == 0  ? why_none(all)
                   : found.count > 1 ? why_several(&found, entry)
                                     : NULL;
    }
    *strategy = ok && !*refusal ? found.items[0] : NULL;
    free((void *)found.items);
    return ok;
}
