#include "arena/intake/entrants/params.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#include "arena/base/value.h"

void params_assign(entrant *each, const char *parts, const char *where) {
    while (*(parts += *parts == ':')) {
        char *part = bytes_copy(parts, strcspn(parts, ":"));
        mention_list_add(&each->assignments, part, NULL, where);
        parts += strlen(part);
        free(part);
    }
}

const param_description *params_find(const plugin_description *plugin, const char *name,
                                     desc_error *error) {
    const param_description *found = NULL;
    suggestion hint = {.typed = name};
    for (uint32_t i = 0; i < plugin->param_count; i++) {
        const param_description *param = &plugin->params[i];
        if ((found ? strcmp : strcasecmp)(param->name, name) == 0) {
            found = param;
        }
        suggestion_offer(&hint, param->name);
    }
    if (!found) {
        desc_error_set(error, "unknown parameter '%s'%s", name,
                       plugin->param_count ? "" : "; this strategy has none");
        suggestion_append(&hint, "its parameters are", error);
    }
    return found;
}

bool params_parse_value(const param_description *param, const char *text, double *value,
                        desc_error *error) {
    if (!parse_real(text, param->min, param->max, value, error)) {
        return desc_fail(error, "%s: %s", param->name, error->message);
    }
    return !(param->flags & DESC_PARAM_INTEGER) || *value == floor(*value) ||
           desc_fail(error, "%s: %s is not a whole number", param->name, text);
}

static bool apply(entrant *each, const mention *assignment, const mention **set_by,
                  desc_error *error) {
    size_t length = strcspn(assignment->text, "=");
    char *name = bytes_copy(assignment->text, length);
    const param_description *param = params_find(each->description, name, error);
    free(name);
    if (!param) {
        return false;
    }
    ptrdiff_t index = param - each->description->params;
    if (set_by[index] && strcmp(set_by[index]->where, assignment->where) == 0) {
        return desc_fail(error, "duplicate parameter '%s'; keep one of the two", param->name);
    }
    set_by[index] = assignment;
    const char *value = assignment->text + length + (assignment->text[length] == '=');
    return params_parse_value(param, value, &each->params[index], error);
}

/* Only those that `set_by` has, unless that is NULL. */
static char *format_some(const plugin_description *plugin, const double *values,
                         const mention *const *set_by) {
    char *text = string_copy("");
    for (uint32_t i = 0; i < plugin->param_count; i++) {
        if (!set_by || set_by[i]) {
            string_append(&text, "%s%s=%s", *text ? ":" : "", plugin->params[i].name,
                          format_real(values[i]).text);
        }
    }
    return text;
}

bool params_settle(entrant *each, desc_error *error) {
    const plugin_description *plugin = each->description;
    const mention *set_by[MAX_PARAMS] = {NULL};
    for (uint32_t i = 0; i < plugin->param_count; i++) {
        each->params[i] = plugin->params[i].fallback;
    }
    for (size_t i = 0; i < each->assignments.count; i++) {
        const mention *assignment = &each->assignments.items[i];
        if (!apply(each, assignment, set_by, error)) {
            desc_error_set(error, "%s: %s", each->name, error->message);
            return mention_fail(assignment, error);
        }
    }
    each->params_text = params_format(plugin, each->params);
    each->overrides = format_some(plugin, each->params, set_by);
    return true;
}

char *params_format(const plugin_description *plugin, const double *values) {
    return format_some(plugin, values, NULL);
}
