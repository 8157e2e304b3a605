/* What a process and its descendants are doing, from /proc. Neither allocates nor takes a lock. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

typedef struct tree_activity {
    int64_t cpu_us; /* with that of children that have ended */
    bool is_asleep; /* none of them runs, is stopped, or waits for a core or a disk */
} tree_activity;

tree_activity tree_activity_of(pid_t root);
