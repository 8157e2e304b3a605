/* A whole configuration: the settings, the lists of strategies and grids, and named entrants. */
#pragma once

#include "arena/inputs/config/decisions.h"
#include "arena/inputs/config/drawing.h"
#include "arena/inputs/config/scale.h"
#include "arena/inputs/config/settings.h"
#include "arena/inputs/config/submission_rules.h"
#include "arena/match/protocol/sheet.h"
#include "core/formats/text.h"

#define CONFIG_MAX_FILE (4 * DESC_MIB)
enum { MAX_ENTRANTS = 2000 };

/* Something that the user named, with what is needed to find it or to complain of it. */
typedef struct mention {
    char *text;
    char *folder; /* that a path starts from */
    char *where;  /* "file:line", or "" on the command line */
} mention;

typedef struct mention_list {
    mention *items;
    size_t count;
} mention_list;

/* Copies the strings. */
void mention_list_add(mention_list *list, const char *text, const char *folder, const char *where);
void mention_list_free(mention_list *list);

/* Puts the mention's place, if it has one, before the message; false. */
static inline bool mention_fail(const mention *of, desc_error *error) {
    return *of->where ? desc_fail_at(error, of->where, 0, 0, "%s", error->message) : false;
}

/* A [strategy NAME] section. */
typedef struct named_entrant {
    char *name;
    mention_list plugin; /* one item: the `plugin` key, or else the name */
    mention_list params; /* "name=value"; of two with one name the later counts */
} named_entrant;

typedef struct config {
    settings settings;
    submission_rules submissions;
    mention_list strategies, grids; /* empty: the bundled ones */
    drawing drawn;                  /* it has no family if there are `grids` */
    named_entrant *named;
    size_t named_count;
    mark_scale scale;    /* decides no match, so it is not among the settings */
    double late_penalty; /* in percent */
    decision_list decisions;
} config;

config config_default(void);
void config_free(config *all);

/* Each overrides what `all` holds. Paths in a file start from that file's folder. */
bool config_parse(config *all, const desc_text *text, desc_error *error);
bool config_read(config *all, const char *path, desc_error *error);
/* "section.key=value", as after --set. */
bool config_assign(config *all, const char *assignment, desc_error *error);

/* In any letter case; NULL if there is none. */
const named_entrant *config_named(const config *all, const char *name);
