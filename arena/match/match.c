#include "arena/match/match.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>
#include <sys/wait.h>

#include "arena/match/death.h"
#include "arena/match/description.h"
#include "arena/match/protocol/messages.h"
#include "arena/match/protocol/sheet.h"
#include "arena/match/referee.h"
#include "core/formats/file.h"

/* Of a C++ exception that nothing caught, libstdc++ prints the type and the text, and aborts. Only
 * a std::exception has a text. */
#define BEFORE_TYPE "terminate called after throwing an instance of '"
#define BEFORE_TEXT "'\n  what():  "

enum { MAX_TYPE_BYTES = 100 };

/* If the process died of such an exception, puts it in the log as the cause. */
static bool exception_note(const worker_report *report, const desc_bytes *output, match_log *log) {
    bool aborted = WIFSIGNALED(report->status) && WTERMSIG(report->status) == SIGABRT;
    const char *type =
        aborted ? memmem(output->data, output->size, BEFORE_TYPE, strlen(BEFORE_TYPE)) : NULL;
    if (!type) {
        return false;
    }
    type += strlen(BEFORE_TYPE);
    size_t type_size = strcspn(type, "'\n");
    bool has_text = strncmp(type + type_size, BEFORE_TEXT, strlen(BEFORE_TEXT)) == 0;
    const char *text = has_text ? type + type_size + strlen(BEFORE_TEXT) : "";
    snprintf(log->assertion, sizeof log->assertion, "uncaught exception %.*s%s%.*s",
             (int)MIN(type_size, MAX_TYPE_BYTES), type, has_text ? ": " : "",
             (int)strcspn(text, "\n"), text);
    return true;
}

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

/* Unless the plugin has written over the log, these are the result's steps. */
static int64_t logged_steps(const match_sheet *sheet, const match_brief *brief) {
    const char *moves = (const char *)sheet + sheet_layout_of(brief).moves;
    return (int64_t)strnlen(moves, (size_t)brief->rules.max_steps);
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
    capture *printed = link_run(link, order->plugin, &work, report, error);
    if (!printed) {
        return false;
    }
    desc_bytes output_steps;
    desc_bytes output = capture_take_by_step(printed, logged_steps(sheet, &brief), &output_steps);
    bool threw = exception_note(report, &output, &sheet->log);
    referee_judge(order, sheet, report, result);
    link_note_sheet_used(link, sheet_layout_of(&brief).moves + (size_t)result->steps);
    free(result->output.data);
    free(result->output_steps.data);
    result->output = output;
    result->output_steps = output_steps;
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
    rejection rejected = {found.by_chance ? REJECTED_BY_CHANCE : REJECTED_LOAD, NULL};
    if (found.by_chance) {
        rejected.text =
            string_format("%s while loading: %s; the machine may be to blame, and running "
                          "again will load it again",
                          desc_outcome_names[found.outcome], found.cause);
    } else if (report->status == 0 && log->load_error[0]) {
        rejected = description_rejection(log);
    } else {
        rejected.text =
            string_format("%s while loading (%s): %s", desc_outcome_names[found.outcome],
                          kind == WORKER_NATIVE ? "in a constructor, or a bad descriptor"
                                                : "outside its functions",
                          found.cause);
    }
    free(found.cause);
    return rejected;
}

bool match_describe(worker_link *link, const plugin_image *plugin, const match_limits *limits,
                    plugin_description *description, rejection *rejected, desc_error *error) {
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
    capture *printed = link_run(link, plugin, &work, &report, error);
    if (!printed) {
        return false;
    }
    desc_bytes output = capture_take(printed);
    exception_note(&report, &output, &sheet->log);
    free(output.data);
    memcpy(description, (char *)sheet + at.commentary, sizeof *description);
    snprintf(description->near_misses, sizeof description->near_misses, "%.*s",
             SHEET_TEXT_BYTES - 1, sheet->log.near_misses);
    *rejected = report.status == 0 && sheet->log.phase == PHASE_DONE
                    ? description_check(description)
                    : explain_failed_load(&report, &sheet->log, &lenient,
                                          plugin_worker_kind(&plugin->bytes));
    return true;
}
