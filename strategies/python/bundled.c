/* The bundled strategies. The makefile defines BUNDLED_STRATEGIES as EACH(bfs) EACH(coil) and so
 * on, and compiles each with a name of its own for desc_plugin. */
#include "module.h"

#define EACH(name) extern const desc_strategy desc_plugin_##name;
BUNDLED_STRATEGIES
#undef EACH

#define EACH(name) {#name, &desc_plugin_##name},
const bundled_strategy bundled_strategies[] = {BUNDLED_STRATEGIES{0}};
