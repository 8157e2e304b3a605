#include "arena/lab/study.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "arena/base/memory.h"
#include "arena/base/value.h"
#include "arena/lab/questions.h"

static question_answerer *const ANSWERERS[STUDY_FINDINGS] = {
    answer_reach,      answer_crossing, answer_bfs_visited, answer_visited,
    answer_dfs_length, answer_walked,   answer_turn_cost,
};

const char study_no_paths[] = "No grid had a path. Lower --chance, or raise --trials.";

void study_init(study *found, const study_plan *plan, const trial *trials) {
    *found = (study){.plan = *plan};
    found->method = string_format(
        "%d trials from seed %" PRIu64 ", on random %dx%d grids with a random free start and "
        "target. From question 2 on, a cell is an obstacle with chance %s, and only grids with a "
        "path count. Every interval, such as a range in brackets, is a 95%% confidence interval: "
        "it holds the true value in about 19 studies of 20.",
        plan->trials, plan->seed, plan->rows, plan->cols, format_real(plan->chance).text);
    for (int i = 0; i < STUDY_FINDINGS; i++) {
        ANSWERERS[i](&found->findings[i], plan, trials);
    }
}

void study_free(study *found) {
    free(found->method);
    for (int i = 0; i < STUDY_FINDINGS; i++) {
        free(found->findings[i].summary);
        free(found->findings[i].answer);
    }
}

estimate_text finding_add_figure(finding *found, const char *key, estimate is, int decimals) {
    found->figures[found->figure_count++] = (figure){key, is};
    estimate_text said = {"? (too few grids)"};
    if (!isnan(is.low)) {
        snprintf(said.text, sizeof said.text, "%.*f (%.*f to %.*f)", decimals, is.value, decimals,
                 is.low, decimals, is.high);
    }
    return said;
}

estimate_text question_format(const question *asked, estimate y, const char *plus_minus) {
    estimate_text said;
    int decimals = asked->y_decimals;
    if (isnan(y.low)) {
        snprintf(said.text, sizeof said.text, "%.*f", decimals, y.value);
    } else if (asked->is_chance) {
        snprintf(said.text, sizeof said.text, "%.*f (%.*f-%.*f)", decimals, y.value, decimals,
                 y.low, decimals, y.high);
    } else {
        snprintf(said.text, sizeof said.text, "%.*f %s%.*f", decimals, y.value, plus_minus,
                 decimals, y.high - y.value);
    }
    return said;
}
