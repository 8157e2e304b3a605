#include "arena/terminal/show.h"

#include <inttypes.h>

#include "arena/base/interrupt.h"
#include "arena/base/memory.h"
#include "arena/terminal/cast.h"
#include "arena/terminal/frame.h"
#include "arena/terminal/player.h"

enum { LAST_FRAME = -1 };

const flag delay_flag = {
    .name = "delay", .value = "MS", .help = "milliseconds between frames (default: 50)"};
const flag frame_flag = {
    .name = "frame", .value = "N", .help = "print the position after N moves as plain text"};
const flag cast_flag = {
    .name = "cast", .value = "FILE", .help = "record the animation for asciinema"};

typedef struct show_options {
    int64_t delay_ms, frame;
    const char *cast;
} show_options;

static bool read_options(const arguments *given, show_options *options, desc_error *error) {
    *options = (show_options){DEFAULT_DELAY_MS, LAST_FRAME, flag_text(given, &cast_flag)};
    if (options->cast && flag_given(given, &frame_flag)) {
        return desc_fail(error, "--cast records a whole match and --frame prints one position; "
                                "give only one of them");
    }
    return flag_integer(given, &delay_flag, 0, MAX_DELAY_MS, &options->delay_ms, error) &&
           flag_integer(given, &frame_flag, 0, DESC_MAX_STEPS, &options->frame, error);
}

bool show_check_flags(const arguments *given, desc_error *error) {
    show_options options;
    return read_options(given, &options, error);
}

static bool print_frames(const showing *what, int64_t frame, desc_error *error) {
    int64_t last = what->match->result.steps;
    if (what->rival && what->rival->result.steps > last) {
        last = what->rival->result.steps;
    }
    if (frame > last) {
        return desc_fail(error,
                         "--frame: %" PRId64 " is past the end of the match; its frames are 0 to "
                         "%" PRId64,
                         frame, last);
    }
    frame = frame == LAST_FRAME ? last : frame;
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
static bool animate(player *viewer) {
    if (!playback_run(&viewer->film, &viewer->play)) {
        return false;
    }
    for (int side = 0; side < viewer->count && !interrupted(); side++) {
        frame_print_summary(stdout, player_match(viewer, side));
    }
    if (viewer->count == 2 && !interrupted()) {
        frame_print_difference(stdout, player_match(viewer, 0), player_match(viewer, 1));
    }
    return true;
}

bool show(const showing *what, const arguments *given, desc_error *error) {
    show_options options;
    if (!read_options(given, &options, error)) {
        return false;
    }
    if (options.frame != LAST_FRAME) {
        return print_frames(what, options.frame, error);
    }
    player viewer;
    player_init(&viewer, what, options.delay_ms);
    bool ok = options.cast ? record(&viewer, options.cast, error)
                           : animate(&viewer) || print_frames(what, LAST_FRAME, error);
    player_free(&viewer);
    return ok;
}
