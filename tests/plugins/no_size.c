#include "tests/plugins/plugin.h"

const desc_strategy desc_plugin = {.abi_version = DESC_ABI_VERSION, .move = go_east};
