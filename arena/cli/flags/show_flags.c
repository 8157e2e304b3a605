#include "arena/cli/flags/show_flags.h"

#include "arena/views/terminal/playback.h"
#include "core/game/rules.h"

const flag delay_flag = {
    .name = "delay", .value = "MS", .help = "milliseconds between frames (default: 50)"};
const flag frame_flag = {
    .name = "frame", .value = "N", .help = "print the picture after N steps as plain text"};
const flag cast_flag = {.name = "cast",
                        .value = "FILE",
                        .help = "record the animation for asciinema; - is standard output",
                        .writes = 1 << FILE_CAST};

bool show_options_read(const arguments *given, show_options *options, desc_error *error) {
    output cast;
    if (!output_resolve(given, &cast_flag, FILE_CAST, &cast, error)) {
        return false;
    }
    *options = (show_options){DEFAULT_DELAY_MS, NO_FRAME, cast.path};
    if (options->cast && flag_given(given, &frame_flag)) {
        return desc_fail(error, "--cast records every frame and --frame prints one; "
                                "give only one of them");
    }
    return flag_integer(given, &delay_flag, 0, MAX_DELAY_MS, &options->delay_ms, error) &&
           flag_integer(given, &frame_flag, 0, DESC_MAX_STEPS, &options->frame, error);
}

bool show_check_format(const arguments *given, output_format format, const output *file,
                       desc_error *error) {
    return format == FORMAT_TABLE || !flag_given(given, &frame_flag) || file->kind == FILE_PAGE ||
           desc_fail(error, "--frame prints one picture as plain text; leave out --format");
}
