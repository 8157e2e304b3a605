#include "tests/plugins/plugin.h"

PLUGIN(.summary = "has no move");
