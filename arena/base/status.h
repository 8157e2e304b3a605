/* The exit statuses of `desc`. */
#pragma once

#include <stdbool.h>

typedef enum exit_status {
    STATUS_DONE = 0,  /* a strategy's fault is a result like any other */
    STATUS_NO = 1,    /* a check said no */
    STATUS_ERROR = 2, /* bad usage, bad input or a failure of the arena */
    STATUS_INTERRUPTED = 130,
} exit_status;

static inline exit_status status_of(bool ok) {
    return ok ? STATUS_DONE : STATUS_ERROR;
}
