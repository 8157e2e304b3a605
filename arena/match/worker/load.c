/* Loading a plugin and reading its descriptor. Its structs may be shorter or longer than ours, so
 * they are read through copies, in which a field that the plugin does not know is zero. */
#include "arena/match/worker/host.h"

#include <dlfcn.h>
#include <gnu/lib-names.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The sizes in version 1 of the interface, which are accepted for good. */
enum {
    MIN_STRATEGY_BYTES = offsetof(desc_strategy, reserved) + sizeof(uint32_t),
    MIN_PARAM_BYTES = offsetof(desc_param, max) + sizeof(double),
};

/* A library is never unloaded, so the copy of its descriptor is kept for as long. */
typedef struct loaded_plugin {
    desc_strategy descriptor;
    struct loaded_plugin *previous;
} loaded_plugin;

static loaded_plugin *loaded_plugins;

DESC_PRINTF(2, 3) static bool reject(match_log *log, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(log->load_error, sizeof log->load_error, format, values);
    va_end(values);
    return false;
}

static desc_param param_at(const desc_strategy *plugin, uint32_t index) {
    size_t stride = plugin->params->size;
    desc_param param = {0};
    memcpy(&param, (const char *)plugin->params + index * stride,
           stride < sizeof param ? stride : sizeof param);
    return param;
}

static bool check_params(const desc_strategy *plugin, match_log *log) {
    if (plugin->param_count > MAX_PARAMS) {
        return reject(log, "bad descriptor: .param_count is %u, and the limit is %d",
                      plugin->param_count, MAX_PARAMS);
    }
    if (plugin->param_count > 0 && !plugin->params) {
        return reject(log, "bad descriptor: .param_count is %u, but .params is NULL",
                      plugin->param_count);
    }
    for (uint32_t i = 0; i < plugin->param_count; i++) {
        desc_param param = param_at(plugin, i);
        if (param.size < MIN_PARAM_BYTES || param.size != plugin->params->size ||
            param.size % _Alignof(desc_param) != 0) {
            return reject(log, "bad descriptor: params[%u].size must be sizeof(desc_param)", i);
        }
        if (!param.name || strnlen(param.name, PARAM_NAME_BYTES) == PARAM_NAME_BYTES) {
            return reject(log, "bad descriptor: params[%u] needs a .name of under %d bytes", i,
                          PARAM_NAME_BYTES);
        }
    }
    return true;
}

static bool check_descriptor(const desc_strategy *plugin, match_log *log) {
    if (plugin->size < MIN_STRATEGY_BYTES) {
        return reject(log, "bad descriptor: .size is %u; set it to sizeof(desc_strategy)",
                      plugin->size);
    }
    if (!plugin->move) {
        return reject(log, "bad descriptor: .move is NULL; set it to the function that moves");
    }
    return check_params(plugin, log);
}

static const desc_strategy *copy_descriptor(const desc_strategy *plugin, match_log *log) {
    loaded_plugin *copy = calloc(1, sizeof *copy);
    if (!copy) {
        log->refused |= REFUSED_MEMORY;
        reject(log, "cannot be loaded: its static data leaves nothing of the memory limit");
        return NULL;
    }
    memcpy(&copy->descriptor, plugin,
           plugin->size < sizeof copy->descriptor ? plugin->size : sizeof copy->descriptor);
    copy->previous = loaded_plugins;
    loaded_plugins = copy;
    return &copy->descriptor;
}

static void reject_library(const char *path, match_log *log) {
    const char *why = dlerror();
    size_t length = strlen(path);
    why += strncmp(why, path, length) == 0 ? length + strlen(": ") : 0;
    bool too_large = strstr(why, "map ");
    log->refused |= too_large ? REFUSED_MEMORY : 0;
    if (strstr(why, "executable stack")) {
        reject(log, NO_EXECUTABLE_STACK);
    } else {
        reject(log, "cannot be loaded as a shared library: %s%s", why,
               too_large ? " (is its static data over the memory limit?)" : "");
    }
}

const desc_strategy *host_load(const char *path, match_log *log) {
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    /* It may use libm without having been linked with -lm. Only such a plugin pays for loading it.
     */
    if (!library) {
        dlopen(LIBM_SO, RTLD_NOW | RTLD_GLOBAL);
        library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    }
    if (!library) {
        reject_library(path, log);
        return NULL;
    }
    const desc_strategy *plugin = dlsym(library, "desc_plugin");
    if (!plugin) {
        reject(log, "does not export the symbol desc_plugin; define `const desc_strategy "
                    "desc_plugin` as <desc/strategy.h> shows");
        return NULL;
    }
    if (plugin->abi_version != DESC_ABI_VERSION) {
        reject(log,
               "built for interface (ABI) version %u, and this arena has version %d; set "
               ".abi_version = DESC_ABI_VERSION and build it with this arena's header",
               plugin->abi_version, DESC_ABI_VERSION);
        return NULL;
    }
    return host_accept(plugin, log);
}

const desc_strategy *host_accept(const desc_strategy *plugin, match_log *log) {
    log->bad_descriptor = !check_descriptor(plugin, log);
    return log->bad_descriptor ? NULL : copy_descriptor(plugin, log);
}

static void copy_text(char *to, size_t size, const char *from) {
    snprintf(to, size, "%s", from ? from : "");
}

void host_describe(const desc_strategy *plugin, plugin_description *out) {
    copy_text(out->summary, sizeof out->summary, plugin->summary);
    out->param_count = plugin->param_count;
    for (uint32_t i = 0; i < plugin->param_count; i++) {
        desc_param param = param_at(plugin, i);
        param_description *copy = &out->params[i];
        *copy = (param_description){
            .flags = param.flags, .fallback = param.fallback, .min = param.min, .max = param.max};
        copy_text(copy->name, sizeof copy->name, param.name);
        copy_text(copy->help, sizeof copy->help, param.help);
    }
}
