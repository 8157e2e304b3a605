/* To test a centre c, subtract it and flip the signs of a subset of the differences. That raises
 * their sum exactly when the subset's mean is below c. So the p-value for any c is the share of
 * subsets with a mean at or beyond it, and the interval's ends are quantiles of the subsets' means
 * (Hartigan's typical values). The empty subset, which is the data as they stand, counts once on
 * each side. */
#include "arena/contest/stats/paired.h"

#include <desc/random.h>
#include <math.h>

#include "arena/base/memory.h"

/* Up to 13 pairs every subset is taken; beyond that, as many seeded ones. */
enum { EXACT_PAIRS = 13, GROUP = 8, SEED = 20090042 };

typedef struct subset {
    double sum;
    size_t size;
} subset;

/* All the subsets of `count` values, each at the index whose bits name its members. */
static void list_subsets(const double *values, size_t count, subset *all) {
    all[0] = (subset){0};
    for (size_t i = 0; i < count; i++) {
        for (size_t without = 0, bit = (size_t)1 << i; without < bit; without++) {
            all[bit | without] = (subset){all[without].sum + values[i], all[without].size + 1};
        }
    }
}

/* Draws for eight values at a time, from a table of their subsets. */
static void draw_subsets(const double *values, size_t count, subset *drawn, size_t draws) {
    desc_random random = desc_random_seeded(SEED);
    subset table[1 << GROUP];
    for (size_t first = 0; first < count; first += GROUP) {
        size_t members = count - first < GROUP ? count - first : GROUP;
        list_subsets(values + first, members, table);
        for (size_t i = 0; i < draws; i++) {
            const subset *part = &table[desc_random_next(&random) >> (64 - members)];
            drawn[i].sum += part->sum;
            drawn[i].size += part->size;
        }
    }
}

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

static void find_interval(const double *differences, size_t count, comparison *result) {
    size_t total = (size_t)1 << (count < EXACT_PAIRS ? count : EXACT_PAIRS);
    subset *subsets = allocate(total, sizeof *subsets);
    if (count <= EXACT_PAIRS) {
        list_subsets(differences, count, subsets);
    } else {
        draw_subsets(differences, count, subsets + 1, total - 1);
    }
    double *means = allocate(total, sizeof *means);
    size_t filled = 0;
    for (size_t i = 0; i < total; i++) {
        if (subsets[i].size > 0) {
            means[filled++] = subsets[i].sum / (double)subsets[i].size;
        }
    }
    qsort(means, filled, sizeof *means, ascending);
    size_t tail = total / 40 - (total - filled); /* 2.5%, less the empty subsets */
    result->low = means[tail];
    result->high = means[filled - 1 - tail];
    free(means);
    free(subsets);
}

comparison comparison_start(const double *differences, size_t count) {
    comparison result = {.pairs = count, .low = -INFINITY, .high = INFINITY};
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += differences[i];
        result.wins += differences[i] > 0;
        result.ties += differences[i] == 0;
        result.losses += differences[i] < 0;
    }
    result.mean = count > 0 ? sum / (double)count : 0;
    return result;
}

comparison compare_paired(const double *differences, size_t count) {
    comparison result = comparison_start(differences, count);
    if (count >= MIN_DECISIVE_PAIRS) {
        find_interval(differences, count, &result);
    }
    result.verdict = verdict_of_interval(&result);
    return result;
}

comparison comparison_divided(comparison of, int64_t divisor) {
    of.mean /= (double)divisor;
    of.low /= (double)divisor;
    of.high /= (double)divisor;
    return of;
}

verdict verdict_of_interval(const comparison *of) {
    return of->low > 0 ? VERDICT_BETTER : of->high < 0 ? VERDICT_WORSE : VERDICT_UNCLEAR;
}

const char *verdict_name(verdict which) {
    return which == VERDICT_BETTER ? "better" : which == VERDICT_WORSE ? "worse" : "unclear";
}

const char *typical_in_words(const comparison *typical) {
    return typical->pairs < MIN_DECISIVE_PAIRS  ? "too few grids"
           : typical->verdict == VERDICT_BETTER ? "leads"
           : typical->verdict == VERDICT_WORSE  ? "trails"
                                                : "unclear";
}
