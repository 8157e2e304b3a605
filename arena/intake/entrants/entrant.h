/* A competitor's plugin and parameters in one run. */
#pragma once

#include "arena/compile/source_set.h"
#include "arena/inputs/config/config.h"
#include "arena/inputs/typed_name.h"
#include "arena/intake/competitor.h"
#include "arena/intake/submission_facts.h"
#include "arena/intake/submissions/submission.h"
#include "arena/match/description.h"
#include "arena/match/plugin_file.h"
#include "arena/match/rejection.h"

typedef enum entrant_origin {
    FROM_FILE,     /* a shared object, a source file, a folder or an archive */
    FROM_DATABASE, /* NAME@VERSION, or a name that only an earlier run knows */
} entrant_origin;

typedef struct entrant {
    competitor author; /* whose plugin it plays; of one from the database, set by loading */
    char *section;     /* the [strategy] section that enters it, or NULL */

    /* It is shown as LABEL[@VERSION]SUFFIX. Each is safe to print. */
    char *name;     /* all of that; unique in its roster once it is loaded */
    char *label;    /* stands for the competitor */
    size_t version; /* 0 unless it was asked for from the database */
    char *suffix;   /* the parameters as they were typed, or "" */

    entrant_origin origin;
    bool only_checked; /* a section that is not entered */
    bool named_by_path;
    typed_name typed;         /* what named its plugin */
    char *folder;             /* that a path within that starts from */
    char *source;             /* the path of its file, or else what was typed */
    long long upload;         /* see class_member */
    submission work;          /* where its files are, until it is built */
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

/* Who competes: the author, or a section that has a name of its own. Its strings are borrowed. */
competitor entrant_competitor(const entrant *each);

/* LABEL[@VERSION]SUFFIX, for the caller to free. */
char *entrant_compose_name(const entrant *each);

void entrant_free(entrant *each);
