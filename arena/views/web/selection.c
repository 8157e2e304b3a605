#include "arena/views/web/selection.h"

#include <math.h>

#include "arena/base/memory.h"
#include "arena/views/web/document.h"
#include "arena/views/web/pack.h"

/* What a key and its punctuation add to the size of a value, at most. */
enum { KEY_BYTES = 16 };

/* After this many do not fit, the page is taken to be full, and no more are packed to try. */
enum { MAX_MISFITS = 32 };

/* ---- The worst repeats ---- */

typedef struct worst_search {
    const results *all;
    int64_t *repeats;
    const int64_t *cell; /* the item of `repeats` that the next two describe */
    int64_t score;
    bool is_fault;
} worst_search;

static void keep_if_worst(void *context, const match_place *place, const match_result *result) {
    worst_search *search = context;
    bool is_fault = desc_outcome_is_fault(result->outcome);
    int64_t *cell = &search->repeats[place->entrant * search->all->grid_count + place->grid];
    if (cell != search->cell ||
        (is_fault == search->is_fault ? result->score < search->score : is_fault)) {
        *cell = place->repeat;
        *search = (worst_search){search->all, search->repeats, cell, result->score, is_fault};
    }
}

int64_t *selection_worst_repeats(store *db, const results *all, desc_error *error) {
    worst_search search = {
        .all = all, .repeats = allocate(all->entrant_count * all->grid_count, sizeof(int64_t))};
    if (all->settings.repeats > 1 &&
        !results_each_match(db, all, false, keep_if_worst, &search, error)) {
        free(search.repeats);
        return NULL;
    }
    return search.repeats;
}

/* ---- The order of preference ---- */

typedef enum tier { TIER_SHOWPIECE, TIER_TELLING, TIER_WORST_REPEAT, TIER_OTHER } tier;

typedef struct candidate {
    match_place place;
    tier tier;
    json_t *match, *remarks; /* once packed; only the remarks are owned */
} candidate;

typedef struct extremes {
    size_t best, worst; /* grids */
} extremes;

typedef struct shortlist {
    const results *all;
    const int64_t *worst_repeats;
    match_place showpiece;
    extremes *extremes; /* by entrant */
    candidate *items;
    size_t count;
} shortlist;

/* By share, since a low score may only mean a poor grid. Without any it is the first grid. */
static extremes extremes_of(const results *all, size_t who) {
    extremes found = {0};
    double highest = -INFINITY;
    double lowest = INFINITY;
    for (size_t grid = 0; grid < all->grid_count; grid++) {
        double share = cell_share(all, who, grid);
        if (share > highest) {
            highest = share;
            found.best = grid;
        }
        if (share < lowest) {
            lowest = share;
            found.worst = grid;
        }
    }
    return found;
}

static bool same_match(const match_place *a, const match_place *b) {
    return a->entrant == b->entrant && a->grid == b->grid && a->repeat == b->repeat;
}

static tier tier_of(const shortlist *list, const match_place *place) {
    if (same_match(place, &list->showpiece)) {
        return TIER_SHOWPIECE;
    }
    const incidents *faults = &list->all->entrants[place->entrant].faults;
    extremes grids = list->extremes[place->entrant];
    bool is_first_fault = faults->count > 0 && same_match(place, &faults->first);
    bool is_worst =
        place->repeat == list->worst_repeats[place->entrant * list->all->grid_count + place->grid];
    bool is_extreme = is_worst && (place->grid == grids.best || place->grid == grids.worst);
    return is_first_fault || is_extreme ? TIER_TELLING : is_worst ? TIER_WORST_REPEAT : TIER_OTHER;
}

static void consider(void *context, const match_place *place, const match_result *result) {
    shortlist *list = context;
    if (result->steps <= SELECTION_MAX_STEPS) {
        *APPEND(list->items, list->count) =
            (candidate){.place = *place, .tier = tier_of(list, place)};
    }
}

static int preferred_first(const void *left, const void *right) {
    const candidate *a = left;
    const candidate *b = right;
    const int64_t differences[] = {
        (int64_t)a->tier - b->tier, a->tier == TIER_OTHER ? a->place.repeat - b->place.repeat : 0,
        (int64_t)a->place.grid - (int64_t)b->place.grid,
        (int64_t)a->place.entrant - (int64_t)b->place.entrant, a->place.repeat - b->place.repeat};
    for (size_t i = 0; i < COUNT_OF(differences); i++) {
        if (differences[i] != 0) {
            return differences[i] < 0 ? -1 : 1;
        }
    }
    return 0;
}

