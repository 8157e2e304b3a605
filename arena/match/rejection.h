/* Why an entrant cannot play. Code goes by the kind; the text is for people. */
#pragma once

#include <stddef.h>

typedef enum rejection_kind {
    NOT_REJECTED,
    REJECTED_FILE, /* it cannot be read, or is not of a kind that can be entered */
    REJECTED_BUILD,
    REJECTED_LOAD,
    REJECTED_DESCRIPTOR,
} rejection_kind;

/* As the database keeps them. */
static inline const char *rejection_kind_name(rejection_kind kind) {
    return (const char *const[]){NULL, "file", "build", "load", "descriptor"}[kind];
}

typedef struct rejection {
    rejection_kind kind;
    char *text; /* owned; NULL if it is not rejected */
} rejection;
