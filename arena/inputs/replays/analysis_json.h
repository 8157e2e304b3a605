/* An analysis as JSON: what `desc analyse` prints, and a replay file's "analysis".
 *
 * Every better game is scored again when a file is read. */
#pragma once

#include <jansson.h>

#include "arena/match/replay.h"

json_t *analysis_to_json(const desc_analysis *analysis);

/* Gives the match that analysis, if the referee confirms it. It is only for the viewer, so one that
 * does not fit, or NULL, is passed over. */
void analysis_from_json(const json_t *object, replay *match);
