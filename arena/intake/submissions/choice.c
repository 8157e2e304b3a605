/* A C or C++ file is a strategy if, compiled alone, it defines desc_plugin. A Python file is one
 * if its top level has a `move` of one argument. A broken file is one if its code has either
 * name, or if it is called `entry`, so that an old copy does not play unseen in its place.
 *
 * A student's own `entry` names the one that plays. Otherwise starters, earlier uploads and
 * tests of another strategy are set aside, and each rule narrows the rest unless it would leave
 * none:
 *
 * 1. The one named `entry`, or failing that a copy such as mine-1.c.
 * 2. Those outside build/ and cmake-build-NAME/.
 * 3. Those that are no tests. A test lies in test/ or tests/, is broken and has a test's name,
 *    or has two of these: a test's name, a `main`, an include or import of another strategy.
 * 4. Those that are not both broken and mere users of a strategy: programs, or importers of
 *    `move`.
 * 5. Those that no other includes or imports. The exception is a script with the name of a
 *    provided file, if the other has no such name and may play differently: it has a `move` of
 *    its own, or sets something, as in mine.DEPTH = 3.
 * 6. Those outside an archive.
 * 7. main.py.
 *
 * Copies of one strategy count once. If no source is left, a broken one is rejected with its
 * error, or else a .so file plays. A starter never plays in place of other code, even code that
 * is broken or in another language. */
#include "arena/intake/submissions/choice.h"

#include <string.h>
#include <strings.h>

#include "arena/base/path.h"
#include "arena/inputs/config/decisions.h"
#include "arena/intake/submissions/linking.h"
#include "arena/intake/submissions/platform.h"
#include "arena/intake/submissions/survey.h"

/* ---- What a file is ---- */

bool name_is_entry(const char *path, const char *entry) {
    char *stem = path_stem(path);
    bool same = entry && (strcasecmp(stem, entry) == 0 || strcasecmp(path_name(path), entry) == 0);
    free(stem);
    return same;
}

static bool name_is_entry_or_copy(const char *name, const char *entry) {
    char *before = name_before_copy(name);
    bool same = name_is_entry(name, entry) || (before && name_is_entry_or_copy(before, entry));
    free(before);
    return same;
}

static bool is_entry(const item *each, const void *entry) {
    return name_is_entry(each->name, entry);
}

static bool is_entry_or_copy(const item *each, const void *entry) {
    return name_is_entry_or_copy(path_name(each->name), entry);
}

static bool is_source(const item *each, const void *unused) {
    (void)unused;
    return each->kind == ITEM_UNIT || each->kind == ITEM_SCRIPT;
}

static bool is_library(const item *each, const void *unused) {
    (void)unused;
    return each->kind == ITEM_LIBRARY;
}

/* Code that cannot be played here, or an archive that may hold some. */
static bool is_unplayable_code(const item *each) {
    static const char *const endings[] = {".java", ".kt", ".scala", ".cs", ".go", ".js",    ".ts",
                                          ".rb",   ".hs", ".ml",    ".jl", ".m",  ".swift", NULL};
    return !name_is_clutter(path_name(each->name)) &&
           (each->kind == ITEM_UNOPENED || each->kind == ITEM_ARCHIVE ||
            rejection_by_ending(each->name) || path_has_any_ending(each->name, endings));
}

static bool reaches(const item *each, const item *other) {
    return item_is_reached_from(other, &(item_set){(item **)&each, 1});
}

static bool is_strategy_within(const item *each, const void *other) {
    return each->is_strategy && reaches(other, each);
}

static bool seems_test(const item *each) {
    return name_is_of_test(each->name) || item_is_in_tests(each, NULL);
}

/* No one sign is enough: a strategy may be called test.c, have a `main`, or include its engine. */
static bool is_test(const item *each, const void *sources) {
    int signs = name_is_of_test(each->name) + each->is_program +
                items_any(sources, is_strategy_within, each);
    return signs >= 2 || item_is_in_tests(each, NULL) ||
           (each->compile_error && name_is_of_test(each->name));
}

/* It runs a strategy that is there without it, so it is none of its own. */
static bool is_harness(const item *each, const void *sources) {
    return is_test(each, sources) && items_any(sources, is_strategy_within, each);
}

/* Broken, and likelier to use the strategy than to be it. */
static bool is_broken_user(const item *each, const void *unused) {
    (void)unused;
    return each->compile_error && (each->is_program || each->borrows);
}

