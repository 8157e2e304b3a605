/* Judging a match from its sheet, under the arena's own copy of the grid and the rules. */
#pragma once

#include "arena/match/order.h"
#include "arena/match/protocol/messages.h"
#include "arena/match/result.h"

/* Fills all of `result` but its output. The sheet may hold any bytes, but its process must be dead,
 * so that they do not change. */
void referee_judge(const match_order *order, const match_sheet *sheet, const worker_report *report,
                   match_result *result);
