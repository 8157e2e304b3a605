#include "tests/plugins/plugin.h"

const desc_strategy desc_plugin = {
    .abi_version = 2, .size = sizeof(desc_strategy), .move = go_east};
