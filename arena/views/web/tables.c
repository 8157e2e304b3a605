#include "arena/views/web/tables.h"

#include <inttypes.h>
#include <math.h>

#include "arena/base/json.h"
#include "arena/base/memory.h"

static void set(json_t *object, const char *key, json_t *value) {
    json_object_set_new(object, key, must(value));
}

/* ---- Standings ---- */

static json_t *gap_json(comparison gap) {
    if (gap.pairs == 0) {
        return json_null();
    }
    return json_pack("{so so so ss}", "mean", json_finite(gap.mean), "low", json_finite(gap.low),
                     "high", json_finite(gap.high), "verdict", verdict_name(gap.verdict));
}

static json_t *standing_json(const results *all, const standing *of, const standing *leader) {
    json_t *row = must(json_object());
    set(row, "entrant", json_integer((json_int_t)of->entrant));
    set(row, "rank", json_integer(of->rank));
    /* As text, because JavaScript's numbers are exact only up to 2^53. */
    set(row, "total", json_sprintf("%" PRId64, of->totals->total));
    set(row, "mean", json_finite(of->mean));
    set(row, "share", json_finite(of->share));
    set(row, "matches", json_integer(of->totals->matches));
    set(row, "gridsWon", json_integer(of->grids_won));
    set(row, "faults", json_integer(of->totals->faults.count));
    set(row, "lead", gap_json(of->lead));
    set(row, "gap",
        of == leader
            ? json_null()
            : gap_json(compare_entrants(all, leader->entrant, of->entrant, all->settings.rank_by)));
    return row;
}

json_t *tables_standings(const results *all, const standing *standings) {
    json_t *rows = must(json_array());
    for (size_t i = 0; i < all->entrant_count; i++) {
        json_array_append_new(rows, standing_json(all, &standings[i], standings));
    }
    return rows;
}

json_t *tables_rejected(const results *all, bool with_reasons) {
    json_t *rows = must(json_array());
    for (size_t i = 0; i < all->rejected_count; i++) {
        const rejected_entrant *each = &all->rejected[i];
        json_array_append_new(rows, json_pack("{so so}", "name", json_text(each->name), "reason",
                                              json_text(with_reasons ? each->reason : "")));
    }
    return rows;
}

/* ---- The heat map ---- */

json_t *tables_grids(const results *all) {
    json_t *grids = must(json_array());
    for (const grid_facts *each = all->grids; each < all->grids + all->grid_count; each++) {
        json_t *grid =
            must(json_pack("{so si si sI}", "name", json_text(each->name), "rows", each->rows,
                           "cols", each->cols, "idle", (json_int_t)each->idle));
        if (each->has_bound) {
            set(grid, "bound", json_integer(each->bound));
        }
        json_array_append_new(grids, grid);
    }
    return grids;
}

/* There is one of these for each cell, so digits that are never shown are worth leaving out. */
static json_t *rounded(double value, double parts) {
    return json_finite(round(value * parts) / parts);
}

static json_t *heat_row(const results *all, size_t who) {
    json_t *means = must(json_array());
    json_t *shares = must(json_array());
    json_t *faults = must(json_array());
    for (size_t grid = 0; grid < all->grid_count; grid++) {
        json_array_append_new(means, rounded(cell_mean(all, who, grid), 100));
        json_array_append_new(shares, rounded(cell_share(all, who, grid), 10000));
        json_array_append_new(faults, json_integer(results_cell(all, who, grid)->faults));
    }
    return json_pack("{so so so}", "means", means, "shares", shares, "faults", faults);
}

json_t *tables_heat_map(const results *all) {
    json_t *rows = must(json_array());
    for (size_t who = 0; who < all->entrant_count; who++) {
        json_array_append_new(rows, must(heat_row(all, who)));
    }
    return rows;
}

/* ---- Faults ---- */

static void list_fault(void *by_entrant, const match_place *place, const match_result *result) {
    json_t *list = json_array_get(by_entrant, place->entrant);
    if (desc_outcome_is_fault(result->outcome) && json_array_size(list) < MAX_LISTED_FAULTS) {
        json_t *fault = must(json_object());
        set(fault, "grid", json_integer((json_int_t)place->grid));
        set(fault, "repeat", json_integer(place->repeat));
        set(fault, "step", json_integer(result->steps));
        set(fault, "outcome", json_string(desc_outcome_names[result->outcome]));
        set(fault, "detail", json_text(result->detail));
        json_array_append_new(list, fault);
    }
}

json_t *tables_faults(store *db, const results *all, desc_error *error) {
    json_t *by_entrant = must(json_array());
    for (size_t who = 0; who < all->entrant_count; who++) {
        json_array_append_new(by_entrant, json_array());
    }
    if (!results_each_match(db, all, false, list_fault, by_entrant, error)) {
        json_decref(by_entrant);
        return NULL;
    }
    return by_entrant;
}
