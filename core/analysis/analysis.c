#include "core/analysis/analysis.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

void desc_analysis_free(desc_analysis *analysis) {
    for (size_t i = 0; i < analysis->count; i++) {
        free(analysis->mistakes[i].better);
    }
    free(analysis->mistakes);
    *analysis = (desc_analysis){0};
}

desc_label desc_label_of(const desc_mistake *mistake) {
    desc_label label;
    if (mistake->last_move > mistake->move) {
        snprintf(label.text, sizeof label.text, "moves %" PRId64 "-%" PRId64, mistake->move,
                 mistake->last_move);
    } else {
        snprintf(label.text, sizeof label.text, "move %" PRId64, mistake->move);
    }
    return label;
}

const desc_mistake *desc_mistake_after(const desc_analysis *analysis, int64_t moves) {
    for (size_t i = 0; i < analysis->count; i++) {
        if (analysis->mistakes[i].move > moves) {
            return &analysis->mistakes[i];
        }
    }
    return NULL;
}

int64_t desc_value_after(const desc_analysis *analysis, int64_t moves) {
    const desc_mistake *next = desc_mistake_after(analysis, moves);
    return next ? next->better_score : analysis->score;
}

/* The last mistake that begins within so many moves, or NULL. */
static const desc_mistake *mistake_within(const desc_analysis *analysis, int64_t moves) {
    for (size_t i = analysis->count; i > 0; i--) {
        if (analysis->mistakes[i - 1].move <= moves) {
            return &analysis->mistakes[i - 1];
        }
    }
    return NULL;
}

const desc_mistake *desc_mistake_at(const desc_analysis *analysis, int64_t moves) {
    const desc_mistake *last = mistake_within(analysis, moves + 1);
    return last && moves <= last->last_move ? last : NULL;
}

bool desc_is_value_proved(const desc_analysis *analysis, int64_t moves) {
    const desc_mistake *last = mistake_within(analysis, moves);
    const desc_mistake *next = desc_mistake_after(analysis, moves);
    return last ? last->last_move <= moves && (last->is_proved || (next && next->is_proved))
                : analysis->is_best_proved;
}
