#include "arena/contest/tune/ranges.h"

#include <math.h>
#include <string.h>

#include "arena/intake/entrants/params.h"

typedef struct range {
    bool named;
    double low, high;
} range;

static range declared_range(const param_description *param) {
    bool whole = param->flags & DESC_PARAM_INTEGER;
    return (range){.low = whole ? ceil(param->min) : param->min,
                   .high = whole ? floor(param->max) : param->max};
}

/* An end that is left out stays as it is. */
static bool parse_ends(const param_description *param, char *text, range *ends, desc_error *error) {
    char *dots = strstr(text, "..");
    if (!dots) {
        return desc_fail(error,
                         "%s: '%s' is not LOW..HIGH; a starting or fixed value goes after the "
                         "strategy, as in STRATEGY:%s=%s",
                         param->name, text, param->name, text);
    }
    *dots = '\0';
    return (!*text || params_parse_value(param, text, &ends->low, error)) &&
           (!dots[2] || params_parse_value(param, dots + 2, &ends->high, error));
}

static bool parse_word(const plugin_description *plugin, char *word, range *all,
                       desc_error *error) {
    const param_description *param = params_find(plugin, strsep(&word, "="), error);
    if (!param) {
        return false;
    }
    range *ends = &all[param - plugin->params];
    if (ends->named) {
        return desc_fail(error, "duplicate parameter '%s'; keep one of the two", param->name);
    }
    ends->named = true;
    return (!word || parse_ends(param, word, ends, error)) &&
           (ends->low < ends->high ||
            desc_fail(error, "%s: there is nothing to search from %g to %g; LOW must be below HIGH",
                      param->name, ends->low, ends->high));
}

bool ranges_parse(const entrant *player, char *const *words, int count, ranges *tuned,
                  desc_error *error) {
    const plugin_description *plugin = player->description;
    range all[MAX_PARAMS];
    for (size_t i = 0; i < plugin->param_count; i++) {
        all[i] = declared_range(&plugin->params[i]);
    }
    for (int i = 0; i < count; i++) {
        char *word = string_copy(words[i]);
        bool ok = parse_word(plugin, word, all, error);
        free(word);
        if (!ok) {
            return desc_fail(error, "%s: %s", player->name, error->message);
        }
    }
    tuned->count = 0;
    for (size_t i = 0; i < plugin->param_count; i++) {
        if (count > 0 ? all[i].named : all[i].low < all[i].high) {
            tuned->params[tuned->count] = i;
            tuned->axes[tuned->count++] = axis_of(all[i].low, all[i].high, player->params[i],
                                                  plugin->params[i].flags & DESC_PARAM_INTEGER);
        }
    }
    return tuned->count > 0 ||
           desc_fail(error, "%s has no parameters to tune; `desc new` shows how to declare one",
                     player->name);
}
