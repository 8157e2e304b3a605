#include "arena/contest/tune/importance.h"

#include <math.h>

#include "arena/base/memory.h"

/* A main effect is a linear and a quadratic term in the value's rank within its generation. The
 * first shows while the search moves towards an optimum, and the second once it is there. */
enum { TERMS = 2, PASSES = 4 };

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

/* One step of backfitting. Returns the sum of squares that the term now explains. */
static double refit(const double *term, double *slope, double *residuals, size_t count) {
    double size = dot(term, term, count);
    double change = size > 1e-9 ? dot(term, residuals, count) / size : 0;
    for (size_t i = 0; i < count; i++) {
        residuals[i] -= change * term[i];
    }
    *slope += change;
    return *slope * *slope * size;
}

void importance_of(const observation *seen, size_t count, size_t axes, importance *each) {
    double *terms = terms_of(seen, count, axes);
    double *residuals = allocate(count, sizeof *residuals);
    for (size_t i = 0; i < count; i++) {
        residuals[i] = seen[i].rank;
    }
    double total = dot(residuals, residuals, count);
    double slopes[MAX_PARAMS * TERMS] = {0};
    double squares[MAX_PARAMS * TERMS] = {0};
    for (int pass = 0; pass < PASSES; pass++) {
        for (size_t t = 0; t < axes * TERMS; t++) {
            squares[t] = refit(&terms[t * count], &slopes[t], residuals, count);
        }
    }
    double freedom = (double)count - (double)(axes * TERMS);
    double noise = freedom > 0 ? dot(residuals, residuals, count) / freedom : INFINITY;
    for (size_t axis = 0; axis < axes; axis++) {
        double effect = squares[axis * TERMS] + squares[axis * TERMS + 1];
        each[axis] = (importance){total > 0 ? fmin(fmax(effect - TERMS * noise, 0) / total, 1) : 0,
                                  effect > CHI_SQUARE_AT_1_PERCENT * noise};
    }
    free(residuals);
    free(terms);
}