/* Of two that import each other, the one that defines `move` is the whole. A script that the course
 * asked for may be used by a baseline or an experiment, and still be the one that was meant. */
static bool has_part(const item *each, const void *part) {
    const item *other = part;
    bool may_be_meant = other->kind == ITEM_SCRIPT && other->has_provided_name &&
                        !each->has_provided_name && (!each->borrows || each->alters);
    return reaches(each, other) && !may_be_meant &&
           (!reaches(other, each) || (other->borrows && !each->borrows));
}

static bool is_part(const item *each, const void *candidates) {
    return items_any(candidates, has_part, each);
}

static bool has_fragment(const item *each, const void *fragment) {
    return !each->compile_error && each->is_strategy && !seems_test(each) &&
           reaches(each, fragment);
}

static bool is_outside_archives(const item *each, const void *all) {
    const file_place *place = &((const inventory *)all)->whole.places[each->place];
    return place->nesting == 0 || !*place->prefix;
}

static bool is_main_script(const item *each, const void *unused) {
    (void)unused;
    return each->kind == ITEM_SCRIPT && is_entry_or_copy(each, "main");
}

/* ---- What it comes to with the units that it needs ---- */

static item_set with_units(const inventory *all, const item *each) {
    item_set linked = {0};
    desc_error doubt;
    *APPEND(linked.items, linked.count) = (item *)each;
    if (each->kind == ITEM_UNIT) {
        linking_add_units(all, each->place, false, &linked, &doubt);
    }
    return linked;
}

static bool is_changed(const item *each, const void *unused) {
    (void)unused;
    return !each->is_handed_out;
}

/* One that calls, includes or imports the student's code is the student's strategy. */
static bool is_starter(const item *each, const void *all) {
    item_set linked = each->is_handed_out ? with_units(all, each) : (item_set){0};
    bool found = each->is_handed_out && !items_any(&linked, is_changed, NULL);
    free((void *)linked.items);
    return found;
}

static bool is_same_work(const inventory *all, const item *a, const item *b) {
    if (strcmp(a->contents.hex, b->contents.hex) != 0) {
        return false;
    }
    item_set left = with_units(all, a), right = with_units(all, b);
    bool same = left.count == right.count;
    for (size_t i = 0; same && i < left.count; i++) {
        same = strcmp(left.items[i]->contents.hex, right.items[i]->contents.hex) == 0;
    }
    free((void *)left.items);
    free((void *)right.items);
    return same;
}

/* ---- Choosing ---- */

typedef struct choosing {
    const inventory *all;
    const char *entry;
    item_set files, sources;
    const item *chosen; /* once there is one */
} choosing;

/* The student's own, and not replaced by a later upload. */
static bool is_current_work(const item *each, const choosing *in) {
    return !each->is_earlier && !is_starter(each, in->all);
}

static bool is_candidate(const item *each, const void *context) {
    const choosing *in = context;
    bool may_be = each->compile_error ? (each->is_strategy || is_entry_or_copy(each, in->entry)) &&
                                            !items_any(&in->sources, has_fragment, each)
                                      : each->is_strategy;
    return may_be && is_current_work(each, in) && !is_harness(each, &in->sources);
}

static bool is_broken_work(const item *each, const void *context) {
    return each->compile_error && !seems_test(each) && is_current_work(each, context);
}

static bool is_own_library(const item *each, const void *context) {
    return is_library(each, NULL) && is_current_work(each, context);
}

static bool is_playable_starter(const item *each, const void *context) {
    const choosing *in = context;
    return (each->is_strategy || is_library(each, NULL)) && !is_harness(each, &in->sources) &&
           is_starter(each, in->all);
}

/* What a starter must not play in place of. */
static bool is_other_code(const item *each, const void *unused) {
    (void)unused;
    return is_source(each, NULL) || is_library(each, NULL)
               ? !each->is_handed_out && !seems_test(each)
               : is_unplayable_code(each);
}

static bool is_earlier_strategy(const item *each, const void *unused) {
    (void)unused;
    return each->is_earlier && each->is_strategy;
}

static void prefer_entry(item_set *found, const char *entry) {
    items_prefer(found, is_entry_or_copy, entry);
    items_prefer(found, is_entry, entry);
    items_avoid(found, item_is_in_build, NULL);
}

