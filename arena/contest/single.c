#include "arena/contest/single.h"

#include <string.h>

#include "arena/match/debug.h"
#include "arena/match/match.h"
#include "arena/store/results.h"

bool single_begin(tournament *games, const arguments *given, desc_error *error) {
    bool ok = tournament_begin(games, given, error);
    games->only_repeat = 0;
    return ok && flag_integer(given, &repeat_flag, 0, MAX_REPEATS - 1, &games->only_repeat, error);
}

bool single_enter(tournament *games, const char *strategy, desc_error *error) {
    return tournament_enter(games, (char *const *)&strategy, 1, error) &&
           tournament_require_all(games, error);
}

/* The line of a sanitizer's report that says what happened where is better than "called exit". */
static void quote_sanitizer(match_result *result) {
    const desc_bytes *output = &result->output;
    static const char *const telling[] = {"Assertion `", "runtime error:", "SUMMARY:"};
    const char *found = NULL;
    for (size_t i = 0; !found && i < COUNT_OF(telling); i++) {
        found = memmem(output->data, output->size, telling[i], strlen(telling[i]));
    }
    if (result->outcome != DESC_CRASH || !found) {
        return;
    }
    while (found > output->data && found[-1] != '\n') {
        found--;
    }
    char *detail = string_format("%.*s: %.*s", (int)strcspn(result->detail, ":"), result->detail,
                                 (int)strcspn(found, "\n"), found);
    free(result->detail);
    result->detail = detail;
}

static bool play_sanitized(tournament *games, match_order *order, match_result *result,
                           desc_error *error) {
    /* The checks slow it down, and a report takes time to look up its source lines. */
    order->grace_us = 9 * order->limits->cpu_us + 5LL * US_PER_SECOND;
    worker_link *link = link_open(&games->box, NULL, error);
    bool ok = link && match_play(link, order, result, error);
    link_close(link);
    if (ok) {
        quote_sanitizer(result);
    }
    return ok;
}

bool single_play(tournament *games, replay *match, desc_error *error) {
    match_place place = {.repeat = games->only_repeat};
    *match = (replay){0};
    if (games->build == BUILD_PLAIN) {
        bool ok = tournament_play(games, error);
        place.run = games->run;
        return ok && results_replay(games->db, &place, match, error);
    }
    match_order order = tournament_order(games, &place);
    *match = (replay){.strategy = string_copy(games->entrants.items[0].name),
                      .grid_name = string_copy(games->grids.items[0].name),
                      .repeat = place.repeat,
                      .rules = *order.rules};
    if (!desc_grid_copy(&match->grid, order.grid, error)) {
        return false;
    }
    if (games->build == BUILD_SANITIZED) {
        return play_sanitized(games, &order, &match->result, error);
    }
    debug_play(games->entrants.items[0].loaded, &order, &match->result);
    return true;
}
