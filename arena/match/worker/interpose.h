/* For functions of the C library that desc-worker defines again, so that a plugin's calls come to
 * it first. */
#pragma once

#include <dlfcn.h>

#define INTERPOSES(name) __asm__(#name) __attribute__((visibility("default")))
#define ORIGINAL(name) ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))
