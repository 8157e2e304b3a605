#include "arena/intake/submissions/linking.h"

#include <string.h>

#include "arena/base/path.h"

static bool defines(const item *unit, const void *symbol) {
    return string_list_search(&unit->symbols.defined, symbol);
}

static bool defines_at_all(const item *unit, const void *symbol) {
    return defines(unit, symbol) || string_list_search(&unit->symbols.weak, symbol);
}

static bool is_main_or_test(const item *unit, const void *unused) {
    return unit->is_program || item_is_in_tests(unit, unused);
}

static bool is_earlier(const item *unit, const void *unused) {
    (void)unused;
    return unit->is_earlier;
}

static bool is_handed_out(const item *unit, const void *unused) {
    (void)unused;
    return unit->is_handed_out;
}

static bool is_beside(const item *unit, const void *other) {
    const char *name = ((const item *)other)->local;
    size_t folder = (size_t)(path_name(name) - name);
    return path_name(unit->local) == unit->local + folder &&
           strncmp(unit->local, name, folder) == 0;
}

static bool clashes(const item *unit, const void *linked) {
    for (size_t i = 0; i < unit->symbols.defined.count; i++) {
        if (items_any(linked, defines, unit->symbols.defined.items[i])) {
            return true;
        }
    }
    return false;
}

static bool resolve(const item_set *offered, const char *symbol, item_test *provides,
                    item_set *linked, desc_error *error) {
    if (items_any(linked, provides, symbol)) {
        return true;
    }
    item_set found = items_where(offered, provides, symbol);
    items_prefer(&found, defines, symbol);
    items_avoid(&found, is_earlier, NULL);
    items_avoid(&found, clashes, linked);
    items_avoid(&found, is_main_or_test, NULL);
    items_avoid(&found, item_is_in_build, NULL);
    items_avoid(&found, item_is_reached_from, &found);
    items_avoid(&found, is_handed_out, NULL);
    items_prefer(&found, is_beside, linked->items[0]);
    bool ok = found.count < 2 || !defines(found.items[0], symbol);
    if (!ok) {
        char *names = items_named(&found);
        desc_error_set(error, "%s needs %s, which could come from any of %s; keep one",
                       linked->items[0]->name, symbol, names);
        free(names);
    } else if (found.count > 0) {
        *APPEND(linked->items, linked->count) = found.items[0];
    }
    free((void *)found.items);
    return ok;
}

/* Adds what the units from number `first` on need, and what replaces their weak definitions. */
static bool complete(const item_set *offered, item_set *linked, size_t first, desc_error *error) {
    bool ok = true;
    for (size_t i = first; ok && i < linked->count; i++) {
        const symbols *own = &linked->items[i]->symbols;
        for (size_t k = 0; ok && k < own->undefined.count; k++) {
            ok = resolve(offered, own->undefined.items[k], defines_at_all, linked, error);
        }
        for (size_t k = 0; ok && k < own->weak.count; k++) {
            ok = resolve(offered, own->weak.items[k], defines, linked, error);
        }
    }
    return ok;
}

/* Nothing refers to a unit that fills a table or registers a class as it is loaded. */
static bool add_constructors(const item_set *offered, item_set *linked, desc_error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < offered->count; i++) {
        item *unit = offered->items[i];
        if (unit->symbols.has_constructors && !is_main_or_test(unit, NULL) &&
            !name_is_of_test(unit->name) && !item_is_in_build(unit, NULL) && !unit->is_earlier &&
            !items_have(linked, unit) && !clashes(unit, linked) &&
            !item_is_reached_from(unit, offered) && !item_is_reached_from(unit, linked)) {
            *APPEND(linked->items, linked->count) = unit;
            ok = complete(offered, linked, linked->count - 1, error);
        }
    }
    return ok;
}

bool linking_add_units(const inventory *from, size_t place, bool with_tests, item_set *linked,
                       desc_error *error) {
    item_set offered = {0};
    for (item *each = from->items; each < from->items + from->count; each++) {
        if (each->kind == ITEM_UNIT && each->place == place && !each->is_strategy &&
            (with_tests || !is_main_or_test(each, NULL))) {
            *APPEND(offered.items, offered.count) = each;
        }
    }
    bool ok = complete(&offered, linked, 0, error) && add_constructors(&offered, linked, error);
    free((void *)offered.items);
    return ok;
}

string_list linking_names(const inventory *from, const item_set *linked) {
    string_list names = {0};
    for (const item *each = from->items; each < from->items + from->count; each++) {
        if (items_have(linked, each)) {
            string_list_add(&names, string_copy(each->local));
        }
    }
    return names;
}
