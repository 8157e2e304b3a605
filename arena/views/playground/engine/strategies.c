/* The work that takes time: the bundled strategies' matches, a hint and the bound. */
#include "arena/views/playground/engine/strategies.h"

#include <desc/planner.h>
#include <string.h>

#include "arena/base/memory.h"
#include "arena/match/worker/host.h"
#include "arena/views/playground/engine/level.h"
#include "arena/views/playground/engine/reply.h"
#include "core/bound/bound.h"
#include "core/formats/grid_file.h"
#include "core/game/position.h"

/* The makefile defines BUNDLED_STRATEGIES as EACH(bfs) EACH(coil) and so on, and compiles each with
 * a name of its own for desc_plugin. */
#define EACH(name) extern const desc_strategy desc_plugin_##name;
BUNDLED_STRATEGIES
#undef EACH

static const struct {
    const char *name;
    const desc_strategy *plugin;
} bundled[] = {
#define EACH(name) {#name, &desc_plugin_##name},
    BUNDLED_STRATEGIES
#undef EACH
};

EXPORTED(void list_strategies(void)) {
    for (size_t i = 0; i < COUNT_OF(bundled); i++) {
        reply_item("strategies");
        reply_string("name", bundled[i].name);
        reply_string("summary", bundled[i].plugin->summary ? bundled[i].plugin->summary : "");
    }
}

/* ---- A match ---- */

match_order chosen_order(const double *params, int64_t repeat) {
    const settings *chosen = level_settings();
    char *drawn = must(desc_grid_format(level_grid()));
    digest hash = digest_of_text(drawn);
    free(drawn);
    return (match_order){.params = params,
                         .grid = level_grid(),
                         .rules = &chosen->rules,
                         .limits = &chosen->limits,
                         .seed = match_seed(chosen->seed, &hash, repeat)};
}

/* As `desc play` fills it in. */
static match_sheet *sheet_for(const desc_strategy *plugin) {
    double params[MAX_PARAMS] = {0};
    for (uint32_t i = 0; i < plugin->param_count; i++) {
        params[i] = plugin->params[i].fallback;
    }
    match_order order = chosen_order(params, 0);
    match_brief brief = order_brief(&order);
    match_sheet *sheet = allocate(sheet_layout_of(&brief).size, 1);
    order_write(&order, sheet);
    return sheet;
}

/* A strategy's globals start fresh only once, so each match needs an engine of its own. */
EXPORTED(void play(size_t strategy)) {
    match_sheet *sheet = sheet_for(bundled[strategy].plugin);
    sheet_layout at = sheet_layout_of(&sheet->brief);
    host_play(bundled[strategy].plugin, sheet, host_cpu_us());
    if (sheet->log.phase != PHASE_DONE) {
        out_of_memory();
    }
    if (sheet->log.claim == CLAIM_REFUSED) {
        reply_abort("it made an illegal move");
    }
    reply_string("moves", (const char *)sheet + at.moves);
    reply_remarks((const char *)sheet + at.commentary, sheet->log.commentary_size);
    free(sheet);
}

/* ---- A hint ---- */

/* As in the terminal player. */
enum { HINT_EFFORT = 1, HINT_CPU_US = 2 * US_PER_SECOND };

/* How the planner would go on after these moves, which are legal. */
EXPORTED(void plan(const char *moves)) {
    desc_position position;
    if (!desc_position_start(&position, level_grid(), &level_settings()->rules.game)) {
        out_of_memory();
    }
    desc_position_play_letters(&position, moves, strlen(moves));
    position.view.cpu_limit_us = HINT_CPU_US;
    position.view.memory_limit_bytes = level_settings()->limits.memory_bytes;
    desc_move *planned = must(desc_planner_moves(&position.view, HINT_EFFORT));
    size_t count = 0;
    while (planned[count] != DESC_STOP) {
        count++;
    }
    char *letters = allocate(count, 1);
    for (size_t i = 0; i < count; i++) {
        letters[i] = desc_move_letter(planned[i]);
    }
    reply_text("moves", letters, count);
    free(letters);
    free(planned);
    desc_position_free(&position);
}

/* ---- The bound ---- */

/* The reply is empty for a grid that is too large to have one. */
EXPORTED(void find_bound(void)) {
    int64_t bound;
    if (desc_bound(level_grid(), &level_settings()->rules.game, &bound)) {
        reply_number("bound", (double)bound);
    }
}
