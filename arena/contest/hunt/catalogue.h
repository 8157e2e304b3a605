/* What a hunt has found, with one entry for each distinct fault. */
#pragma once

#include "arena/contest/hunt/tester.h"

enum { MAX_FINDINGS = 24 };

typedef enum finding_kind {
    FINDING_FAULT,
    FINDING_WARNING, /* trouble after the game's end */
    FINDING_LOSS,
} finding_kind;

typedef struct finding {
    finding_kind kind;
    example simplest;
    example proved; /* of a timeout, the simplest that was not cut off */
    char *symptom;  /* its message, without what changes from grid to grid; NULL for a loss */
    size_t group;   /* findings that have turned out to be one fault have the same */
    bool is_shrunk;
    uint32_t directions;  /* of an illegal move, a bit for each that was seen */
    int replays, repeats; /* how often its grid was played again, and how often that showed it */
    char *path;           /* of its grid, once that is saved */
} finding;

typedef struct catalogue {
    finding items[MAX_FINDINGS];
    size_t count;
    bool is_full; /* a fault was left out for lack of room */
} catalogue;

/* Enters the example's fault, if it has one, and returns the finding that stands for it; else NULL.
 * The example is copied if it is that finding's simplest. */
finding *catalogue_note(catalogue *found, const example *seen);

void catalogue_add_loss(catalogue *found, const example *worst);

/* Whether the example shows that finding. A loss must be of the example's `least_loss`. */
bool finding_shows_in(const finding *wanted, const example *seen);

/* Takes note if `variant`, whose grid was made from that of `original`, has the same illegal move
 * at the end of the same game. It is then one fault, whatever stood in the way. */
void catalogue_relate(catalogue *found, const example *original, const example *variant);

/* Whether a finding that is already shrunk seems to be the same fault. */
bool catalogue_has_shrunk_alike(const catalogue *found, const finding *one);

/* Leaves the simplest finding of each fault, with faults first and the loss last. */
void catalogue_merge(catalogue *found);

void catalogue_remove(catalogue *found, size_t index);
void catalogue_free(catalogue *found);
