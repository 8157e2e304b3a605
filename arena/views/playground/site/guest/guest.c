#include "arena/views/playground/site/guest/guest.h"

#include <stdlib.h>

#include "arena/match/worker/host.h"

match_sheet *guest_sheet;
static const desc_strategy *plugin;
static sheet_layout layout;

int64_t host_cpu_us(void) {
    return (int64_t)worker_elapsed_us();
}

static char *sheet_at(size_t offset) {
    return (char *)guest_sheet + offset;
}

void *guest_begin(size_t size) {
    guest_sheet = calloc(size, 1);
    return guest_sheet;
}

int32_t guest_steps(void) {
    static int32_t steps;
    while (plugin && *sheet_at(layout.moves + (size_t)steps)) {
        steps++;
    }
    return steps;
}

/* ---- Tracing: before each callback, what has changed is sent ---- */

static void send_changes(void) {
    static size_t moves_sent, commentary_sent;
    size_t moves = (size_t)guest_steps(), commentary = guest_sheet->log.commentary_size;
    worker_send(sheet_at(layout.moves + moves_sent), moves - moves_sent);
    if (commentary > commentary_sent) {
        worker_send(sheet_at(layout.commentary + commentary_sent), commentary - commentary_sent);
    }
    worker_send(&guest_sheet->log, offsetof(match_log, last_place));
    moves_sent = moves;
    commentary_sent = commentary;
}

static void *traced_start(const desc_view *view) {
    send_changes();
    return plugin->start ? plugin->start(view) : NULL;
}

static desc_move traced_move(void *state, const desc_view *view) {
    send_changes();
    return plugin->move(state, view);
}

static void traced_finish(void *state, const desc_view *view) {
    send_changes();
    if (plugin->finish) {
        plugin->finish(state, view);
    }
}

void guest_play(const char *sources, size_t size, bool is_traced) {
    static const desc_strategy traced = {
        .start = traced_start, .move = traced_move, .finish = traced_finish};
    layout = sheet_layout_of(&guest_sheet->brief);
    plugin = guest_load(sources, size);
    if (!plugin) {
        return;
    }
    plugin_description *described = (plugin_description *)sheet_at(layout.size);
    host_describe(plugin, described);
    for (uint32_t i = 0; i < described->param_count; i++) {
        guest_sheet->brief.params[i] = described->params[i].fallback;
    }
    host_play(is_traced ? &traced : plugin, guest_sheet, 0);
}
