#include "core/bound/dual.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/numbers.h"

enum { SPAM, INCREMENT, CUT_SIZE, ARCS };

bool desc_dual_init(desc_dual *dual, size_t cell_count) {
    *dual = (desc_dual){.reduced_cost = calloc(4 * cell_count, sizeof(int32_t)),
                        .remaining_prize = calloc(cell_count, sizeof(int32_t)),
                        .cell_count = cell_count};
    return dual->reduced_cost && dual->remaining_prize;
}

void desc_dual_free(desc_dual *dual) {
    free(dual->reduced_cost);
    free(dual->remaining_prize);
    free(dual->log);
}

static bool reserve(desc_dual *dual, size_t size) {
    if (size > dual->log_capacity) {
        int32_t *log = realloc(dual->log, 2 * size * sizeof *log);
        if (!log) {
            return false;
        }
        dual->log = log;
        dual->log_capacity = 2 * size;
    }
    return true;
}

static void charge(desc_dual *dual, int32_t spam, const int32_t *cut, int32_t size,
                   int32_t increment) {
    for (int32_t i = 0; i < size; i++) {
        dual->reduced_cost[cut[i]] -= increment;
    }
    dual->remaining_prize[spam] -= increment;
    dual->gain -= increment;
}

bool desc_dual_raise(desc_dual *dual, int32_t spam, const int32_t *cut, int32_t size,
                     int32_t most) {
    if (!reserve(dual, dual->log_size + ARCS + (size_t)size)) {
        return false;
    }
    int32_t *raise = dual->log + dual->log_size;
    int32_t increment = DESC_MIN(dual->remaining_prize[spam], most);
    for (int32_t i = 0; i < size; i++) {
        increment = DESC_MIN(dual->reduced_cost[cut[i]], increment);
        raise[ARCS + i] = cut[i];
    }
    raise[SPAM] = spam;
    raise[INCREMENT] = increment;
    raise[CUT_SIZE] = size;
    dual->log_size += ARCS + (size_t)size;
    charge(dual, spam, cut, size, increment);
    return true;
}

bool desc_dual_copy_without(desc_dual *copy, const desc_dual *dual, const bool *is_dropped) {
    if (!reserve(copy, dual->log_size)) {
        return false;
    }
    memcpy(copy->reduced_cost, dual->reduced_cost, 4 * dual->cell_count * sizeof(int32_t));
    memcpy(copy->remaining_prize, dual->remaining_prize, dual->cell_count * sizeof(int32_t));
    copy->gain = dual->gain;
    copy->log_size = 0;
    for (size_t at = 0, length; at < dual->log_size; at += length) {
        const int32_t *raise = dual->log + at;
        length = ARCS + (size_t)raise[CUT_SIZE];
        if (is_dropped[raise[SPAM]]) {
            charge(copy, raise[SPAM], raise + ARCS, raise[CUT_SIZE], -raise[INCREMENT]);
        } else {
            memcpy(copy->log + copy->log_size, raise, length * sizeof *raise);
            copy->log_size += length;
        }
    }
    return true;
}
