#include "arena/contest/tune/importance.h"

#include <math.h>

#include "arena/base/memory.h"

/* A main effect is a linear and a quadratic term in the value's rank within its generation. The
 * first shows while the search moves towards an optimum, and the second once it is there. */
enum { TERMS = 2, PASSES = 6 };

static const double CHI_SQUARE_AT_1_PERCENT = 9.21;

static double dot(const double *a, const double *b, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += a[i] * b[i];
    }
    return sum;
}

static void fill_terms(const observation *seen, size_t count, size_t axis, double *linear,
                       double *quadratic) {
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < count; j++) {
            double gap = seen[i].values.at[axis] - seen[j].values.at[axis];
            linear[i] += ((gap > 0) - (gap < 0)) / (double)count;
        }
    }
    double mean_square = dot(linear, linear, count) / (double)count;
    for (size_t i = 0; i < count; i++) {
        quadratic[i] = linear[i] * linear[i] - mean_square;
    }
}

/* By term, then by observation. */
static double *terms_of(const observation *seen, size_t count, size_t axes) {
    double *terms = allocate(axes * TERMS * count, sizeof *terms);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && seen[end].generation == seen[first].generation) {
            end++;
        }
        for (size_t axis = 0; axis < axes; axis++) {
            double *linear = &terms[axis * TERMS * count + first];
            fill_terms(&seen[first], end - first, axis, linear, linear + count);
        }
    }
    return terms;
}

/* The sum of squares that backfitting leaves of the ranks, with the terms of every axis but
 * `omitted`. */
static double unexplained(const observation *seen, size_t count, const double *terms, size_t axes,
                          size_t omitted) {
    double *residuals = allocate(count, sizeof *residuals);
    for (size_t i = 0; i < count; i++) {
        residuals[i] = seen[i].rank;
    }
    for (int pass = 0; pass < PASSES; pass++) {
        for (size_t t = 0; t < axes * TERMS; t++) {
            const double *term = &terms[t * count];
            double size = t / TERMS == omitted ? 0 : dot(term, term, count);
            double slope = size > 1e-9 ? dot(term, residuals, count) / size : 0;
            for (size_t i = 0; i < count; i++) {
                residuals[i] -= slope * term[i];
            }
        }
    }
    double squares = dot(residuals, residuals, count);
    free(residuals);
    return squares;
}

/* An axis's effect is what is lost by leaving it out. Candidates with the same parent are alike on
 * every axis, so one that does nothing would otherwise share the credit of one that does. */
void importance_of(const observation *seen, size_t count, size_t axes, importance *each) {
    double *terms = terms_of(seen, count, axes);
    double total = unexplained(seen, count, terms, 0, 0);
    double rest = unexplained(seen, count, terms, axes, axes);
    double freedom = (double)count - (double)(axes * TERMS);
    double noise = freedom > 0 ? rest / freedom : INFINITY;
    for (size_t axis = 0; axis < axes; axis++) {
        double effect = unexplained(seen, count, terms, axes, axis) - rest;
        each[axis] = (importance){total > 0 ? fmin(fmax(effect - TERMS * noise, 0) / total, 1) : 0,
                                  effect > CHI_SQUARE_AT_1_PERCENT * noise};
    }
    free(terms);
}
