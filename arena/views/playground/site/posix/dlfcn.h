/* In a browser the plugin is linked with the game loop, so there is only one library to look in. */
#pragma once

#include "arena/views/playground/site/guest/guest.h"

enum { RTLD_NOW, RTLD_LOCAL, RTLD_GLOBAL };

static inline void *linked_library(void) {
    static char handle;
    return &handle;
}

#define dlopen(path, flags) ((void)(path), linked_library())
#define dlsym(library, name) guest_plugin()
#define dlerror() ""
