#include "tests/plugins/plugin.h"

PLUGIN(.move = go_east, .summary = "goes east");