/* Free the list even after a failure. */
static bool shortlist_init(shortlist *list, store *db, const results *all,
                           const standing *standings, const int64_t *worst_repeats,
                           desc_error *error) {
    *list = (shortlist){.all = all,
                        .worst_repeats = worst_repeats,
                        .extremes = allocate(all->entrant_count, sizeof(extremes))};
    standings_showpiece(all, standings, &list->showpiece);
    for (size_t who = 0; who < all->entrant_count; who++) {
        list->extremes[who] = extremes_of(all, who);
    }
    bool ok = results_each_match(db, all, false, consider, list, error);
    if (list->count > 0) {
        qsort(list->items, list->count, sizeof *list->items, preferred_first);
    }
    return ok;
}

static void shortlist_free(shortlist *list) {
    for (size_t i = 0; i < list->count; i++) {
        json_decref(list->items[i].remarks);
    }
    free(list->items);
    free(list->extremes);
}

/* ---- Filling the room ---- */

typedef struct hold {
    json_t *matches, *cells;
    size_t room;         /* what is left */
    size_t remarks_size; /* of those set aside */
    size_t remarks_refused;
} hold;

static size_t cost_of(const json_t *value) {
    return value ? document_data_size(value) + KEY_BYTES : 0;
}

/* Adds the moves, and the grid if it is new. False if they do not fit. */
static bool stow_match(hold *page, candidate *chosen, const replay *match) {
    char *key = string_format("%zu", chosen->place.grid);
    json_t *cells = json_object_get(page->cells, key) ? NULL : pack_cells(&match->grid);
    json_t *packed = pack_match(match, chosen->place.entrant, chosen->place.grid);
    size_t cost = cost_of(cells) + cost_of(packed);
    bool fits = cost <= page->room;
    if (fits) {
        page->room -= cost;
        chosen->match = packed;
        json_array_append(page->matches, packed);
    }
    if (fits && cells) {
        json_object_set(page->cells, key, cells);
    }
    json_decref(packed);
    json_decref(cells);
    free(key);
    return fits;
}

/* They wait to see what room the moves leave. A null stands for those that cannot fit. */
static void set_remarks_aside(hold *page, candidate *chosen, const replay *match) {
    json_t *packed = page->remarks_refused < MAX_MISFITS ? pack_remarks(match) : NULL;
    size_t cost = cost_of(packed);
    if (packed && page->remarks_size + cost <= page->room) {
        page->remarks_size += cost;
        chosen->remarks = packed;
    } else if (has_remarks(match)) {
        page->remarks_refused++;
        chosen->remarks = json_null();
        json_decref(packed);
    }
}

/* The match's own cost has paid for the key and a null. */
static void stow_remarks(hold *page, const candidate *chosen) {
    size_t cost = cost_of(chosen->remarks);
    bool fits = cost <= page->room;
    page->room -= fits ? cost : 0;
    json_object_set(chosen->match, "remarks", fits ? chosen->remarks : json_null());
}

static bool fill(hold *page, store *db, shortlist *list, desc_error *error) {
    bool ok = true;
    for (size_t i = 0, misfits = 0; ok && i < list->count && misfits < MAX_MISFITS; i++) {
        candidate *next = &list->items[i];
        replay match;
        ok = results_replay(db, &next->place, &match, error);
        if (ok && stow_match(page, next, &match)) {
            set_remarks_aside(page, next, &match);
        } else {
            misfits++;
        }
        replay_free(&match);
    }
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i].remarks) {
            stow_remarks(page, &list->items[i]);
        }
    }
    return ok;
}

bool selection_add(json_t *data, store *db, const results *all, const standing *standings,
                   const int64_t *worst_repeats, size_t room, desc_error *error) {
    hold page = {.matches = must(json_array()), .cells = must(json_object()), .room = room};
    json_object_set_new(data, "matches", page.matches);
    json_object_set_new(data, "cells", page.cells);
    shortlist list;
    bool ok = shortlist_init(&list, db, all, standings, worst_repeats, error) &&
              fill(&page, db, &list, error);
    shortlist_free(&list);
    return ok;
}