/* Several copies of one strategy leave nothing to choose. */
static void merge_copies(const inventory *all, item_set *found) {
    bool are_same = found->count > 0;
    for (size_t i = 1; are_same && i < found->count; i++) {
        are_same = is_same_work(all, found->items[0], found->items[i]);
    }
    found->count = are_same ? 1 : found->count;
}

static item_set best_sources(const choosing *in) {
    item_set found = items_where(&in->sources, is_candidate, in);
    prefer_entry(&found, in->entry);
    items_avoid(&found, is_test, &in->sources);
    items_avoid(&found, is_broken_user, NULL);
    items_avoid(&found, is_part, &found);
    items_prefer(&found, is_outside_archives, in->all);
    items_prefer(&found, is_main_script, NULL);
    return found;
}

/* For want of a source that is the student's strategy. One that is broken still comes before a
 * library, which would be stale, and is built for the sake of its error. */
static item_set last_resort(const choosing *in) {
    item_set found = items_where(&in->sources, is_broken_work, in);
    if (found.count > 0) {
        found.count = 1;
        return found;
    }
    found = items_where(&in->files, is_own_library, in);
    prefer_entry(&found, in->entry);
    if (found.count == 0 && !items_any(&in->files, is_other_code, NULL)) {
        found = items_where(&in->files, is_playable_starter, in);
        prefer_entry(&found, in->entry);
        found.count = found.count > 0;
    }
    if (found.count == 0 && !items_any(&in->files, is_playable_starter, in)) {
        found = items_where(&in->sources, is_entry, in->entry); /* loading it has the last word */
    }
    return found;
}

static bool is_rival(const item *each, const void *context) {
    const choosing *in = context;
    const item *chosen = in->chosen;
    if (each == chosen || each->is_earlier || item_is_in_build(each, NULL)) {
        return false;
    }
    if (is_library(chosen, NULL)) { /* it may have been built from the starter */
        return (is_library(each, NULL) || each->is_strategy) &&
               !is_same_work(in->all, each, chosen);
    }
    bool has_entrys_name =
        is_entry_or_copy(each, in->entry) && !is_entry_or_copy(chosen, in->entry);
    if (!is_source(each, NULL)) {
        return each->kind == ITEM_UNOPENED || (has_entrys_name && is_unplayable_code(each));
    }
    return (is_candidate(each, in) || (has_entrys_name && is_current_work(each, in))) &&
           (!is_test(each, &in->sources) || is_test(chosen, &in->sources)) &&
           !is_same_work(in->all, each, chosen);
}

/* ---- Saying why not ---- */

static char *why_none(const choosing *in) {
    const char *advice = NULL;
    bool has_unit = false;
    for (size_t i = 0; i < in->files.count; i++) {
        advice = advice ? advice : rejection_by_ending(in->files.items[i]->name);
        has_unit |= in->files.items[i]->kind == ITEM_UNIT;
    }
    if (!advice && in->sources.count == 0 && in->files.count > 0) {
        advice = "a source ends in .c, .cpp or .py";
    }
    item_set starters = items_where(&in->files, is_playable_starter, in);
    char *names = items_named(&starters);
    char *text = starters.count > 0
                     ? string_format("the only strategy is an unchanged starter (%s), which does "
                                     "not play in place of other code",
                                     names)
                 : items_any(&in->sources, is_earlier_strategy, NULL)
                     ? string_copy("the only strategy was replaced by a later upload that is none")
                     : string_copy(has_unit            ? "no source defines desc_plugin"
                                   : in->sources.count ? "no source has a function move(view)"
                                                       : "it holds no source file");
    free(names);
    names = items_named(&in->files);
    string_append(&text, "%s%s%s%s", in->files.count ? "; found " : ", and is empty", names,
                  advice ? "; " : "", advice ? advice : "");
    free(names);
    free((void *)starters.items);
    return text;
}

/* A source may have lost its ending, or been saved as text. */
static bool may_be_unread_code(const item *each, const void *unused) {
    (void)unused;
    const char *name = path_name(each->name);
    bool may_be_source = *name && (!strchr(name, '.') || path_has_ending(name, ".txt")) &&
                         !name_is_clutter(name) && !name_is_entry(name, "Makefile") &&
                         !name_is_entry(name, "README");
    return may_be_source || is_unplayable_code(each);
}

