/* A competitor's versions. Two of its entrants are of one version if they have the same sources or
 * the same build; so a new compiler or other parameters make no new one, nor does going back to an
 * old text. What a [strategy] section plays is also a version of the competitor whose plugin it is.
 */
#pragma once

#include "arena/base/digest.h"
#include "arena/match/plugin_file.h"
#include "arena/store/competitors.h"

typedef struct past_entrant {
    int64_t run, position, recency;
    int64_t competitor, author; /* see `entrant` */
    size_t version;             /* 0 if it was rejected */
    char *started;
    char *overrides, *tag;  /* each may be "" */
    digest plugin, sources; /* "" if it was rejected; "" if none are kept */
    bool is_plain;          /* no parameters or version followed its name */
    bool recalled;          /* taken from the database, as mine@3 is */
    bool in_tournament;     /* it has matches, and not from `play` or `tune` */
} past_entrant;

/* Versions count from 1, in the order in which they were first entered. */
typedef struct history {
    past_entrant *entrants; /* oldest first */
    size_t entrant_count;
    size_t count; /* of versions */
} history;

/* Of the competitor with that id; for 0 it is empty. Free `out` even after a failure. */
bool history_load(store *db, int64_t who, history *out, desc_error *error);
void history_free(history *all);

/* Sets the number that each entrant from the database is shown by, after runs have come or gone. */
void history_renumber(store *db);

/* The version with that build or those sources, or 0. */
size_t history_version_like(const history *all, const digest *plugin, const digest *sources);
/* The one last entered from its file, other than `except`, or 0. */
size_t history_latest(const history *all, size_t except);
/* The one in the latest run that has that tag and this competitor; 0 if none, or if it has several.
 */
size_t history_tagged(const history *all, const char *tag);

typedef struct version_facts {
    const past_entrant *first, *last;
    digest sources;  /* "" if none are kept */
    const char *tag; /* the latest that stands for it, or "" */
} version_facts;

version_facts history_facts(const history *all, size_t version);

/* The shared object that `of` played with, for the caller to free. */
bool history_plugin(store *db, const past_entrant *of, plugin_image *plugin, desc_error *error);
