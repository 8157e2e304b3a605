#include "arena/match/match.h"

#include <string.h>
#include <sys/param.h>

#include "arena/match/death.h"
#include "arena/match/description.h"
#include "arena/match/exception.h"
#include "arena/match/referee.h"

/* What the match process needs besides the plugin's own memory: the position, whose track has room
 * for a DESC that has eaten everything, and the loader's and malloc's bookkeeping. */
static int64_t host_bytes(const desc_grid *grid) {
    int64_t track = 2 * (int64_t)sizeof(desc_pos) * desc_grid_count(grid, DESC_SPAM);
    return (int64_t)(desc_grid_block_size(grid) + DESC_MIB) + track;
}

/* The line of a sanitizer's report that says what happened where is better than "called exit". */
static void quote_sanitizer(match_result *result) {
    const desc_bytes *output = &result->output;
    static const char *const telling[] = {"Assertion `", "runtime error:", "SUMMARY:"};
    const char *found = NULL;
    for (size_t i = 0; !found && i < COUNT_OF(telling); i++) {
        found = memmem(output->data, output->size, telling[i], strlen(telling[i]));
    }
    if (result->outcome != DESC_CRASH || !found) {
        return;
    }
    while (found > output->data && found[-1] != '\n') {
        found--;
    }
    char *detail = string_format("%.*s: %.*s", (int)strcspn(result->detail, ":"), result->detail,
                                 (int)strcspn(found, "\n"), found);
    free(result->detail);
    result->detail = detail;
}

static bool play_once(worker_link *link, const match_order *order, worker_report *report,
                      match_result *result, desc_error *error) {
    match_brief brief = order_brief(order);
    /* The sanitizers slow a match down, and their report takes time to look up source lines. */
    int64_t grace_us = order->sanitized ? 9 * order->limits->cpu_us + 5LL * US_PER_SECOND : 0;
    worker_order work = {.sheet_size = sheet_layout_of(&brief).size,
                         .cpu_us = order->limits->cpu_us + grace_us,
                         .wall_us = limits_wall_us(order->limits) + 3 * grace_us,
                         .memory_bytes = order->limits->memory_bytes + host_bytes(order->grid)};
    match_sheet *sheet = link_blank_sheet(link, work.sheet_size, error);
    if (!sheet) {
        return false;
    }
    order_write(order, sheet);
    desc_bytes output;
    if (!link_run(link, order->plugin, &work, report, &output, error)) {
        return false;
    }
    bool threw = exception_note(report, &output, &sheet->log);
    referee_judge(order, sheet, report, result);
    free(result->output.data);
    result->output = output;
    if (order->sanitized && !threw) {
        quote_sanitizer(result);
    }
    return true;
}

bool match_play(worker_link *link, const match_order *order, match_result *result,
                desc_error *error) {
    worker_report report;
    bool ok = play_once(link, order, &report, result, error);
    if (ok && report.maybe_over_wall) {
        result_free(result);
        ok = play_once(link, order, &report, result, error);
    }
    return ok;
}

static rejection explain_failed_load(const worker_report *report, const match_log *log,
                                     const match_limits *limits, worker_kind kind) {
    death found = death_explain(report, log, limits);
    rejection refusal = {found.by_chance ? REJECTED_BY_CHANCE : REJECTED_LOAD, NULL};
    if (found.by_chance) {
        refusal.text =
            string_format("%s while loading: %s; the machine may be to blame, and running "
                          "again will load it again",
                          desc_outcome_names[found.outcome], found.cause);
    } else if (report->status == 0 && log->load_error[0]) {
        refusal = description_refusal(log);
    } else {
        refusal.text = string_format("%s while loading (%s): %s", desc_outcome_names[found.outcome],
                                     kind == WORKER_NATIVE ? "in a constructor, or a bad descriptor"
                                                           : "outside its functions",
                                     found.cause);
    }
    free(found.cause);
    return refusal;
}

bool match_describe(worker_link *link, const plugin_image *plugin, const match_limits *limits,
                    plugin_description *description, rejection *refusal, desc_error *error) {
    /* A very tight limit is for the matches to enforce: a hiccup here would cost all of them. */
    match_limits lenient = *limits;
    lenient.cpu_us = MAX(limits->cpu_us, US_PER_SECOND / 4);
    lenient.wall_us = MAX(limits_wall_us(limits), US_PER_SECOND);
    const match_brief brief = {.describe_only = true};
    sheet_layout at = sheet_layout_of(&brief);
    worker_order work = {at.size, lenient.cpu_us, lenient.wall_us,
                         .memory_bytes = limits->memory_bytes + (int64_t)DESC_MIB};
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
    exception_note(&report, &output, &sheet->log);
    free(output.data);
    memcpy(description, (char *)sheet + at.commentary, sizeof *description);
    *refusal = report.status == 0 && sheet->log.phase == PHASE_DONE
                   ? description_check(description)
                   : explain_failed_load(&report, &sheet->log, &lenient,
                                         plugin_worker_kind(&plugin->bytes));
    return true;
}
