#include "arena/lab/lineup.h"

#include <string.h>

#include "arena/base/memory.h"
#include "arena/base/value.h"

const char *const algorithm_names[] = {"dfs", "bfs", "astar", "turns", NULL};

bool lineup_has(const lineup *runners, int32_t algorithm) {
    for (int i = 0; i < runners->count; i++) {
        if (runners->algorithms[i] == algorithm) {
            return true;
        }
    }
    return false;
}

static bool add_name(lineup *runners, const char *name, desc_error *error) {
    int first = 0, last = DESC_SEARCH_ALGORITHMS - 1;
    if (strcasecmp(name, "all") != 0) {
        bool is_astar = strcasecmp(name, "a*") == 0;
        if (!parse_choice(is_astar ? "astar" : name, algorithm_names, &first, error)) {
            return false;
        }
        last = first;
    }
    for (int32_t algorithm = first; algorithm <= last; algorithm++) {
        if (!lineup_has(runners, algorithm)) {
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
