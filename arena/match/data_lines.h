/* A strategy's own figures: the lines "[DATA] name = number" in what it prints. Of two with one
 * name the later counts.
 *
 * A name has up to 63 bytes and no "=". Past 256 names, a match gets the figure too_many_names
 * in place of the rest. */
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "core/formats/file.h"

enum { MAX_FIGURES = 256, MAX_FIGURE_NAME = 63, MAX_DATA_LINE = 511 };

/* Stands for the figures beyond MAX_FIGURES, so that their loss shows wherever figures do. */
#define TOO_MANY_FIGURES "too_many_names"

typedef struct figure {
    char name[MAX_FIGURE_NAME + 1];
    char number[32];
} figure;

/* Takes output in pieces of any size. Start from zero. */
typedef struct data_scanner {
    size_t count, line_length;
    int64_t malformed; /* lines that start with [DATA] and are no figure */
    char line[MAX_DATA_LINE + 1];
    figure figures[MAX_FIGURES + 1];
} data_scanner;

void data_scan(data_scanner *scanner, const char *bytes, size_t size);

/* Ends the last line, writes a line for each figure unless `out` is NULL, and starts anew. */
void data_scanner_flush(data_scanner *scanner, FILE *out);

/* The figures of a whole output as a JSON object, for the caller to free, or NULL if it has none.
 */
char *data_of_output(const desc_bytes *output);
int64_t data_count_malformed(const desc_bytes *output);
