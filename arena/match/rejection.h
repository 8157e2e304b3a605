/* Why a submission cannot play. Code goes by the kind; the text is for people. */
#pragma once

#include <stddef.h>
#include <string.h>

typedef enum rejection_kind {
    NOT_REJECTED,
    REJECTED_FILE, /* it cannot be read, or is not of a kind that can be entered */
    REJECTED_BUILD,
    REJECTED_LOAD,
    REJECTED_BY_CHANCE, /* it did not load, but the machine may be to blame */
    REJECTED_DESCRIPTOR,
    REJECTED_FORBIDDEN, /* by `forbid` in [submissions] */
    REJECTED_UNDECIDED, /* no file could be chosen: someone must say which one plays */
    REJECTED_MISSING,   /* it needs a header or module that its author may have had */
    REJECTION_KINDS
} rejection_kind;

/* As the database keeps them. */
static inline const char *rejection_kind_name(rejection_kind kind) {
    static const char *const names[] = {NULL,         "file",      "build",     "load",   "machine",
                                        "descriptor", "forbidden", "undecided", "missing"};
    return names[kind];
}

/* NOT_REJECTED if there is none of that name. */
static inline rejection_kind rejection_kind_named(const char *name) {
    rejection_kind kind = REJECTION_KINDS - 1;
    while (kind != NOT_REJECTED && strcmp(name, rejection_kind_name(kind)) != 0) {
        kind--;
    }
    return kind;
}

typedef struct rejection {
    rejection_kind kind;
    char *text; /* owned; NULL if it is not rejected */
} rejection;
