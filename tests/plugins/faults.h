/* The values of faulty.c's parameter `how`. */
#ifndef TESTS_PLUGINS_FAULTS_H
#define TESTS_PLUGINS_FAULTS_H

typedef enum fault {
    NULL_POINTER,
    FAILED_ASSERT,
    DIVISION_BY_ZERO,
    ENDLESS_RECURSION,
    EXIT_ZERO,
    SPIN_WITH_SIGNALS_BLOCKED,
    SLEEP,
    STOP_ITSELF,
    ENDLESS_ALLOCATION,
    UNTOUCHED_ALLOCATION,
    SPIN_ON_REFUSED_ALLOCATION,
    MOVE_NORTH,
    MOVE_INTO_ITSELF,
    NONSENSE_MOVE,
} fault;

/* The values of `when` that are not a number of steps. */
enum { IN_START = 1000, IN_FINISH = 1001 };

#endif
