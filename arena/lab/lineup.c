#include "arena/lab/lineup.h"

#include <string.h>

#include "arena/base/memory.h"
#include "arena/base/value.h"

enum { ALL = DESC_SEARCH_ALGORITHMS };

const char *const algorithm_names[] = {"dfs", "bfs", "astar", "turns", "all", NULL};

bool lineup_has(const lineup *runners, int32_t algorithm) {
    for (int i = 0; i < runners->count; i++) {
        if (runners->algorithms[i] == algorithm) {
            return true;
        }
    }
    return false;
}

static bool add_name(lineup *runners, const char *name, desc_error *error) {
    int chosen;
    if (!parse_choice(strcasecmp(name, "a*") == 0 ? "astar" : name, algorithm_names, &chosen,
                      error)) {
        return false;
    }
    for (int32_t algorithm = 0; algorithm < DESC_SEARCH_ALGORITHMS; algorithm++) {
        if ((chosen == algorithm || chosen == ALL) && !lineup_has(runners, algorithm)) {
            runners->algorithms[runners->count++] = algorithm;
        }
    }
    return true;
}

bool lineup_add(lineup *runners, const char *names, desc_error *error) {
    bool ok;
    do {
        size_t length = strcspn(names, ", ");
        char *name = bytes_copy(names, length);
        ok = add_name(runners, name, error);
        free(name);
        names += length + strspn(names + length, ", ");
    } while (ok && *names);
    return ok;
}

void lineup_equip(lineup *runners, const desc_grid *grid, double turn_cost) {
    for (int i = 0; i < runners->count; i++) {
        runners->searches[i] =
            must(desc_search_create(runners->algorithms[i], grid->rows, grid->cols));
        desc_search_set_turn_cost(runners->searches[i], turn_cost);
    }
}

void lineup_free(lineup *runners) {
    for (int i = 0; i < runners->count; i++) {
        desc_search_free(runners->searches[i]);
    }
}
