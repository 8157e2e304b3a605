#include "arena/cli/show_flags.h"

#include <inttypes.h>

#include "arena/views/terminal/playback.h"
#include "core/game/rules.h"

const flag delay_flag = {
    .name = "delay", .value = "MS", .help = "milliseconds between frames (default: 50)"};
const flag frame_flag = {
    .name = "frame", .value = "N", .help = "print the picture after N steps as plain text"};
const flag cast_flag = {
    .name = "cast", .value = "FILE", .help = "record the animation for asciinema"};

bool show_options_read(const arguments *given, show_options *options, desc_error *error) {
    *options = (show_options){DEFAULT_DELAY_MS, NO_FRAME, flag_text(given, &cast_flag)};
    if (options->cast && flag_given(given, &frame_flag)) {
        return desc_fail(error, "--cast records every frame and --frame prints one; "
                                "give only one of them");
    }
    return flag_integer(given, &delay_flag, 0, MAX_DELAY_MS, &options->delay_ms, error) &&
           flag_integer(given, &frame_flag, 0, DESC_MAX_STEPS, &options->frame, error);
}

bool show_check_flags(const arguments *given, desc_error *error) {
    show_options options;
    return show_options_read(given, &options, error);
}

bool show_check_frame(int64_t frame, int64_t last, const char *subject, desc_error *error) {
    return frame <= last ||
           desc_fail(error,
                     "--frame: %" PRId64 " is past the end of the %s; its frames are 0 to %" PRId64,
                     frame, subject, last);
}
