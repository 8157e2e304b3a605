#include "arena/views/report/notice.h"

#include <inttypes.h>

#include "arena/base/console.h"
#include "arena/base/json.h"
#include "arena/base/memory.h"
#include "arena/base/safe_text.h"

char *notice_text(const results *all, bool with_cause) {
    const incidents *found = &all->by_chance;
    if (found->count == 0) {
        return NULL;
    }
    char *text = string_format(
        "The machine may be to blame for %" PRId64 " result%s; running again will replay %s.",
        found->count, plural(found->count), found->count == 1 ? "it" : "them");
    if (with_cause) {
        string_append(&text, " First: %s on %s, %s", all->entrants[found->first.entrant].name,
                      all->grids[found->first.grid].name, found->words);
    }
    return text;
}

json_t *notice_json(const results *all, bool with_cause) {
    char *text = notice_text(all, with_cause);
    json_t *value = text ? json_text(text) : NULL;
    free(text);
    return value;
}

void notice_print(FILE *out, output_format format, const results *all, bool with_cause) {
    char *text = notice_text(all, with_cause);
    if (text && format_is_data(format)) {
        console_warn("%s", text);
    } else if (text) {
        table_remark(out, format, "%s", text);
    }
    free(text);
}

const char *notice_of_withholding(bool anonymous, bool standings_only) {
    if (standings_only) {
        return anonymous
                   ? "Withheld: the entrants' names, the grids, the matches, and the text of "
                     "faults and rejections."
                   : "Withheld: the grids, the matches, and the text of faults and rejections.";
    }
    return anonymous ? "Withheld: the entrants' names, and all that they wrote: notes, marks, "
                       "figures, file names, and their own words in faults and rejections."
                     : NULL;
}
