#include "arena/views/terminal/player.h"

#include <inttypes.h>

#include "arena/base/memory.h"
#include "arena/match/printed.h"
#include "arena/match/replay_analysis.h"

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

/* The same for a frame at which it printed. */
static int64_t find_output(timeline *line, int64_t from, int direction) {
    int64_t found = -1;
    for (printed_part part = {0}; printed_next(&timeline_match(line)->result, &part);) {
        if (part.step != UNKNOWN_STEP && (part.step - from) * direction > 0 &&
            (found < 0 || direction < 0)) {
            found = part.step;
        }
    }
    return found;
}

static void jump_to_nearest(player *viewer, playback *play, int direction, const char *what,
                            int64_t (*find)(timeline *, int64_t, int)) {
    int64_t nearest = -1;
    for (int side = 0; side < viewer->count; side++) {
        int64_t frame = find(viewer->views[side].line, play->frame, direction);
        if (frame >= 0 && (nearest < 0 || (frame - nearest) * direction < 0)) {
            nearest = frame;
        }
    }
    if (nearest < 0) {
        playback_say(play, "no %s %s", direction > 0 ? "later" : "earlier", what);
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

static void replace_match(player *viewer, const replay *match) {
    bool hides_marks = viewer->views[0].hides_marks;
    match_view_free(&viewer->views[0]);
    match_view_init(&viewer->views[0], &viewer->panes[0], match);
    viewer->views[0].hides_marks = hides_marks;
}

static bool load_match(player *viewer, size_t strategy, size_t grid, desc_error *error) {
    replay *match = allocate(1, sizeof *match);
    if (!viewer->others->load(viewer->others->context, strategy, grid, match, error)) {
        free_loaded(match);
        return false;
    }
    replace_match(viewer, match);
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

/* ---- Mistakes ---- */

static void stand_in(player *viewer, playback *play, const replay *match, int64_t frame) {
    replace_match(viewer, match);
    int64_t rivals = player_match(viewer, viewer->count - 1)->result.steps;
    play->last = match->result.steps > rivals ? match->result.steps : rivals;
    playback_jump(play, frame);
}

/* False if no better game was on show. */
static bool come_back(player *viewer, playback *play) {
    if (!viewer->better) {
        return false;
    }
    stand_in(viewer, play, viewer->analysed, viewer->back_frame);
    free_loaded(viewer->better);
    viewer->better = NULL;
    return true;
}

/* NULL, with the reason said, if there are none. */
static const desc_analysis *mistakes_of(const player *viewer, playback *play) {
    const desc_analysis *analysis = player_match(viewer, 0)->analysis;
    if (!analysis) {
        playback_say(play, "not analysed; `desc analyse --watch` finds the mistakes");
    } else if (analysis->count == 0) {
        playback_say(play, "no mistake was found");
    }
    return analysis && analysis->count > 0 ? analysis : NULL;
}

/* It stands before the mistake, and goes round at the ends. */
static void jump_to_mistake(player *viewer, playback *play, int direction) {
    come_back(viewer, play);
    const desc_analysis *analysis = mistakes_of(viewer, play);
    if (analysis) {
        const desc_mistake *next = desc_mistake_after(analysis, play->frame + (direction > 0));
        size_t count = analysis->count, index = next ? (size_t)(next - analysis->mistakes) : count;
        index = (index + (direction > 0 ? 0 : count - 1)) % count;
        playback_jump(play, analysis->mistakes[index].move - 1);
        playback_say(play, "mistake %zu of %zu; b plays the better game", index + 1, count);
    }
}

static void toggle_better(player *viewer, playback *play) {
    const desc_analysis *analysis = come_back(viewer, play) ? NULL : mistakes_of(viewer, play);
    if (!analysis) {
        return;
    }
    const desc_mistake *mistake = desc_mistake_at(analysis, play->frame);
    mistake = mistake ? mistake : desc_mistake_after(analysis, play->frame);
    mistake = mistake ? mistake : &analysis->mistakes[analysis->count - 1];
    viewer->analysed = player_match(viewer, 0);
    viewer->back_frame = mistake->move - 1;
    viewer->better = allocate(1, sizeof(replay));
    *viewer->better = replay_of_better(viewer->analysed, mistake);
    stand_in(viewer, play, viewer->better, viewer->back_frame);
    play->paused = false;
    playback_say(play, "from move %" PRId64 ", this game scores %" PRId64 "; b comes back",
                 mistake->move, mistake->better_score);
}

/* ---- Keys ---- */

static bool press(void *context, playback *play, int key) {
    player *viewer = context;
    if (key == 'n' || key == 'p') {
        jump_to_nearest(viewer, play, key == 'n' ? 1 : -1, "crunch", find_crunch);
    } else if (key == 'o' || key == 'O') {
        jump_to_nearest(viewer, play, key == 'o' ? 1 : -1, "output", find_output);
    } else if (key == 'x' || key == 'X') {
        jump_to_mistake(viewer, play, key == 'x' ? 1 : -1);
    } else if (key == 'b') {
        toggle_better(viewer, play);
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
    *next++ = (key_help){"O o", "the previous, the next output"};
    if (player_match(viewer, 0)->analysis) {
        *next++ = (key_help){"X x", "the previous, the next mistake"};
        *next++ = (key_help){"b", "play the better game, or come back"};
    }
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
    free_loaded(viewer->better);
}
