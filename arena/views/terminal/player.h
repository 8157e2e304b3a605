/* The replay player: one match or two as an animation, with the keys that belong to matches. */
#pragma once

#include "arena/views/terminal/match_view.h"
#include "arena/views/terminal/playback.h"
#include "arena/views/terminal/showing.h"

enum { PLAYER_MAX_KEYS = 10 };

/* It points into itself, so it stays where it was set up. */
typedef struct player {
    animation film;
    playback play;
    int count; /* of matches: 2 with a rival */
    match_view views[2];
    pane panes[2];
    const playlist *others; /* NULL with a rival */
    size_t strategy, grid;  /* the place in `others` */
    replay *loaded;         /* the match on show, if it came from `others` */
    /* While a mistake's better game is on show: that game, and the match and frame to go back to.
     */
    replay *better;
    const replay *analysed;
    int64_t back_frame;
    key_help keys[PLAYER_MAX_KEYS];
} player;

/* All that `what` points to is borrowed. */
void player_init(player *viewer, const showing *what, int64_t delay_ms);
void player_free(player *viewer);

/* The match now on show; `side` is below `count`. */
const replay *player_match(const player *viewer, int side);
