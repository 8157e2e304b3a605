#include "arena/views/report/hints.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "arena/base/memory.h"
#include "arena/base/safe_text.h"

const char *hint_program(bool may_be_published) {
    bool is_absolute = program_invocation_name[0] == '/';
    return may_be_published && is_absolute ? program_invocation_short_name
                                           : program_invocation_name;
}

char *hint_start(const char *command) {
    char *hint = shell_word(hint_program(false));
    hint_add(&hint, command);
    return hint;
}

void hint_add(char **hint, const char *word) {
    char *quoted = shell_word(word);
    string_append(hint, " %s", quoted);
    free(quoted);
}

void hint_add_all(char **hint, const string_list *words) {
    for (size_t i = 0; i < words->count; i++) {
        hint_add(hint, words->items[i]);
    }
}

void hint_add_operands(char **hint, const char *first, const char *second, const char *flags) {
    bool like_flag = first[0] == '-' || second[0] == '-';
    string_append(hint, "%s%s", like_flag ? flags : "", like_flag ? " --" : "");
    hint_add(hint, first);
    hint_add(hint, second);
    string_append(hint, "%s", like_flag ? "" : flags);
}

void hint_add_database(char **hint, const store *db) {
    if (strcmp(store_path(db), DEFAULT_DATABASE) != 0) {
        hint_add(hint, "--db");
        hint_add(hint, store_path(db));
    }
}

char *hint_match(const char *program, const char *command, const store *db, const results *all,
                 const match_place *place, const char *rival) {
    const char *strategy = all->entrants[place->entrant].name;
    const char *grid = all->grids[place->grid].name;
    char *flags = string_copy("");
    if (rival) {
        hint_add(&flags, "--vs");
        hint_add(&flags, rival);
    }
    if (place->repeat > 0) {
        string_append(&flags, " --repeat %" PRId64, place->repeat);
    }
    string_append(&flags, " --run %" PRId64, place->run);
    hint_add_database(&flags, db);

    char *hint = shell_word(program);
    hint_add(&hint, command);
    hint_add_operands(&hint, strategy, grid, flags);
    free(flags);
    return hint;
}
