/* A commentary as a replay file holds it:
 *
 *     "notes": [{"step": 0, "text": "to the spam at 0,3"}],
 *     "marks": [{"step": 0, "kind": "clear"}, {"step": 0, "kind": "path", "cells": [[0, 2]]}],
 *     "dropped_from_move": 220
 */
#pragma once

#include <jansson.h>

#include "arena/match/replay.h"

/* Adds those keys to `root`, where they have something to say. */
void remarks_to_json(const desc_bytes *commentary, json_t *root);

/* Sets the commentary of a match that has its grid and steps. These keys are only for the viewer,
 * so what does not fit is passed over. */
void remarks_from_json(const json_t *root, replay *match);
