#include "arena/inputs/replays/analysis_json.h"

#include <math.h>

#include "arena/base/json.h"
#include "arena/base/memory.h"
#include "arena/match/replay_analysis.h"

static json_t *mistake_to_json(const desc_mistake *mistake) {
    return must(json_pack("{sI sI sI sb so sI ss}", "move", (json_int_t)mistake->move, "last_move",
                          (json_int_t)mistake->last_move, "cost", (json_int_t)mistake->cost,
                          "proved", mistake->is_proved, "reason", json_text(mistake->reason),
                          "better_score", (json_int_t)mistake->better_score, "better",
                          mistake->better));
}

json_t *analysis_to_json(const desc_analysis *analysis) {
    json_t *mistakes = must(json_array());
    for (size_t i = 0; i < analysis->count; i++) {
        json_array_append_new(mistakes, mistake_to_json(&analysis->mistakes[i]));
    }
    return must(json_pack("{sI sI sb so}", "score", (json_int_t)analysis->score, "best",
                          (json_int_t)analysis->best, "proved", analysis->is_best_proved,
                          "mistakes", mistakes));
}

/* Some programs write 70 as 70.0. */
static bool read_whole(const json_t *object, const char *key, int64_t *whole) {
    const json_t *number = json_object_get(object, key);
    double value = json_number_value(number);
    *whole = fabs(value) < 0x1p53 ? (int64_t)value : 0;
    return json_is_number(number) && (double)*whole == value;
}

static bool mistake_from_json(const json_t *object, desc_mistake *mistake) {
    const char *reason = json_string_value(json_object_get(object, "reason"));
    const char *better = json_string_value(json_object_get(object, "better"));
    *mistake = (desc_mistake){.is_proved = json_is_true(json_object_get(object, "proved"))};
    if (!reason || !better || !read_whole(object, "move", &mistake->move) ||
        !read_whole(object, "last_move", &mistake->last_move) ||
        !read_whole(object, "cost", &mistake->cost) ||
        !read_whole(object, "better_score", &mistake->better_score)) {
        return false;
    }
    mistake->better = string_copy(better);
    snprintf(mistake->reason, sizeof mistake->reason, "%s", reason);
    return true;
}

void analysis_from_json(const json_t *object, replay *match) {
    desc_analysis analysis = {.is_best_proved = json_is_true(json_object_get(object, "proved"))};
    if (!read_whole(object, "score", &analysis.score) ||
        !read_whole(object, "best", &analysis.best)) {
        return;
    }
    const json_t *mistakes = json_object_get(object, "mistakes");
    for (desc_mistake next; mistake_from_json(json_array_get(mistakes, analysis.count), &next);) {
        *APPEND(analysis.mistakes, analysis.count) = next;
    }
    desc_error unused;
    replay_adopt_analysis(match, &analysis, &unused);
}
