/* The `[grading] scale` setting: the marks that some entrants' results are worth. */
#pragma once

#include "arena/base/memory.h"

enum { MAX_ANCHORS = 100, MAX_MARK = 1000000 };

typedef struct scale_anchor {
    char *name;
    double mark;
} scale_anchor;

typedef struct mark_scale {
    scale_anchor *anchors; /* as written; none, or at least two */
    size_t count;
    bool is_set; /* even if to nothing */
} mark_scale;

/* Replaces the scale. Each item is a name and a mark, as in "bfs 60". */
bool scale_parse(mark_scale *scale, const string_list *items, desc_error *error);

/* Those items, one to a line, and back. The caller frees the text. */
char *scale_to_lines(const mark_scale *scale);
bool scale_from_lines(mark_scale *scale, const char *lines, desc_error *error);

void scale_free(mark_scale *scale);
