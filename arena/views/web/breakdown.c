/* In a large field, each entrant is tested only against the leader, its neighbours in the
 * standings and the anchors of the scale. Without a scale those are the bundled strategies, and
 * an anonymous page has none. */
#include "arena/views/web/breakdown.h"

#include <string.h>

#include "arena/base/json.h"
#include "arena/base/memory.h"
#include "arena/contest/stats/head_to_head.h"
#include "arena/store/figures.h"
#include "arena/views/web/tables.h"

/* These keep a page small and quick to make; a test takes about a millisecond. */
enum {
    MAX_GROUPINGS = 12,
    MAX_GROUP_ROWS = 5000,       /* beyond which no further grouping is added */
    MAX_ENTRANTS_ALL_PAIRS = 16, /* of more, only some pairs are compared */
    MAX_GROUP_COMPARISONS = 2000,
};

typedef struct breakdown {
    grouping groupings[MAX_GROUPINGS];
    size_t count, group_count;
} breakdown;

/* ---- Groups ---- */

static bool has_grouping(const breakdown *found, const char *by) {
    for (size_t i = 0; i < found->count; i++) {
        if (strcmp(found->groupings[i].by, by) == 0) {
            return true;
        }
    }
    return false;
}

/* One with too few groups is left out. */
static bool add_grouping(breakdown *found, store *db, const results *all, const char *by,
                         size_t min_groups, desc_error *error) {
    if (found->count == MAX_GROUPINGS || found->group_count * all->entrant_count > MAX_GROUP_ROWS ||
        has_grouping(found, by)) {
        return true;
    }
    grouping *next = &found->groupings[found->count];
    bool ok = grouping_of(db, all, by, next, error);
    if (ok && next->count >= min_groups) {
        found->count++;
        found->group_count += next->count;
    } else {
        grouping_free(next);
    }
    return ok;
}

static json_t *grouping_json(const grouping *of) {
    json_t *groups = must(json_array());
    for (const group *each = of->items; each < of->items + of->count; each++) {
        json_array_append_new(groups, json_pack("{so sI so}", "name", json_text(each->name),
                                                "grids", (json_int_t)each->part.grid_count,
                                                "placings", tables_placings(&each->part)));
    }
    return must(json_pack("{so so}", "by", json_text(of->by), "groups", groups));
}

/* ---- Comparisons ---- */

static json_t *gaps_json(comparison total, comparison share) {
    return must(json_pack("{so so}", "total", tables_gap(total), "share", tables_gap(share)));
}

static json_t *typical_json(const results *all, size_t a, size_t b) {
    return gaps_json(compare_entrants(all, a, b, RANK_BY_TOTAL),
                     compare_entrants(all, a, b, RANK_BY_SHARE));
}

static json_t *answers_json(const results *all, size_t a, size_t b) {
    head_to_head pair = head_to_head_between(all, a, b);
    return must(json_pack(
        "{sI sI so so s{sI sI}}", "entrant", (json_int_t)b, "rival", (json_int_t)a, "typical",
        gaps_json(pair.total.typical, pair.share.typical), "average",
        gaps_json(pair.total.average, pair.share.average), "gridsNeeded", "total",
        (json_int_t)pair.total.grids_needed, "share", (json_int_t)pair.share.grids_needed));
}

static json_t *differences_by_group(const breakdown *found, size_t a, size_t b) {
    json_t *by_grouping = must(json_array());
    for (const grouping *of = found->groupings; of < found->groupings + found->count; of++) {
        json_t *by_group = must(json_array());
        for (size_t i = 0; i < of->count; i++) {
            json_array_append_new(by_group, typical_json(&of->items[i].part, a, b));
        }
        json_array_append_new(by_grouping, by_group);
    }
    return by_grouping;
}

static bool is_anchor(const anchor_list *anchors, const standing *of) {
    for (size_t i = 0; i < anchors->count; i++) {
        if (anchors->positions[i] == of->entrant) {
            return true;
        }
    }
    return false;
}

/* Every pair, or in a large field each entrant with the leader, the one above it and the anchors.
 */
static json_t *comparisons_json(const breakdown *found, const results *all,
                                const standing *standings, const anchor_list *anchors) {
    size_t count = all->entrant_count;
    bool has_all_pairs = count <= MAX_ENTRANTS_ALL_PAIRS;
    size_t pairs = has_all_pairs ? count * (count - 1) / 2 : (2 + anchors->count) * count - 3;
    json_t *list = must(json_array());
    for (size_t lower = 1; lower < count; lower++) {
        for (size_t higher = 0; higher < lower; higher++) {
            if (!has_all_pairs && higher != 0 && higher + 1 != lower &&
                !is_anchor(anchors, &standings[higher]) && !is_anchor(anchors, &standings[lower])) {
                continue;
            }
            size_t a = standings[higher].entrant, b = standings[lower].entrant;
            json_t *pair = answers_json(all, a, b);
            if (pairs * found->group_count <= MAX_GROUP_COMPARISONS) {
                json_object_set_new(pair, "groups", differences_by_group(found, a, b));
            }
            json_array_append_new(list, pair);
        }
    }
    return list;
}

bool breakdown_add(json_t *details, store *db, const results *all, const standing *standings,
                   const char *group_by, const anchor_list *anchors, desc_error *error) {
    static const char *const properties[] = {"family", "size", "spam"};
    breakdown found = {0};
    string_list figures = {0};
    bool ok = figures_list(db, all, &figures, error) &&
              (!group_by || add_grouping(&found, db, all, group_by, 1, error));
    for (size_t i = 0; ok && i < COUNT_OF(properties); i++) {
        ok = add_grouping(&found, db, all, properties[i], 2, error);
    }
    for (size_t i = 0; ok && i < figures.count && i < MAX_GROUPINGS; i++) {
        ok = add_grouping(&found, db, all, figures.items[i], 2, error);
    }
    json_t *groupings = must(json_array());
    json_object_set_new(details, "groupings", groupings);
    json_object_set_new(details, "comparisons",
                        ok ? comparisons_json(&found, all, standings, anchors) : json_null());
    for (size_t i = 0; i < found.count; i++) {
        json_array_append_new(groupings, grouping_json(&found.groupings[i]));
        grouping_free(&found.groupings[i]);
    }
    string_list_free(&figures);
    return ok;
}
