/* The memory that the arena shares with one match process:
 *
 *     match_sheet | the grid's block | moves, a letter each, then zeros | commentary
 *
 * A plugin can write to all of it. So once the process has run the arena reads nothing back from
 * `brief`, and takes the rest as untrusted input. */
#pragma once

#include "arena/match/protocol/commentary.h"
#include "core/game/rules.h"

enum { MAX_PARAMS = 64, PARAM_NAME_BYTES = 64, SHEET_TEXT_BYTES = 256 };

/* What the arena asks for. */
typedef struct match_brief {
    bool describe_only; /* load the plugin and write a plugin_description as the commentary */
    int32_t rows, cols;
    desc_rules rules; /* with max_steps settled */
    uint64_t seed;
    int64_t cpu_us, memory_bytes;
    double params[MAX_PARAMS];
} match_brief;

typedef enum match_phase {
    PHASE_LOADING,
    PHASE_STARTING,
    PHASE_MOVING,
    PHASE_FINISHING,
    PHASE_DONE,
} match_phase;

/* Why the match process says that play ended. */
typedef enum match_claim { CLAIM_NONE, CLAIM_GAME_OVER, CLAIM_STOP, CLAIM_REFUSED } match_claim;

/* What a dying process found out about its death. */
typedef enum death_clue {
    CLUE_NONE,
    CLUE_PLAIN,
    CLUE_NULL_POINTER,
    CLUE_STACK_FULL,
    CLUE_MEMORY_FULL,
    CLUE_NULL_IN_LIBC, /* a null pointer that was passed to the C library */
    CLUE_NO_MODULE,    /* that a Python entrant imports */
} death_clue;

/* What the plugin asked for in vain at some time. */
enum { REFUSED_FILE = 1, REFUSED_THREAD = 2, REFUSED_MEMORY = 4 };

typedef struct match_log {
    uint32_t phase, claim, clue;
    desc_move refused_move;
    uint32_t commentary_size;
    uint32_t bad_descriptor; /* nonzero if that is what the load error is about */
    uint32_t refused;
    uint32_t read_clock;     /* nonzero if the plugin asked for its CPU time */
    uint32_t felt_real_time; /* nonzero if it may have steered by time that load stretches */
    uint32_t halted;         /* nonzero if play cannot go on after the fault below */
    uint32_t is_python;
    /* The offset in its file of the instruction that faulted, or that called abort or exit; 0 in
     * libc, or if unknown. */
    uint32_t crash_site;
    char last_place[SHEET_TEXT_BYTES]; /* "file:line", in Python, just before a time limit */
    char near_misses[SHEET_TEXT_BYTES];
    char fault[SHEET_TEXT_BYTES]; /* as a host plugin described it */
    char load_error[SHEET_TEXT_BYTES];
    char assertion[SHEET_TEXT_BYTES]; /* that failed, or the exception that nothing caught */
} match_log;

typedef struct match_sheet {
    match_brief brief;
    int32_t process; /* its id, which the worker writes */
    match_log log;
} match_sheet;

typedef struct param_description {
    char name[PARAM_NAME_BYTES], help[SHEET_TEXT_BYTES];
    uint32_t flags;
    double fallback, min, max;
} param_description;

typedef struct plugin_description {
    char summary[SHEET_TEXT_BYTES];
    char near_misses[SHEET_TEXT_BYTES]; /* the names that a host plugin takes for mistyped, or "" */
    uint32_t param_count;
    param_description params[MAX_PARAMS];
} plugin_description;

/* Offsets from the start of the sheet. */
typedef struct sheet_layout {
    size_t grid, moves, commentary, size;
} sheet_layout;

static inline sheet_layout sheet_layout_of(const match_brief *brief) {
    sheet_layout at = {.grid = sizeof(match_sheet)};
    at.moves = at.grid + (size_t)(brief->rows + 2) * (size_t)(brief->cols + 2);
    at.commentary = (at.moves + (size_t)brief->rules.max_steps + 8) / 8 * 8;
    at.size = at.commentary + COMMENTARY_MAX_BYTES;
    return at;
}
