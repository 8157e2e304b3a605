#include "arena/contest/stats/groups.h"

#include <math.h>
#include <string.h>

#include "arena/base/suggest.h"
#include "arena/store/figures.h"

/* More distinct numbers than MAX_SINGLE_VALUES are put in RANGES ranges. */
enum { RANGES = 4, MAX_SINGLE_VALUES = 6 };

/* A grid, with what it is grouped by: a number, a label, or both. */
typedef struct member {
    size_t grid;
    double value; /* or NaN */
    char label[32];
} member;

static int by_value_and_label(const void *left, const void *right) {
    const member *a = left, *b = right;
    double x = isnan(a->value) ? INFINITY : a->value, y = isnan(b->value) ? INFINITY : b->value;
    return x != y ? (x > y) - (x < y) : strcmp(a->label, b->label);
}

static int in_order(const void *left, const void *right) {
    const member *a = left, *b = right;
    int order = by_value_and_label(a, b);
    return order ? order : (a->grid > b->grid) - (a->grid < b->grid);
}

static bool fail_unknown(store *db, const results *all, const char *by, desc_error *error) {
    static const char *const built_in[] = {"family", "size", "spam"};
    string_list names = {0};
    suggestion hint = {.typed = by};
    bool listed = figures_list(db, all, &names, error);
    for (size_t i = 0; i < COUNT_OF(built_in) + names.count; i++) {
        suggestion_offer(&hint, i < COUNT_OF(built_in) ? built_in[i]
                                                       : names.items[i - COUNT_OF(built_in)]);
    }
    string_list_free(&names);
    if (listed) {
        desc_error_set(error, "cannot group by '%.80s': no match printed such a [DATA] figure", by);
        suggestion_append(&hint, "the choices are", error);
    }
    return false;
}

static bool describe_by_figure(store *db, const results *all, const char *by, member *members,
                               desc_error *error) {
    double *means = allocate(all->grid_count, sizeof *means);
    bool ok = figures_by_grid(db, all, by, means, error), found = false;
    for (size_t i = 0; i < all->grid_count; i++) {
        members[i].value = means[i];
        found |= !isnan(means[i]);
        snprintf(members[i].label, sizeof members[i].label,
                 isnan(means[i])               ? "(none)"
                 : means[i] == round(means[i]) ? "%.15g"
                                               : "%g",
                 means[i]);
    }
    free(means);
    return ok && (found || fail_unknown(db, all, by, error));
}

/* False if `by` is not a property of grids. */
static bool describe_by_grid(const grid_facts *facts, const char *by, member *out) {
    double cells = (double)facts->rows * facts->cols;
    if (strcmp(by, "family") == 0) {
        snprintf(out->label, sizeof out->label, "%s", facts->family);
    } else if (strcmp(by, "size") == 0) {
        out->value = cells;
        snprintf(out->label, sizeof out->label, "%dx%d", facts->rows, facts->cols);
    } else if (strcmp(by, "spam") == 0) {
        out->value = facts->spam / cells;
        snprintf(out->label, sizeof out->label, "%.4g%%", 100 * out->value);
    }
    return *out->label;
}

static results part_of(const results *all, const member *members, size_t count) {
    results part = {.run = all->run,
                    .settings = all->settings,
                    .max_cells = all->max_cells,
                    .entrants = allocate(all->entrant_count, sizeof *part.entrants),
                    .grids = allocate(count, sizeof *part.grids),
                    .entrant_count = all->entrant_count,
                    .grid_count = count,
                    .cells = allocate(all->entrant_count * count, sizeof *part.cells)};
    for (size_t i = 0; i < count; i++) {
        part.grids[i] = all->grids[members[i].grid];
        for (size_t who = 0; who < all->entrant_count; who++) {
            const cell_totals *cell = results_cell(all, who, members[i].grid);
            entrant_totals *totals = &part.entrants[who];
            part.cells[who * count + i] = *cell;
            totals->name = all->entrants[who].name;
            totals->total += cell->total;
            totals->matches += cell->matches;
            totals->faults.count += cell->faults;
        }
    }
    return part;
}

static void add_group(grouping *out, const results *all, const member *members, size_t count) {
    const member *first = members, *last = &members[count - 1];
    *APPEND(out->items, out->count) =
        (group){strcmp(first->label, last->label) == 0
                    ? string_copy(first->label)
                    : string_format("%s to %s", first->label, last->label),
                first->value, last->value, part_of(all, members, count)};
}

/* Ranges hold about as many grids each, and never part equal values. */
static void split(const results *all, const member *members, grouping *out) {
    size_t numbers = 0, distinct = 0;
    for (; numbers < all->grid_count && !isnan(members[numbers].value); numbers++) {
        distinct += numbers == 0 || by_value_and_label(&members[numbers - 1], &members[numbers]);
    }
    for (size_t first = 0, end; first < all->grid_count; first = end) {
        end = first + 1;
        if (first < numbers && distinct > MAX_SINGLE_VALUES) {
            end += (numbers - end) / (RANGES - out->count);
        }
        while (end < all->grid_count && by_value_and_label(&members[end - 1], &members[end]) == 0) {
            end++;
        }
        add_group(out, all, members + first, end - first);
    }
}

bool grouping_of(store *db, const results *all, const char *by, grouping *out, desc_error *error) {
    *out = (grouping){.by = by};
    if (!by) {
        return true;
    }
    member *members = allocate(all->grid_count, sizeof *members);
    bool described = true;
    for (size_t i = 0; i < all->grid_count; i++) {
        members[i] = (member){.grid = i, .value = NAN};
        described = describe_by_grid(&all->grids[i], by, &members[i]);
    }
    bool ok = described || describe_by_figure(db, all, by, members, error);
    if (ok) {
        qsort(members, all->grid_count, sizeof *members, in_order);
        split(all, members, out);
    }
    free(members);
    return ok;
}

void grouping_free(grouping *groups) {
    for (size_t i = 0; i < groups->count; i++) {
        free(groups->items[i].name);
        free(groups->items[i].part.entrants);
        free(groups->items[i].part.grids);
        free(groups->items[i].part.cells);
    }
    free(groups->items);
    *groups = (grouping){0};
}