/* The verdict is final only where all that may be code was read. */
static rejection reject_for_none(const choosing *in) {
    bool may_have_one = items_any(&in->files, may_be_unread_code, NULL) ||
                        items_any(&in->files, is_playable_starter, in) ||
                        items_any(&in->sources, is_earlier_strategy, NULL);
    return (rejection){may_have_one ? REJECTED_UNDECIDED : REJECTED_FILE, why_none(in)};
}

static rejection reject_for_several(const item_set *found, const char *entry) {
    char *names = items_named(found);
    char *text = string_format("the strategy could be any of %s; ", names);
    if (!entry) {
        string_append(&text, "keep one, or name it in submissions.entry");
    } else if (is_entry_or_copy(found->items[0], entry)) {
        string_append(&text, "keep one");
    } else {
        string_append(&text, "keep one, or call it %s", entry);
    }
    free(names);
    return (rejection){REJECTED_UNDECIDED, text};
}

/* ---- By the marker's word, or by the rules ---- */

static bool has_name(const item *each, const void *name) {
    return student_name_is_same(each->name, name);
}

/* Its ending, and the folders before it, may be left out. */
static bool answers_to(const item *each, const void *name) {
    bool found = is_entry_or_copy(each, name);
    for (const char *tail = each->name; tail; tail = strchr(tail, '/'), tail += tail != NULL) {
        found |= student_name_is_same(tail, name);
    }
    return found && (is_source(each, NULL) || is_library(each, NULL));
}

static bool is_earlier(const item *each, const void *unused) {
    (void)unused;
    return each->is_earlier;
}

static void follow_decision(const choosing *in, const char *name, choice *made) {
    item_set found = items_where(&in->files, answers_to, name);
    items_prefer(&found, has_name, name);
    items_avoid(&found, is_earlier, NULL);
    items_prefer(&found, is_entry, name);
    items_prefer(&found, is_source, NULL);
    if (found.count == 1) {
        made->strategy = found.items[0];
    } else {
        char *names = items_named(found.count ? &found : &in->files);
        made->rejection = (rejection){
            REJECTED_UNDECIDED,
            string_format("the [student] section's entry = %s %s %s", name,
                          found.count ? "could be any of" : "is no source among", names)};
        free(names);
    }
    free((void *)found.items);
}

static void follow_rules(choosing *in, choice *made) {
    item_set found = best_sources(in);
    bool is_settled = found.count > 0 ? !in->entry || is_entry_or_copy(found.items[0], in->entry)
                                      : items_any(&in->files, is_own_library, in);
    found = found.count > 0 ? found : last_resort(in);
    merge_copies(in->all, &found);
    if (in->all->unopened && !is_settled) {
        made->rejection = (rejection){REJECTED_FILE, string_copy(in->all->unopened)};
    } else if (found.count == 1) {
        in->chosen = made->strategy = found.items[0];
        made->rivals = items_where(&in->files, is_rival, in);
    } else {
        made->rejection =
            found.count > 1 ? reject_for_several(&found, in->entry) : reject_for_none(in);
    }
    free((void *)found.items);
}

static bool is_code(const item *each, const void *unused) {
    return is_source(each, unused) || is_library(each, unused) || is_unplayable_code(each);
}

bool choose_strategy(inventory *all, const submission_build *how, choice *made, desc_error *error) {
    *made = (choice){0};
    choosing in = {all, how->rules->entry, .files = items_all(all)};
    in.sources = items_where(&in.files, is_source, NULL);
    item_set code = items_where(&in.files, is_code, NULL);
    bool ok = true;
    if (all->whole.rejection) {
        made->rejection = (rejection){REJECTED_FILE, string_copy(all->whole.rejection)};
    } else if (in.sources.count > MAX_SOURCE_FILES) {
        made->rejection = (rejection){
            REJECTED_UNDECIDED,
            string_format("it has more sources than the limit of %d", MAX_SOURCE_FILES)};
    } else if (code.count == 1 && in.sources.count == 1 && !how->chosen && !how->rules->provided &&
               !items_any(&in.files, may_be_unread_code, NULL)) {
        made->strategy = code.items[0]; /* building it will tell what it is */
    } else if (!survey(all, how, error)) {
        ok = false;
    } else if (how->chosen) {
        follow_decision(&in, how->chosen, made);
    } else {
        follow_rules(&in, made);
    }
    free((void *)code.items);
    free((void *)in.sources.items);
    free((void *)in.files.items);
    return ok;
}
