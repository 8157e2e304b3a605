/* How a match looks in the player: its cells, and the panel beside them. */
#pragma once

#include "arena/match/timeline.h"
#include "arena/views/terminal/panes.h"

typedef struct match_view {
    timeline *line;
    char *subtitle;
    uint32_t kinds_marked; /* a bit for each kind of remark in the whole match */
    bool hides_marks;
    /* For a game that is being played by hand, which has not ended just because its moves have. */
    bool is_live;
    int32_t active_head;
} match_view;

/* `match` is borrowed, and `shown` points into the view, which must stay where it is. */
void match_view_init(match_view *view, pane *shown, const replay *match);
/* Safe on a zeroed view. */
void match_view_free(match_view *view);

/* Goes to a frame, or the last, and puts the pane's focus on the head that moved. */
void match_view_seek(match_view *view, pane *shown, int64_t frame);
