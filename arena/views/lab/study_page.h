/* The study as one web page, which needs no script and no other file. */
#ifndef ARENA_VIEWS_LAB_STUDY_PAGE_H
#define ARENA_VIEWS_LAB_STUDY_PAGE_H

#include <stdio.h>

#include "arena/lab/study.h"

void study_page_write(FILE *out, const study *found);

#endif
