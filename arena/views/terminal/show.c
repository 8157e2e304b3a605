#include "arena/views/terminal/show.h"

#include <inttypes.h>
#include <string.h>

#include "arena/base/interrupt.h"
#include "arena/base/memory.h"
#include "arena/views/terminal/cast.h"
#include "arena/views/terminal/frame.h"
#include "arena/views/terminal/player.h"

bool show_check_frame(int64_t frame, int64_t last, const char *subject, desc_error *error) {
    return frame <= last ||
           desc_fail(error,
                     "--frame: %" PRId64 " is past the end of the %s; its frames are 0 to %" PRId64,
                     frame, subject, last);
}

static int64_t last_frame(const showing *what) {
    int64_t last = what->match->result.steps;
    if (what->rival && what->rival->result.steps > last) {
        last = what->rival->result.steps;
    }
    return last;
}

bool show_check_match_frame(const showing *what, int64_t frame, desc_error *error) {
    return show_check_frame(frame, last_frame(what), "match", error);
}

static bool print_frames(const showing *what, int64_t frame, desc_error *error) {
    if (!show_check_match_frame(what, frame, error)) {
        return false;
    }
    frame = frame == NO_FRAME ? last_frame(what) : frame;
    frame_print(stdout, what->match, frame);
    if (what->rival) {
        putchar('\n');
        frame_print(stdout, what->rival, frame);
        putchar('\n');
        frame_print_difference(stdout, what->match, what->rival);
    }
    return true;
}

static bool record(player *viewer, const char *path, desc_error *error) {
    const replay *match = player_match(viewer, 0);
    char *title = string_copy(match->strategy);
    if (viewer->count == 2) {
        string_append(&title, " vs %s", player_match(viewer, 1)->strategy);
    }
    string_append(&title, " on %s", match->grid_name);
    cast_setup setup = {path, title, panes_extent(&viewer->panes[0].cells, viewer->count)};
    bool ok = cast_write(&setup, &viewer->film, &viewer->play, error);
    free(title);
    return ok;
}

/* False if there is no terminal to do it on. */
static bool animate(player *viewer, replay *taken_over) {
    if (!playback_run(&viewer->film, &viewer->play)) {
        return false;
    }
    if (viewer->play.ending) {
        const replay *match = player_match(viewer, 0);
        char *moves = must(strndup(match->result.moves, (size_t)viewer->play.frame));
        desc_error unused;
        replay_of_moves(taken_over, match->strategy, match->grid_name, &match->grid, &match->rules,
                        moves, &unused);
        free(moves);
    }
    for (int side = 0; side < viewer->count && !interrupted(); side++) {
        frame_print_summary(stdout, player_match(viewer, side));
    }
    if (viewer->count == 2 && !interrupted()) {
        frame_print_difference(stdout, player_match(viewer, 0), player_match(viewer, 1));
    }
    return true;
}

bool show(const showing *what, const show_options *options, desc_error *error) {
    if (options->frame != NO_FRAME) {
        return print_frames(what, options->frame, error);
    }
    player viewer;
    player_init(&viewer, what, options->delay_ms);
    bool ok = options->cast
                  ? record(&viewer, options->cast, error)
                  : animate(&viewer, what->taken_over) || print_frames(what, NO_FRAME, error);
    player_free(&viewer);
    return ok;
}
