/* The study as one web page, which needs no script and no other file. */
#pragma once

#include <stdio.h>

#include "arena/lab/study.h"

void study_page_write(FILE *out, const study *found);
