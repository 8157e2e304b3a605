/* The entrants of a tournament. They are first found and named, then loaded. */
#pragma once

#include "arena/compile/compile.h"
#include "arena/inputs/config/config.h"
#include "arena/intake/entrants/entrant.h"
#include "arena/match/pool.h"

/* An entry of a class's folder that is no entrant. */
typedef struct unclaimed_file {
    char *path;
    char *shown; /* from that folder's name on */
} unclaimed_file;

typedef struct roster {
    entrant *items;
    size_t count;
    size_t accepted; /* once loaded, those that can play come first, and these are they */
    unclaimed_file *unclaimed;
    size_t unclaimed_count;
    string_list passed_over; /* once built, those of them that no entrant uses, as they are shown */
    scratch *space;          /* until it is built */
} roster;

/* What a name may stand for. */
typedef enum roster_scope {
    FIND_ONE_EACH,        /* a folder is one entrant's sources */
    FIND_PAIR,            /* the same for two names, and one that is given twice is entered twice */
    FIND_MANY_IN_FOLDERS, /* a folder, or the archive of a class, is a set of entrants */
    FIND_STORED_TOO, /* as the first, and what is not found may be a name from an earlier run */
} roster_scope;

/* No mentions means the bundled strategies. An entrant that is named twice counts once. Free
 * `found` even after a failure. */
bool roster_find(const mention_list *wanted, const config *known, roster_scope scope, roster *found,
                 desc_error *error);

/* Says that `head`, which was looked for at `path`, is no strategy, and suggests one; false. */
bool roster_fail_unknown(const config *known, const char *head, const char *path,
                         desc_error *error);

typedef struct roster_loading {
    pool *workers;
    const match_limits *limits;
    const submission_rules *rules;
    build_kind build;
    int jobs;
    string_list *environment; /* of the workers, for a sanitized build to set before they start */
    const decision_list *decisions;
} roster_loading;

/* Reads or compiles each entrant's file. One that will not compile is rejected, not a failure. */
bool roster_build(roster *all, const roster_loading *how, desc_error *error);

/* Has each plugin describe itself, rejects the unsound and the forbidden, and settles the
 * parameters. A parameter that is unknown or out of range is a failure. */
bool roster_vet(roster *all, const roster_loading *how, desc_error *error);

/* Sets each label and name. Of a student's two submissions it keeps the later. */
void roster_choose_labels(roster *all, roster_scope scope);

/* Once entrants from the database have their versions, names them by number. mine@best may then
 * turn out to be mine@2, which is entered already. */
void roster_show_versions(roster *all, roster_scope scope);

bool roster_has_section(const roster *all, const char *section);

void roster_free(roster *all);
