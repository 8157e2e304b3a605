/* What came of one match, as the referee found it. */
#pragma once

#include "core/formats/file.h"
#include "core/game/outcome.h"

/* The strings are owned. In a result that has been filled in, none is NULL unless it says so. */
typedef struct match_result {
    desc_outcome outcome;
    desc_move refused_move; /* the illegal move, 0 to 7, that ended it; otherwise DESC_STOP */
    int64_t score, crunched, leftover, steps;
    int64_t cpu_us;
    int64_t peak_bytes; /* resident; not stored */
    char *moves;        /* `steps` letters, all legal */
    char *detail;       /* the cause of a fault, or "" */
    char *warning;      /* trouble that came after the game's end, or "" */
    /* Those two in the arena's words alone, which may be published. NULL where there are none, and
     * in a match that is read back. */
    char *public_detail, *public_warning;
    desc_bytes commentary;   /* see commentary.h */
    desc_bytes output;       /* what the plugin printed, raw */
    desc_bytes output_steps; /* see printed.h */
    char *data;          /* where a stored match is read without its output: see data_of_output */
    uint32_t crash_site; /* see match_log; not stored */
    bool by_chance;      /* the machine may be to blame, so this is never reused */
    bool read_clock;     /* the plugin asked for its CPU time; not stored */
} match_result;

/* Sets the outcome, the score and the counts from the last position. */
void result_settle(match_result *result, const desc_view *view, desc_outcome which,
                   desc_fault_policy on_fault);

/* Gives every string that is NULL the value "". */
void result_fill_blanks(match_result *result);

/* For a result that has been filled in. */
match_result result_copy(const match_result *result);
/* Safe on a zeroed result. */
void result_free(match_result *result);
