#include "arena/inputs/config/decisions.h"

#include <string.h>
#include <strings.h>

#include <unicase.h>

#include "arena/base/suggest.h"
#include "arena/base/value.h"
#include "arena/inputs/config/scale.h"

bool student_name_is_same(const char *a, const char *b) {
    int order;
    return u8_casecmp((const uint8_t *)a, strlen(a), (const uint8_t *)b, strlen(b), NULL,
                      UNINORM_NFD, &order) == 0 &&
           order == 0;
}

student_decision *decision_find(const decision_list *list, const char *student) {
    for (size_t i = 0; i < list->count; i++) {
        if (student_name_is_same(list->items[i].student, student)) {
            return &list->items[i];
        }
    }
    return NULL;
}

bool penalty_parse(const ini_value *value, double *percent, desc_error *error) {
    char *number = ini_value_single(value);
    size_t length = strlen(number);
    bool has_sign = length > 0 && number[length - 1] == '%';
    for (length -= has_sign; length > 0 && number[length - 1] == ' ';) {
        length--;
    }
    number[length] = '\0';
    bool ok = parse_real(number, 0, 100, percent, error) && (has_sign || *percent == 0);
    free(number);
    return ok || desc_fail(error,
                           "'%.80s' is no percentage; give the part of the mark to take off, from "
                           "0%% to 100%%, as in 10%% or 7.5%%",
                           value->whole);
}

static bool set_text(char **text, const ini_value *value, const char *what, desc_error *error) {
    free(*text);
    *text = string_copy(value->whole);
    return **text || desc_fail(error, "give %s", what);
}

bool decision_set(student_decision *decision, const char *key, const ini_value *value,
                  desc_error *error) {
    enum { ENTRY, WITH, PENALTY, MARK, REVIEWED, EXCLUDE, KEYS };
    static const char *const keys[] = {"entry", "with", "penalty", "mark", "reviewed", "exclude"};
    suggestion hint = {.typed = key};
    int which = 0;
    for (; which < KEYS && strcasecmp(key, keys[which]) != 0; which++) {
        suggestion_offer(&hint, keys[which]);
    }
    if (which == KEYS) {
        desc_error_set(error, "unknown key '%.80s' in [student %.80s]", key, decision->student);
        return suggestion_fail(&hint, "the keys are", error);
    }
    char *single = ini_value_single(value);
    bool ok;
    switch (which) {
    case ENTRY:
        ok = set_text(&decision->entry, value, "the name of the file that plays", error);
        break;
    case WITH:
        ok = set_text(&decision->with, value, "the partner's id or name", error);
        break;
    case PENALTY:
        ok = decision->has_penalty = penalty_parse(value, &decision->penalty, error);
        break;
    case MARK:
        ok = decision->has_mark = parse_real(single, 0, MAX_MARK, &decision->mark, error);
        break;
    default:
        ok = parse_boolean(single, which == REVIEWED ? &decision->reviewed : &decision->exclude,
                           error);
    }
    free(single);
    return ok || desc_fail(error, "%s: %s", keys[which], error->message);
}

void decision_list_free(decision_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i].student);
        free(list->items[i].where);
        free(list->items[i].entry);
        free(list->items[i].with);
    }
    free(list->items);
    string_list_free(&list->files);
    *list = (decision_list){0};
}
