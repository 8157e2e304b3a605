/* Why a match process ended before its work was done. */
#pragma once

#include "arena/match/protocol/limits.h"
#include "arena/match/protocol/messages.h"
#include "arena/match/protocol/sheet.h"
#include "core/game/outcome.h"

typedef struct death {
    desc_outcome outcome; /* crash, timeout or memory */
    char *cause;          /* a sentence for the author; the caller frees it */
    bool by_chance;       /* the machine may be to blame */
} death;

/* The report is the kernel's word. The log is untrusted, and only chooses among faults. */
death death_explain(const worker_report *report, const match_log *log, const match_limits *limits);

/* The part of that which finds whether the process ran into a hard limit of the user's shell, even
 * if it coped. If not, `cause` is NULL. */
death death_by_shell(const worker_report *report, const match_log *log, const match_limits *limits);
