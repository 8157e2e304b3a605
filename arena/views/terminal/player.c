#include "arena/views/terminal/player.h"

#include <inttypes.h>

#include "arena/base/memory.h"

const replay *player_match(const player *viewer, int side) {
    return timeline_match(viewer->views[side].line);
}

static void draw(void *context, playback *play, canvas *page, area room) {
    player *viewer = context;
    for (int side = 0; side < viewer->count; side++) {
        match_view_seek(&viewer->views[side], &viewer->panes[side], play->frame);
    }
    panes_draw(page, room, viewer->panes, viewer->count, &play->framing);
}

/* ---- Seeking ---- */

/* The nearest frame in that direction at which one match crunches, or -1. */
static int64_t find_crunch(timeline *line, int64_t from, int direction) {
    timeline_seek(line, from);
    const desc_view *game = timeline_view(line);
    bool ended_on_one = direction < 0 && game->steps < from && timeline_has_crunched(line);
    return ended_on_one || timeline_seek_crunch(line, direction) ? game->steps : -1;
}

static void jump_to_crunch(player *viewer, playback *play, int direction) {
    int64_t nearest = -1;
    for (int side = 0; side < viewer->count; side++) {
        int64_t frame = find_crunch(viewer->views[side].line, play->frame, direction);
        if (frame >= 0 && (nearest < 0 || (frame - nearest) * direction < 0)) {
            nearest = frame;
        }
    }
    if (nearest < 0) {
        playback_say(play, "no %s crunch", direction > 0 ? "later" : "earlier");
    } else {
        playback_jump(play, nearest);
    }
}

static void jump_to_difference(const player *viewer, playback *play) {
    int64_t move = first_difference(player_match(viewer, 0), player_match(viewer, 1));
    if (move == 0) {
        playback_say(play, "they make the same moves");
    } else {
        playback_jump(play, move);
        playback_say(play, "they first differ at move %" PRId64, move);
    }
}

/* ---- Other matches ---- */

static void free_loaded(replay *match) {
    if (match) {
        replay_free(match);
        free(match);
    }
}

static bool load_match(player *viewer, size_t strategy, size_t grid, desc_error *error) {
    replay *match = allocate(1, sizeof *match);
    if (!viewer->others->load(viewer->others->context, strategy, grid, match, error)) {
        free_loaded(match);
        return false;
    }
    bool hides_marks = viewer->views[0].hides_marks;
    match_view_free(&viewer->views[0]);
    match_view_init(&viewer->views[0], &viewer->panes[0], match);
    viewer->views[0].hides_marks = hides_marks;
    free_loaded(viewer->loaded);
    viewer->loaded = match;
    viewer->strategy = strategy;
    viewer->grid = grid;
    return true;
}

/* Goes round the grids or the strategies, passing over matches that cannot be loaded. */
static void change_match(player *viewer, playback *play, bool by_grid, int direction) {
    const playlist *others = viewer->others;
    size_t strategy = viewer->strategy;
    size_t grid = viewer->grid;
    size_t *place = by_grid ? &grid : &strategy;
    size_t count = by_grid ? others->grid_count : others->strategy_count;
    desc_error error;
    desc_error_set(&error, "there is no other %s", by_grid ? "grid" : "strategy");
    for (size_t tried = 1; tried < count; tried++) {
        *place = (*place + (direction > 0 ? 1 : count - 1)) % count;
        if (load_match(viewer, strategy, grid, &error)) {
            *play = (playback){.last = viewer->loaded->result.steps, .delay_ms = play->delay_ms};
            playback_say(play, "strategy %zu of %zu, grid %zu of %zu", strategy + 1,
                         others->strategy_count, grid + 1, others->grid_count);
            return;
        }
    }
    playback_say(play, "%s", error.message);
}

/* ---- Keys ---- */

static bool press(void *context, playback *play, int key) {
    player *viewer = context;
    if (key == 'n' || key == 'p') {
        jump_to_crunch(viewer, play, key == 'n' ? 1 : -1);
    } else if (key == 'm') {
        viewer->views[0].hides_marks = viewer->views[1].hides_marks = !viewer->views[0].hides_marks;
    } else if (key == 't') {
        play->ending = true;
    } else if (key == 'd' && viewer->count == 2) {
        jump_to_difference(viewer, play);
    } else if ((key == ']' || key == '[') && viewer->others) {
        change_match(viewer, play, true, key == ']' ? 1 : -1);
    } else if ((key == '}' || key == '{') && viewer->others) {
        change_match(viewer, play, false, key == '}' ? 1 : -1);
    } else {
        return false;
    }
    return true;
}

static void list_keys(player *viewer) {
    key_help *next = viewer->keys;
    *next++ = (key_help){"p n", "the previous, the next crunch"};
    *next++ = (key_help){"m", "hide or show the strategy's marks"};
    *next++ = (key_help){"t", "take over from here, and play by hand"};
    if (viewer->count == 2) {
        *next++ = (key_help){"d", "the first move at which the two differ"};
    }
    if (viewer->others) {
        *next++ = (key_help){"[ ]", "the previous, the next grid"};
        *next++ = (key_help){"{ }", "the previous, the next strategy"};
    }
}

static void add_match(player *viewer, const replay *match) {
    match_view_init(&viewer->views[viewer->count], &viewer->panes[viewer->count], match);
    viewer->count++;
    if (match->result.steps > viewer->play.last) {
        viewer->play.last = match->result.steps;
    }
}

void player_init(player *viewer, const showing *what, int64_t delay_ms) {
    *viewer =
        (player){.film = {viewer, draw, press, .keys = viewer->keys}, .play.delay_ms = delay_ms};
    add_match(viewer, what->match);
    if (what->rival) {
        add_match(viewer, what->rival);
    } else if (what->others) {
        viewer->others = what->others;
        viewer->strategy = what->others->strategy;
        viewer->grid = what->others->grid;
    }
    list_keys(viewer);
}

void player_free(player *viewer) {
    for (int side = 0; side < viewer->count; side++) {
        match_view_free(&viewer->views[side]);
    }
    free_loaded(viewer->loaded);
}
