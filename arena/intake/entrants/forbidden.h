/* `forbid` in [submissions]. For Python, the host enforces it as the entrant is loaded. */
#pragma once

#include "arena/intake/entrants/roster.h"

/* Rejects an entrant that has its plugin, if that breaks the rules. */
void reject_if_forbidden(entrant *each, const submission_rules *rules);
