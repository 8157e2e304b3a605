/* The wall clocks that a plugin reads stand still while its process waits for a core, so a strategy
 * that steers by one gets as much work done on a busy machine as on an idle one.
 *
 * That covers clock_gettime, gettimeofday, time, timespec_get, ftime and times. Real time still
 * shows in an alarm, in a clock read by `syscall`, with threads, and between two readings with a
 * sleep or a pause between them. `rdtsc` is neither slowed nor noticed. */
#pragma once

#include "arena/match/protocol/sheet.h"

/* Called in the match process; until then the clocks are the system's. The log's `felt_real_time`
 * is set when the plugin may have felt the machine's load all the same. */
void virtual_clock_start(match_log *log);
