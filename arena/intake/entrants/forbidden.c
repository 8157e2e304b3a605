#include "arena/intake/entrants/forbidden.h"

#include <string.h>

#include "arena/compile/symbols.h"
#include "core/planner/stamp.h"

/* A library that was built with the first release has no stamp, and only its symbols tell. */
static bool holds_planner(const entrant *each) {
    static const char function[] = "desc_planner_moves";
    const desc_bytes *image = &each->plugin.bytes;
    if (memmem(image->data, image->size, DESC_PLANNER_STAMP, strlen(DESC_PLANNER_STAMP))) {
        return true;
    }
    symbols all = each->is_library ? symbols_read(image) : (symbols){0};
    bool found =
        string_list_search(&all.local, function) || string_list_search(&all.defined, function);
    symbols_free(&all);
    return found;
}

void reject_if_forbidden(entrant *each, const submission_rules *rules) {
    if (each->author.kind == COMPETITOR_BUNDLED || each->rejection.kind) {
        return;
    }
    const char *offence = rules->forbid_binaries && each->is_library
                              ? "a .so file is forbidden here; hand in its source"
                          : rules->forbid_planner && holds_planner(each)
                              ? "it uses the bundled planner, which is forbidden here"
                              : NULL;
    if (offence) {
        each->rejection = (rejection){REJECTED_FORBIDDEN, string_copy(offence)};
    }
}
