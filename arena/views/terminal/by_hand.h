/* A game that a person plays with the keys. */
#pragma once

#include "arena/views/terminal/match_view.h"
#include "arena/views/terminal/playback.h"

/* It points into itself, so it stays where it was set up. */
typedef struct hand_game {
    animation film;
    playback play;
    replay *match;
    match_view view;
    pane pane;
    desc_move *plan;       /* the planner's, kept for as long as it is followed; or NULL */
    const desc_move *hint; /* the part of it that is still to be played */
} hand_game;

/* Goes on from the end of `match`, which is borrowed and always holds the moves made so far. */
void hand_game_init(hand_game *game, replay *match);
/* Leaves `match` an ordinary replay. */
void hand_game_free(hand_game *game);

/* Plays on the terminal until the person stops. False if there is no terminal to do it on. */
bool play_by_hand(replay *match);
