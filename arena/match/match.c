#include "arena/match/match.h"

#include <string.h>
#include <sys/param.h>

#include "arena/match/death.h"
#include "arena/match/description.h"
#include "arena/match/referee.h"

/* What the match process needs besides the plugin's own memory: the position, whose track has room
 * for a DESC that has eaten everything, and the loader's and malloc's bookkeeping. */
static int64_t host_bytes(const desc_grid *grid) {
    int64_t track = 2 * (int64_t)sizeof(desc_pos) * desc_grid_count(grid, DESC_SPAM);
    return (int64_t)(desc_grid_block_size(grid) + DESC_MIB) + track;
}

bool match_play(worker_link *link, const match_order *order, match_result *result,
                desc_error *error) {
    match_brief brief = order_brief(order);
    worker_order work = {.sheet_size = sheet_layout_of(&brief).size,
                         .cpu_us = order->limits->cpu_us + order->grace_us,
                         .wall_us = limits_wall_us(order->limits) + 3 * order->grace_us,
                         .memory_bytes = order->limits->memory_bytes + host_bytes(order->grid)};
    match_sheet *sheet = link_blank_sheet(link, work.sheet_size, error);
    if (!sheet) {
        return false;
    }
    order_write(order, sheet);
    worker_report report;
    desc_bytes output;
    if (!link_run(link, order->plugin, &work, &report, &output, error)) {
        return false;
    }
    referee_judge(order, sheet, &report, result);
    free(result->output.data);
    result->output = output;
    return true;
}

static char *explain_failed_load(const worker_report *report, const match_log *log,
                                 const match_limits *limits) {
    death found = death_explain(report, log, limits);
    if (report->status == 0 && log->load_error[0]) {
        return found.cause;
    }
    char *reason = string_format("%s while loading (in a constructor, or a bad descriptor): %s",
                                 desc_outcome_names[found.outcome], found.cause);
    free(found.cause);
    return reason;
}

bool match_describe(worker_link *link, const desc_bytes *plugin, const match_limits *limits,
                    plugin_description *description, char **rejection, desc_error *error) {
    /* A very tight limit is for the matches to enforce: a hiccup here would cost all of them. */
    match_limits lenient = *limits;
    lenient.cpu_us = MAX(limits->cpu_us, US_PER_SECOND / 4);
    lenient.wall_us = MAX(limits_wall_us(limits), US_PER_SECOND);
    const match_brief brief = {.describe_only = true};
    sheet_layout at = sheet_layout_of(&brief);
    worker_order work = {at.size, lenient.cpu_us, lenient.wall_us,
                         limits->memory_bytes + (int64_t)DESC_MIB};
    match_sheet *sheet = link_blank_sheet(link, at.size, error);
    if (!sheet) {
        return false;
    }
    sheet->brief = brief;
    worker_report report;
    desc_bytes output;
    if (!link_run(link, plugin, &work, &report, &output, error)) {
        return false;
    }
    free(output.data);
    memcpy(description, (char *)sheet + at.commentary, sizeof *description);
    *rejection = report.status == 0 && sheet->log.phase == PHASE_DONE
                     ? description_check(description)
                     : explain_failed_load(&report, &sheet->log, &lenient);
    return true;
}
