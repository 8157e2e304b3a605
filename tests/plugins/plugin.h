/* What the test plugins have in common. */
#ifndef TESTS_PLUGINS_PLUGIN_H
#define TESTS_PLUGINS_PLUGIN_H

#include <desc/strategy.h>
#include <stddef.h>

#define PLUGIN(...)                                                                                \
    const desc_strategy desc_plugin = {                                                            \
        .abi_version = DESC_ABI_VERSION, .size = sizeof(desc_strategy), __VA_ARGS__}

#define INTEGER_PARAM(name, fallback, max)                                                         \
    {sizeof(desc_param), DESC_PARAM_INTEGER, name, NULL, fallback, 0, max}

#define WITH_PARAMS(array) .params = (array), .param_count = sizeof(array) / sizeof *(array)

/* Head A goes east for as long as it can. */
static inline desc_move go_east(void *state, const desc_view *view) {
    (void)state;
    desc_move east = desc_move_of(DESC_HEAD_A, DESC_EAST);
    return desc_is_legal(view, east) ? east : DESC_STOP;
}

#endif
