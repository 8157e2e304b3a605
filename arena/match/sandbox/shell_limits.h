/* The resource limits that the arena inherits, as `ulimit` sets them. They must not decide a match.
 *
 * Soft limits are raised. A match that runs into a hard -s, -d, -v or -t names it and is never
 * reused. A hard -t on the arena itself, or an -f below a match's log (1 MiB and a byte for each
 * possible move), fails the command. A low -n means fewer workers. */
#pragma once

#include <stdint.h>
#include <sys/resource.h>

/* Raises the arena's soft limits as far as the hard ones allow; workers and compilers inherit them.
 * If the arena then runs into a hard limit on its CPU time, it says so and exits. */
void shell_limits_raise(void);

/* INT64_MAX if there is none. */
int64_t shell_hard_limit(int resource);

/* As in "the shell's hard limit of 2M (`ulimit -s`)". */
typedef struct limit_words {
    char text[160];
} limit_words;
limit_words shell_limit_words(int resource);

/* As strerror, and with the limit that causes such an error, if one is set. */
limit_words shell_limit_or_error(int cause);

/* How many workers the free descriptors are enough for: from 1 to `wanted`. */
int shell_limits_workers(int wanted);
