#pragma once

#include "arena/intake/entrants/entrant.h"

/* Sets `params`, `params_text` and `overrides` from the entrant's description and assignments. */
bool params_settle(entrant *each, desc_error *error);

/* By the name as it is spelt, or failing that in another letter case; NULL is a failure. */
const param_description *params_find(const plugin_description *plugin, const char *name,
                                     desc_error *error);

/* A value that the parameter can take. */
bool params_parse_value(const param_description *param, const char *text, double *value,
                        desc_error *error);

/* Adds assignments from "name=value:name=value", with or without a colon before it. */
void params_assign(entrant *each, const char *parts, const char *where);

/* All of them, as in "depth=3:width=0.5". The caller frees it. */
char *params_format(const plugin_description *plugin, const double *values);
