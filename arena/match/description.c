#include "arena/match/description.h"

#include <math.h>
#include <string.h>

#include "arena/base/memory.h"
#include "arena/base/safe_text.h"

static const char *param_flaw(const plugin_description *all, const param_description *param) {
    if (!param->name[0] || strpbrk(param->name, ":=, \t\n")) {
        return "needs a name without ':', '=', ',' or blanks";
    }
    for (const param_description *other = all->params; other < param; other++) {
        if (strcmp(other->name, param->name) == 0) {
            return "has the name of an earlier one";
        }
    }
    if (!isfinite(param->fallback) ||
        !(param->min <= param->fallback && param->fallback <= param->max)) {
        return "needs min <= fallback <= max";
    }
    if (param->flags & DESC_PARAM_INTEGER && param->fallback != floor(param->fallback)) {
        return "is an integer, so its fallback must be whole";
    }
    return NULL;
}

rejection description_check(plugin_description *description) {
    if (description->param_count > MAX_PARAMS) {
        return (rejection){REJECTED_DESCRIPTOR, string_copy("bad descriptor: too many parameters")};
    }
    description->summary[sizeof description->summary - 1] = '\0';
    for (uint32_t i = 0; i < description->param_count; i++) {
        param_description *param = &description->params[i];
        param->name[sizeof param->name - 1] = param->help[sizeof param->help - 1] = '\0';
        const char *flaw = param_flaw(description, param);
        if (flaw) {
            return (rejection){REJECTED_DESCRIPTOR,
                               string_format("bad descriptor: params[%u] %s", i, flaw)};
        }
    }
    return (rejection){NOT_REJECTED, NULL};
}

rejection description_rejection(const match_log *log) {
    return (rejection){
        log->bad_descriptor           ? REJECTED_DESCRIPTOR
        : log->clue == CLUE_NO_MODULE ? REJECTED_MISSING
                                      : REJECTED_LOAD,
        safe_lines(log->load_error, strnlen(log->load_error, sizeof log->load_error))};
}
