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
    char **strings[] = {&result->moves,           &result->detail,      &result->warning,
                        &result->commentary.data, &result->output.data, &result->output_steps.data};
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
    copy.output_steps.data = bytes_copy(result->output_steps.data, result->output_steps.size);
    copy.data = string_copy_or_null(result->data);
    copy.public_detail = string_copy_or_null(result->public_detail);
    copy.public_warning = string_copy_or_null(result->public_warning);
    return copy;
}

void result_free(match_result *result) {
    free(result->moves);
    free(result->detail);
    free(result->warning);
    free(result->public_detail);
    free(result->public_warning);
    free(result->commentary.data);
    free(result->output.data);
    free(result->output_steps.data);
    free(result->data);
    *result = (match_result){0};
}
