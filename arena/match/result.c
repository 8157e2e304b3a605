#include "arena/match/result.h"

#include "arena/base/memory.h"

void result_settle(match_result *result, const desc_view *view, desc_outcome which,
                   desc_fault_policy on_fault) {
    result->outcome = which;
    result->score = desc_outcome_score(view, which, on_fault);
    result->crunched = view->length - 2;
    result->leftover = view->spam_left;
    result->steps = view->steps;
}

void result_fill_blanks(match_result *result) {
    char **strings[] = {&result->moves, &result->detail, &result->warning, &result->commentary.data,
                        &result->output.data};
    for (size_t i = 0; i < COUNT_OF(strings); i++) {
        if (!*strings[i]) {
            *strings[i] = string_copy("");
        }
    }
}

match_result result_copy(const match_result *result) {
    match_result copy = *result;
    copy.moves = string_copy(result->moves);
    copy.detail = string_copy(result->detail);
    copy.warning = string_copy(result->warning);
    copy.commentary.data = bytes_copy(result->commentary.data, result->commentary.size);
    copy.output.data = bytes_copy(result->output.data, result->output.size);
    copy.data = result->data ? string_copy(result->data) : NULL;
    return copy;
}

void result_free(match_result *result) {
    free(result->moves);
    free(result->detail);
    free(result->warning);
    free(result->commentary.data);
    free(result->output.data);
    free(result->data);
    *result = (match_result){0};
}
