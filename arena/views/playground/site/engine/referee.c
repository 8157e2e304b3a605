/* The arena's side of a match in a browser: it writes the order, and referees what comes back. */
#include "arena/match/referee.h"

#include <signal.h>
#include <string.h>
#include <sys/wait.h>

#include "arena/base/memory.h"
#include "arena/match/description.h"
#include "arena/views/playground/engine/reply.h"
#include "arena/views/playground/engine/strategies.h"

/* The parameters are left to the guest, which alone knows their defaults. */
static match_order order_for(int32_t repeat) {
    static const double no_params[MAX_PARAMS];
    return chosen_order(no_params, repeat);
}

/* Replies with the start of the sheet. The rest of its size is zeros, and ends in room for a
 * plugin_description. */
EXPORTED(void write_order(int32_t repeat)) {
    match_order order = order_for(repeat);
    match_brief brief = order_brief(&order);
    sheet_layout at = sheet_layout_of(&brief);
    match_sheet *sheet = allocate(at.moves, 1);
    order_write(&order, sheet);
    reply_bytes("start", sheet, at.moves);
    reply_number("size", (double)(at.size + sizeof(plugin_description)));
    reply_number("cpuUs", (double)brief.cpu_us);
    reply_number("memoryBytes", (double)brief.memory_bytes);
    free(sheet);
}

/* How a match's process would have died of each cause in assets/guest.js. */
static const struct {
    const char *cause;
    int signal_number;
    death_clue clue;
} deaths[] = {
    {"null", SIGSEGV, CLUE_NULL_POINTER}, {"pointer", SIGSEGV, CLUE_PLAIN},
    {"stack", SIGSEGV, CLUE_STACK_FULL},  {"division", SIGFPE, CLUE_PLAIN},
    {"abort", SIGABRT, CLUE_PLAIN},       {"trap", SIGILL, CLUE_PLAIN},
    {"timeout", SIGKILL, CLUE_PLAIN},     {"memory", SIGSEGV, CLUE_MEMORY_FULL},
};

/* A strategy that does not load is rejected, as it is before a run. */
static rejection rejection_of(match_sheet *sheet, const sheet_layout *at) {
    return sheet->log.phase == PHASE_LOADING && sheet->log.load_error[0]
               ? description_rejection(&sheet->log)
               : description_check((plugin_description *)((char *)sheet + at->size));
}

static void reply_result(const match_result *result, bool with_remarks) {
    reply_string("outcome", desc_outcome_names[result->outcome]);
    reply_string("moves", result->moves);
    reply_string("detail", result->detail);
    reply_string("warning", result->warning);
    if (result->refused_move != DESC_STOP) {
        char letter = desc_move_letter(result->refused_move);
        reply_text("refused", &letter, 1);
    }
    reply_remarks(result->commentary.data, with_remarks ? result->commentary.size : 0);
}

/* With a `cause` that is not among the deaths, it exited with that code. */
EXPORTED(void referee(match_sheet *sheet, const char *cause, int32_t exit_code,
                      bool with_remarks)) {
    match_order order = order_for(0);
    worker_report report = {.status = W_EXITCODE(exit_code & 0xFF, 0)};
    for (size_t i = 0; i < COUNT_OF(deaths); i++) {
        if (strcmp(cause, deaths[i].cause) == 0) {
            report.status = W_EXITCODE(0, deaths[i].signal_number);
            report.cpu_us = deaths[i].signal_number == SIGKILL ? order.limits->cpu_us : 0;
            sheet->log.clue = sheet->log.clue == CLUE_NONE ? deaths[i].clue : sheet->log.clue;
        }
    }
    match_brief brief = order_brief(&order);
    sheet_layout at = sheet_layout_of(&brief);
    rejection why = rejection_of(sheet, &at);
    if (why.text) {
        reply_string("rejection", why.text);
        free(why.text);
        return;
    }
    match_result result;
    referee_judge(&order, sheet, &report, &result);
    reply_result(&result, with_remarks);
    result_free(&result);
}
