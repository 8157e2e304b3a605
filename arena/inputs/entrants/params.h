#pragma once

#include "arena/inputs/entrants/roster.h"

/* Sets `params` and `params_text` from the entrant's description and assignments. */
bool params_settle(entrant *each, desc_error *error);

/* Adds assignments from "name=value:name=value", with or without a colon before it. */
void params_assign(entrant *each, const char *parts, const char *where);

/* All of them, as in "depth=3:width=0.5". The caller frees it. */
char *params_format(const plugin_description *plugin, const double *values);
