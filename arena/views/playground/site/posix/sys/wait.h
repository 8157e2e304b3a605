/* The headers in this folder give the arena's code what it names and WASI lacks. */
#pragma once

#define WIFSIGNALED(status) (WTERMSIG(status) != 0)
#define WTERMSIG(status) ((status) & 0x7F)
#define WEXITSTATUS(status) ((status) >> 8 & 0xFF)
#define W_EXITCODE(code, signal) ((code) << 8 | (signal))
