#include "arena/match/referee.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>

#include "arena/base/memory.h"
#include "arena/base/safe_text.h"
#include "arena/match/death.h"
#include "core/game/position.h"

typedef struct hearing {
    const desc_view *view; /* after the legal moves */
    const match_log *log;
    char unplayed; /* the letter in the log after those moves, or 0 */
    const worker_report *report;
    const match_limits *limits;
} hearing;

static char *place_of_death(const hearing *facts) {
    switch (facts->log->phase) {
    case PHASE_LOADING:
        return string_copy("while loading");
    case PHASE_STARTING:
        return string_copy("in start");
    case PHASE_FINISHING:
        return string_copy("in finish");
    default:
        return string_format("move %" PRId64, facts->view->steps + 1);
    }
}

/* Puts the place and cause in `*words`. */
static death explain(const hearing *facts, const match_log *log, char **words) {
    worker_report plugins_own = *facts->report;
    plugins_own.peak_bytes -= facts->view->steps; /* the log is the arena's memory */
    death found = death_explain(&plugins_own, log, facts->limits);
    char *place = place_of_death(facts);
    *words = string_format("%s: %s", place, found.cause);
    free(place);
    free(found.cause);
    found.cause = NULL;
    return found;
}

/* The same, and again for publishing: from a log that has the arena's words for the entrant's. */
static death examine(const hearing *facts, char **words, char **public_words) {
    const match_log *log = facts->log;
    match_log plain = {.phase = log->phase,
                       .clue = log->clue,
                       .refused = log->refused,
                       .is_python = log->is_python};
    snprintf(plain.fault, sizeof plain.fault, "%s", *log->fault ? "it raised an exception" : "");
    snprintf(plain.load_error, sizeof plain.load_error, "%s",
             *log->load_error ? "it did not load" : "");
    snprintf(plain.assertion, sizeof plain.assertion, "%s",
             *log->assertion ? "an assertion failed, or an exception escaped" : "");
    explain(facts, &plain, public_words);
    return explain(facts, log, words);
}

static desc_outcome refuse(const hearing *facts, desc_move move, match_result *result) {
    const char *said = facts->log->fault;
    char *fault = safe_lines(said, strnlen(said, sizeof facts->log->fault));
    int64_t number = facts->view->steps + 1;
    bool is_move = move >= 0 && move < DESC_MOVE_COUNT;
    desc_refusal why = desc_refusal_of(facts->view, move);
    result->detail =
        *fault ? string_format("move %" PRId64 ": %s", number, fault) : string_copy(why.text);
    result->public_detail =
        is_move ? string_copy(why.text)
                : string_format("move %" PRId64 ": it returned something that is no move", number);
    free(fault);
    result->refused_move = is_move ? move : DESC_STOP;
    return DESC_ILLEGAL;
}

static desc_outcome refuse_log(const hearing *facts, match_result *result) {
    result->detail = string_format("move %" PRId64 ": the match's log or its claimed ending does "
                                   "not agree with the rules; look for writes through the view or "
                                   "a stray pointer",
                                   facts->view->steps + 1);
    result->public_detail = string_copy(result->detail);
    return DESC_ILLEGAL;
}

/* The game is not over by the rules, so something else must have ended it. */
static desc_outcome judge_open_game(const hearing *facts, match_result *result) {
    const match_log *log = facts->log;
    if (facts->unplayed) {
        desc_move move = desc_move_from_letter(facts->unplayed);
        return move == DESC_STOP ? refuse_log(facts, result) : refuse(facts, move, result);
    }
    if (log->claim == CLAIM_STOP) {
        return DESC_STOPPED;
    }
    if (log->claim == CLAIM_REFUSED && !desc_is_legal(facts->view, log->refused_move)) {
        return refuse(facts, log->refused_move, result);
    }
    if (log->claim != CLAIM_NONE) {
        return refuse_log(facts, result);
    }
    death found = examine(facts, &result->detail, &result->public_detail);
    result->by_chance = found.by_chance;
    return found.outcome;
}

/* A plugin that steers by real time gets less done for every wait. */
static char *loss_to_load(const worker_report *report, const match_log *log) {
    enum { NOTICEABLE_US = 50000 };
    return log->felt_real_time && report->held_up_us > MAX(report->wall_us / 4, NOTICEABLE_US)
               ? string_copy("it may steer by real time, and spent over a quarter of that waiting "
                             "for a core")
               : NULL;
}

void referee_judge(const match_order *order, const match_sheet *sheet, const worker_report *report,
                   match_result *result) {
    match_brief brief = order_brief(order);
    sheet_layout at = sheet_layout_of(&brief);
    const char *moves = (const char *)sheet + at.moves;
    const char *commentary = (const char *)sheet + at.commentary;
    desc_position position;
    if (!desc_position_start(&position, order->grid, &brief.rules)) {
        out_of_memory();
    }
    size_t steps = desc_position_play_letters(&position, moves, (size_t)brief.rules.max_steps);
    hearing facts = {&position.view, &sheet->log, moves[steps], report, order->limits};

    *result = (match_result){.cpu_us = report->cpu_us,
                             .peak_bytes = report->peak_bytes,
                             .moves = bytes_copy(moves, steps),
                             .refused_move = DESC_STOP,
                             .crash_site = sheet->log.crash_site,
                             .read_clock = sheet->log.read_clock != 0};
    desc_outcome found = desc_outcome_of(facts.view);
    if (found == DESC_STOPPED) {
        found = judge_open_game(&facts, result);
    }
    if (!desc_outcome_is_fault(found) && (report->status != 0 || sheet->log.phase != PHASE_DONE)) {
        result->by_chance = examine(&facts, &result->warning, &result->public_warning).by_chance;
    } else if (!result->by_chance) {
        /* A plugin that coped with less than it was promised may have played differently. */
        result->warning = death_by_shell(report, &sheet->log, order->limits).cause;
        result->warning = result->warning ? result->warning : loss_to_load(report, &sheet->log);
        result->by_chance = result->warning != NULL;
        result->public_warning = string_copy_or_null(result->warning);
    }
    result_settle(result, facts.view, found, order->rules->on_fault);
    size_t kept =
        commentary_sound_size(commentary, MIN(sheet->log.commentary_size, COMMENTARY_MAX_BYTES),
                              order->grid, result->steps);
    result->commentary = (desc_bytes){bytes_copy(commentary, kept), kept};
    result_fill_blanks(result);
    desc_position_free(&position);
}
