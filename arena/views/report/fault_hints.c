#include "arena/views/report/fault_hints.h"

#include <inttypes.h>
#include <string.h>

#include "arena/base/path.h"
#include "arena/compile/language.h"
#include "arena/store/recall.h"
#include "arena/views/report/hints.h"

static void add_word_of_path(char **hint, const char *word) {
    char *plain = string_format("%s%s", word[0] == '-' && path_exists(word) ? "./" : "", word);
    hint_add(hint, plain);
    free(plain);
}

char *hint_play(const char *strategy, const char *grid, int64_t repeat, const settings *under,
                const store *db) {
    char *hint = hint_start("play");
    add_word_of_path(&hint, strategy);
    add_word_of_path(&hint, grid);
    if (repeat > 0) {
        string_append(&hint, " --repeat %" PRId64, repeat);
    }
    if (under->seed != settings_default().seed) {
        string_append(&hint, " --seed %" PRIu64, under->seed);
    }
    string_list changed = settings_assignments(under);
    for (size_t i = 0; i < changed.count; i++) {
        hint_add(&hint, "--set");
        hint_add(&hint, changed.items[i]);
    }
    string_list_free(&changed);
    hint_add_database(&hint, db);
    return hint;
}

bool hint_wants_sanitizer(const char *words, const char *path) {
    return strstr(words, "--sanitize") && path && (is_unit_name(path) || path_is_folder(path));
}

char *hint_fault(const char *program, store *db, const results *all, const incidents *faults) {
    match_operands typed = recall_operands(db, &faults->first);
    char *hint;
    if (hint_wants_sanitizer(faults->words, typed.path)) {
        hint = hint_play(typed.strategy, typed.grid, faults->first.repeat, &all->settings, db);
        hint_add(&hint, "--sanitize");
    } else {
        hint = hint_match(program, "replay", db, all, &faults->first, NULL);
    }
    match_operands_free(&typed);
    return hint;
}
