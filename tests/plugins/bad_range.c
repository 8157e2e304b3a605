#include "tests/plugins/plugin.h"

static const desc_param params[] = {INTEGER_PARAM("depth", 11, 10)};
PLUGIN(.move = go_east, WITH_PARAMS(params));
