#include <unistd.h>

#include "tests/plugins/plugin.h"

__attribute__((constructor)) static void on_load(void) {
    pause();
}

PLUGIN(.move = go_east);
