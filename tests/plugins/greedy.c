/* Uses `megabytes` of memory and `milliseconds` of CPU time, and then goes east. */
#include <stdlib.h>
#include <string.h>

#include "tests/plugins/plugin.h"

static char *volatile memory;

static void *start(const desc_view *view) {
    size_t size = (size_t)view->params[0] << 20;
    memory = malloc(size + 1);
    memset(memory, 1, size);
    while (view->cpu_limit_us - view->cpu_left_us(view) < (int64_t)view->params[1] * 1000) {
    }
    return NULL;
}

static const desc_param params[] = {INTEGER_PARAM("megabytes", 0, 1000),
                                    INTEGER_PARAM("milliseconds", 0, 10000)};
PLUGIN(.move = go_east, .start = start, WITH_PARAMS(params));
