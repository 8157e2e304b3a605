#include "arena/views/web/tables.h"

#include <inttypes.h>
#include <math.h>

#include "arena/base/json.h"
#include "arena/base/memory.h"

static void set(json_t *object, const char *key, json_t *value) {
    json_object_set_new(object, key, must(value));
}

/* ---- Standings ---- */

json_t *tables_gap(comparison gap) {
    if (gap.pairs == 0) {
        return json_null();
    }
    bool is_tested = gap.pairs >= MIN_DECISIVE_PAIRS;
    return json_pack(
        "{so so so ss sI sI sI}", "mean", json_finite(gap.mean), "low",
        json_finite(is_tested ? gap.low : NAN), "high", json_finite(is_tested ? gap.high : NAN),
        "verdict", is_tested ? verdict_name(gap.verdict) : "untested", "wins", (json_int_t)gap.wins,
        "ties", (json_int_t)gap.ties, "losses", (json_int_t)gap.losses);
}

static json_t *placing_json(const standing *of) {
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
    return row;
}

json_t *tables_placings(const results *all) {
    standing *standings = standings_without_leads(all);
    json_t *rows = must(json_array());
    for (size_t i = 0; i < all->entrant_count; i++) {
        json_array_append_new(rows, placing_json(&standings[i]));
    }
    free(standings);
    return rows;
}

static json_t *standing_json(const results *all, const standing *of, const standing *leader) {
    json_t *row = placing_json(of);
    set(row, "warnings", json_integer(of->totals->warnings.count));
    set(row, "lead", tables_gap(of->lead));
    set(row, "gap",
        of == leader ? json_null()
                     : tables_gap(compare_entrants(all, leader->entrant, of->entrant,
                                                   all->settings.rank_by)));
    return row;
}

json_t *tables_standings(const results *all, const standing *standings) {
    json_t *rows = must(json_array());
    for (size_t i = 0; i < all->entrant_count; i++) {
        json_array_append_new(rows, standing_json(all, &standings[i], standings));
    }
    return rows;
}

json_t *tables_rejected(const results *all, bool with_details) {
    json_t *rows = must(json_array());
    for (size_t i = 0; i < all->rejected_count; i++) {
        const rejected_entrant *each = &all->rejected[i];
        json_array_append_new(rows, json_pack("{so so}", "name", json_text(each->name), "reason",
                                              json_text(with_details ? each->rejection : "")));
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

static json_t *heat_row(const results *all, size_t who, const int64_t *worst_repeats) {
    json_t *means = must(json_array());
    json_t *shares = must(json_array());
    json_t *faults = must(json_array());
    json_t *worst = must(json_array());
    for (size_t grid = 0; grid < all->grid_count; grid++) {
        json_array_append_new(means, rounded(cell_mean(all, who, grid), 100));
        json_array_append_new(shares, rounded(cell_share(all, who, grid), 10000));
        json_array_append_new(faults, json_integer(results_cell(all, who, grid)->faults));
        json_array_append_new(worst, json_integer(worst_repeats[who * all->grid_count + grid]));
    }
    return json_pack("{so so so so s{}}", "means", means, "shares", shares, "faults", faults,
                     "worstRepeats", worst, "partlyPlayed");
}

typedef struct heat_map {
    const results *all;
    json_t *rows;
} heat_map;

static void list_if_partly_played(void *context, const match_place *place,
                                  const match_result *result) {
    (void)result;
    const heat_map *map = context;
    if (results_cell(map->all, place->entrant, place->grid)->matches < map->all->settings.repeats) {
        json_t *by_grid =
            json_object_get(json_array_get(map->rows, place->entrant), "partlyPlayed");
        char *key = string_format("%zu", place->grid);
        if (!json_object_get(by_grid, key)) {
            set(by_grid, key, json_array());
        }
        json_array_append_new(json_object_get(by_grid, key), json_integer(place->repeat));
        free(key);
    }
}

json_t *tables_heat_map(store *db, const results *all, const int64_t *worst_repeats,
                        desc_error *error) {
    heat_map map = {all, must(json_array())};
    for (size_t who = 0; who < all->entrant_count; who++) {
        json_array_append_new(map.rows, must(heat_row(all, who, worst_repeats)));
    }
    if (all->missing > 0 &&
        !results_each_match(db, all, false, list_if_partly_played, &map, error)) {
        json_decref(map.rows);
        return NULL;
    }
    return map.rows;
}

/* ---- Faults ---- */

static void list_incident(json_t *list, const match_place *place, const match_result *result,
                          const char *detail) {
    if (json_array_size(list) < MAX_LISTED_FAULTS) {
        json_t *incident = must(json_object());
        set(incident, "grid", json_integer((json_int_t)place->grid));
        set(incident, "repeat", json_integer(place->repeat));
        set(incident, "step", json_integer(result->steps));
        set(incident, "outcome", json_string(desc_outcome_names[result->outcome]));
        set(incident, "detail", json_text(detail));
        json_array_append_new(list, incident);
    }
}

static void list_incidents(void *by_entrant, const match_place *place, const match_result *result) {
    json_t *lists = json_array_get(by_entrant, place->entrant);
    if (desc_outcome_is_fault(result->outcome)) {
        list_incident(json_object_get(lists, "faults"), place, result, result->detail);
    }
    if (*result->warning && !result->by_chance) {
        list_incident(json_object_get(lists, "warnings"), place, result, result->warning);
    }
}

json_t *tables_incidents(store *db, const results *all, desc_error *error) {
    json_t *by_entrant = must(json_array());
    for (size_t who = 0; who < all->entrant_count; who++) {
        json_array_append_new(by_entrant, json_pack("{s[] s[]}", "faults", "warnings"));
    }
    if (!results_each_match(db, all, false, list_incidents, by_entrant, error)) {
        json_decref(by_entrant);
        return NULL;
    }
    return by_entrant;
}
