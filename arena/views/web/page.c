#include "arena/views/web/page.h"

#include <inttypes.h>
#include <string.h>

#include "arena/base/json.h"
#include "arena/base/memory.h"
#include "arena/base/path.h"
#include "arena/views/report/notice.h"
#include "arena/views/web/breakdown.h"
#include "arena/views/web/document.h"
#include "arena/views/web/pack.h"
#include "arena/views/web/selection.h"
#include "arena/views/web/tables.h"

/* The tables are never cut, and even where they fill a page it gets this much of replays. */
enum { MIN_REPLAY_BYTES = PAGE_MAX_BYTES / 10 };

/* Data with no entrant, grid or match yet. */
static json_t *data_start(const desc_rule_set *rules) {
    settings all = settings_default();
    all.rules = *rules;
    return must(json_pack("{ss so s[] s[] s[] s{}}", "version", DESC_VERSION, "rules",
                          settings_section_to_json(&all, "rules"), "entrants", "grids", "matches",
                          "cells"));
}

static void data_append(json_t *data, const char *key, json_t *item) {
    json_array_append_new(json_object_get(data, key), must(item));
}

/* ---- A report ---- */

/* All that may be told of a tournament whose grids are secret. */
static json_t *tournament_json(const results *all, const standing *standings,
                               const page_style *style) {
    bool with_details = !style->standings_only;
    const settings *chosen = &all->settings;
    json_t *tournament = must(json_pack(
        "{so sI sI sI sb si so}", "started", json_text(all->started), "gridCount",
        (json_int_t)all->grid_count, "repeats", (json_int_t)chosen->repeats, "missing",
        (json_int_t)all->missing, "byShare", chosen->rank_by == RANK_BY_SHARE, "decisiveGrids",
        MIN_DECISIVE_PAIRS, "limits", settings_section_to_json(chosen, "limits")));
    json_object_set_new(tournament, "standings", tables_standings(all, standings));
    json_object_set_new(tournament, "rejected", tables_rejected(all, with_details));
    if (all->by_chance.count > 0) {
        json_object_set_new(tournament, "notice", notice_json(all, with_details));
    }
    const char *withheld = notice_of_withholding(style->anonymous, style->standings_only);
    if (withheld) {
        json_object_set_new(tournament, "withheld", json_string(withheld));
    }
    return tournament;
}

static size_t room_for_replays(const json_t *data) {
    size_t used = document_frame_size() + document_data_size(data);
    return used + MIN_REPLAY_BYTES < PAGE_MAX_BYTES ? PAGE_MAX_BYTES - used : MIN_REPLAY_BYTES;
}

/* A page may be published, so it shows no absolute path. */
static json_t *database_json(const store *db) {
    const char *path = store_path(db);
    bool is_absolute = path[0] == '/';
    return json_pack("{so* sb}", "path",
                     strcmp(path, DEFAULT_DATABASE) == 0
                         ? NULL
                         : json_text(is_absolute ? path_name(path) : path),
                     "isInOwnFolder", is_absolute);
}

/* False for NULL, which stands for a failure. */
static bool set_found(json_t *object, const char *key, json_t *value) {
    return value && json_object_set_new(object, key, value) == 0;
}

static bool add_details(json_t *data, store *db, const results *all, const standing *standings,
                        const page_style *style, desc_error *error) {
    json_t *details =
        must(json_pack("{sI so si so*}", "run", (json_int_t)all->run, "seed",
                       json_sprintf("%" PRIu64, all->settings.seed), "maxBytes", PAGE_MAX_BYTES,
                       "database", style->anonymous ? NULL : database_json(db)));
    json_object_set_new(data, "details", details);
    json_object_set_new(data, "grids", tables_grids(all));
    int64_t *worst_repeats = selection_worst_repeats(db, all, error);
    bool ok = worst_repeats &&
              set_found(details, "heatMap", tables_heat_map(db, all, worst_repeats, error)) &&
              set_found(details, "incidents", tables_incidents(db, all, error)) &&
              breakdown_add(details, db, all, standings, style->group_by, &style->anchors, error) &&
              selection_add(data, db, all, standings, worst_repeats, room_for_replays(data), error);
    free(worst_repeats);
    return ok;
}

bool page_write_report(FILE *out, store *db, const results *all, const page_style *style,
                       desc_error *error) {
    standing *standings = standings_of(all);
    json_t *data = data_start(&all->settings.rules);
    for (size_t who = 0; who < all->entrant_count; who++) {
        data_append(data, "entrants", json_text(all->entrants[who].name));
    }
    json_object_set_new(data, "tournament", tournament_json(all, standings, style));
    bool ok = style->standings_only || add_details(data, db, all, standings, style, error);
    if (ok) {
        document_write(out, json_incref(data));
    }
    json_decref(data);
    free(standings);
    return ok;
}

/* ---- One match ---- */

static void add_whole_match(json_t *data, const replay *match, size_t entrant) {
    json_t *packed = pack_match(match, entrant, 0);
    json_t *remarks = pack_remarks(match);
    if (remarks) {
        json_object_set_new(packed, "remarks", remarks);
    }
    data_append(data, "entrants", json_text(match->strategy));
    data_append(data, "matches", packed);
}

void page_write_match(FILE *out, const showing *what, const show_options *options) {
    const replay *match = what->match;
    const desc_grid *grid = &match->grid;
    json_t *data = data_start(&match->rules);
    add_whole_match(data, match, 0);
    if (what->rival) {
        add_whole_match(data, what->rival, 1);
    }
    json_object_set_new(data, "delay", json_integer(options->delay_ms));
    if (options->frame != NO_FRAME) {
        json_object_set_new(data, "frame", json_integer(options->frame));
    }
    data_append(data, "grids",
                json_pack("{so si si sI}", "name", json_text(match->grid_name), "rows", grid->rows,
                          "cols", grid->cols, "idle",
                          (json_int_t)desc_idle_score(&match->rules.game,
                                                      desc_grid_count(grid, DESC_SPAM))));
    json_object_set_new(json_object_get(data, "cells"), "0", pack_cells(grid));
    document_write(out, data);
}
