/* What `desc search` is to search, as its command line gives it. */
#pragma once

#include "arena/cli/parser/command.h"
#include "arena/lab/puzzle.h"
#include "core/formats/scenario.h"

extern const flag from_flag, to_flag, scen_flag, random_flag, obstacle_chance_flag;

typedef struct search_input {
    char *name;             /* of the map, for a title */
    puzzle task;            /* with a scenario, only its map counts */
    desc_scenario scenario; /* zeroed without --scen */
    const char *db_path;    /* for a stored grid */
} search_input;

/* Free `input` even after a failure. */
bool search_input_read(const arguments *given, search_input *input, desc_error *error);
void search_input_free(search_input *input);
