/* The entrants of a tournament. They are first found and named, then loaded. */
#pragma once

#include "arena/inputs/compile/compile.h"
#include "arena/inputs/config/config.h"
#include "arena/inputs/source_set.h"
#include "arena/inputs/submissions/submission.h"
#include "arena/match/pool.h"
#include "arena/match/rejection.h"

typedef enum entrant_origin {
    FROM_FILE,     /* a shared object, a source file, a folder or an archive */
    FROM_DATABASE, /* NAME@VERSION, or a name that only an earlier run knows */
} entrant_origin;

typedef struct entrant {
    char *name; /* unique in its roster, and safe to print */
    bool named_by_path, is_bundled;
    bool only_checked; /* a [strategy] section that is not entered */
    entrant_origin origin;
    char *source;    /* a path, or the name to look for in the database */
    char *folder;    /* that a path within such a name starts from */
    char *location;  /* whose history it joins: the full path of its file, or its bundled name */
    submission work; /* where its files are, until it is built */
    mention_list assignments; /* "param=value"; of two for one parameter the later counts */

    /* Set by loading. An entrant from the database is given its plugin before that. */
    rejection rejection;
    char *messages; /* the compiler's, as its author may see them; or NULL */
    plugin_image plugin;
    bool is_library;    /* it was handed in as a shared object */
    source_set sources; /* what the database keeps of it; none for a shared object */
    submission_facts submitted;
    plugin_description *description;
    double params[MAX_PARAMS];
    char *params_text;           /* all of them, as in "depth=3:width=0.5" */
    char *overrides;             /* the same, of those that were given */
    const desc_strategy *loaded; /* under --debug */
} entrant;

/* An entry of a class's folder that is no entrant. */
typedef struct unclaimed_entry {
    char *path;
    char *shown; /* from that folder's name on */
} unclaimed_entry;

typedef struct roster {
    entrant *items;
    size_t count;
    size_t accepted; /* once loaded, those that can play come first, and these are they */
    unclaimed_entry *unclaimed;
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
} roster_loading;

/* Reads or compiles each entrant's file. One that will not compile is rejected, not a failure. */
bool roster_build(roster *all, const roster_loading *how, desc_error *error);

/* Has each plugin describe itself, rejects the unsound and the forbidden, and settles the
 * parameters. A parameter that is unknown or out of range is a failure. */
bool roster_vet(roster *all, const roster_loading *how, desc_error *error);

bool roster_has(const roster *all, const char *name);

/* Whether `entered` is `name`, with or without parameters. */
bool entrant_name_is(const char *entered, const char *name);

void entrant_free(entrant *each);
void roster_free(roster *all);
