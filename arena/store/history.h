/* A strategy's versions. Two entries are of one version if they have the same sources or the same
 * build; so a new compiler or other parameters make no new one, nor does going back to an old text.
 */
#pragma once

#include "arena/match/plugin_file.h"
#include "arena/store/entries.h"

/* Versions count from 1, in the order in which they were first entered. */
typedef struct history {
    entry_list entries;
    size_t *version_of; /* for each entry; 0 if it was rejected */
    size_t count;
} history;

/* Free `out` even after a failure. */
bool history_load(store *db, const strategy_query *wanted, history *out, desc_error *error);
void history_free(history *all);

/* The version with that build or those sources, or 0. */
size_t history_version_like(const history *all, const digest *plugin, const digest *sources);
/* The one last entered from its file, other than `except`, or 0. */
size_t history_latest(const history *all, size_t except);
/* The one in the latest run that has that tag and this strategy; 0 if none, or if it has several.
 */
size_t history_tagged(const history *all, const char *tag);

typedef struct version_facts {
    const entry *first, *last;
    digest sources;  /* "" if none are kept */
    const char *tag; /* the latest that stands for it, or "" */
} version_facts;

version_facts history_facts(const history *all, size_t version);

/* The shared object that `of` played with, for the caller to free. */
bool history_plugin(store *db, const entry *of, plugin_image *plugin, desc_error *error);
