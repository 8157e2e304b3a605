#include "arena/match/worker/host.h"

#include <sys/single_threaded.h>

#include "arena/base/clock.h"

/* While a timer or `ulimit -t` watches the process's clock, that moves only in scheduler ticks. */
int64_t host_cpu_us(void) {
    return clock_read_us(__libc_single_threaded ? CLOCK_THREAD_CPUTIME_ID
                                                : CLOCK_PROCESS_CPUTIME_ID);
}
