/* The system calls that a match process may make, compiled with libseccomp. All others fail with
 * EPERM: killing instead would make an innocent printf or Rust panic look like a crash. */
#pragma once

#include "arena/match/protocol/messages.h"
#include "core/base/error.h"

bool filter_is_supported(void);

/* Installing a filter costs in proportion to its length, and inheriting one costs nothing. So the
 * worker installs the long list of what is allowed, once, and a match adds only a few denials.
 * Without Landlock a third filter shuts off opening files once the plugin has been loaded. */
bool filter_compile(worker_setup *setup, desc_error *error);
