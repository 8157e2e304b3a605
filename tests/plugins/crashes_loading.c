#include <stdlib.h>

#include "tests/plugins/plugin.h"

__attribute__((constructor)) static void on_load(void) {
    abort();
}

PLUGIN(.move = go_east);
