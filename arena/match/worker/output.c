#include "arena/match/worker/output.h"

#include <unistd.h>

#include "arena/match/protocol/messages.h"
#include "arena/match/worker/host.h"

static void end_step(int64_t step) {
    const output_separator separator = {OUTPUT_SEPARATOR, (uint32_t)step};
    /* The plugin may have closed one of the two. */
    if (write(STDERR_FILENO, &separator, sizeof separator) > 0 ||
        write(STDOUT_FILENO, &separator, sizeof separator) > 0) {
        watch_output();
    }
}

static void on_output(int signal_number) {
    (void)signal_number;
    host_call_after_move(end_step);
}

/* The handler runs once, so a step's other writes, and its separator, cost no signal. */
void watch_output(void) {
    const struct sigaction once = {.sa_handler = on_output,
                                   .sa_flags = SA_RESETHAND | SA_RESTART | SA_ONSTACK};
    sigaction(OUTPUT_SIGNAL, &once, NULL);
}
