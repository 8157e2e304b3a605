/* The [limits] section. */
#pragma once

#include "arena/base/clock.h"

typedef enum sandbox_mode { SANDBOX_AUTO, SANDBOX_REQUIRED, SANDBOX_OFF } sandbox_mode;

enum { WALL_AUTO = 0 };

typedef struct match_limits {
    int64_t cpu_us;
    int64_t wall_us; /* or WALL_AUTO */
    int64_t memory_bytes;
    sandbox_mode sandbox;
} match_limits;

static inline int64_t limits_wall_us(const match_limits *limits) {
    return limits->wall_us == WALL_AUTO ? 3 * limits->cpu_us + US_PER_SECOND : limits->wall_us;
}

/* Within 20% of the CPU limit, where another machine might give another result. */
static inline int64_t limits_near_cpu_us(const match_limits *limits) {
    return limits->cpu_us - limits->cpu_us / 5;
}
