/* The grids that are worth mutating. As a fuzzer keeps an input for each branch that it has
 * covered, this keeps the smallest grid for each feature that a game has had. */
#pragma once

#include <desc/random.h>

#include "arena/contest/hunt/tester.h"

typedef struct corpus corpus;

corpus *corpus_create(void);
void corpus_free(corpus *self);

void corpus_offer(corpus *self, const example *seen, const desc_rules *rules);

/* Rare features are preferred. Borrowed until the next offer; NULL if there is none. */
const desc_grid *corpus_pick(const corpus *self, desc_random *random);
