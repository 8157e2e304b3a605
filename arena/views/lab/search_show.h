/* Showing searches at work: in the player, in a recording, or as plain text. */
#pragma once

#include <stdio.h>

#include "arena/lab/lineup.h"
#include "arena/views/lab/search_view.h"
#include "arena/views/terminal/playback.h"

/* It points into itself, so it stays where it was set up. */
typedef struct search_show {
    const lineup *runners;
    search_view views[DESC_SEARCH_ALGORITHMS];
    pane panes[DESC_SEARCH_ALGORITHMS];
    char *subtitle;
    animation film;
    playback play; /* a frame for each step of the longest search */
} search_show;

/* `task` and `runners` are borrowed; `map_name` is any bytes. */
void search_show_init(search_show *shown, const puzzle *task, const lineup *runners,
                      const char *map_name, int64_t delay_ms);
void search_show_free(search_show *shown);

bool search_show_record(search_show *shown, const char *path, desc_error *error);

/* Each search's whole board after that many steps, in ASCII, with an empty line after it. */
void search_show_print(search_show *shown, FILE *out, int64_t step);
