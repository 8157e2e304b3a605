/* Plays 3,000 matches through the dispatcher, into a database in the working folder.
 * Usage: batches PLUGIN GRID BATCHES */
#include <stdlib.h>

#include "arena/base/console.h"
#include "arena/contest/contest.h"

enum { MATCHES = 3000 };

static bool play_in_batches(contest *games, size_t size, desc_error *error) {
    static order orders[MATCHES];
    static match_result results[MATCHES];
    for (int i = 0; i < MATCHES; i++) {
        orders[i] = (order){games->entrants.items, .grid = games->grids.items, .repeat = i};
    }
    bool ok = true;
    for (size_t first = 0; ok && first + size <= MATCHES; first += size) {
        ok = dispatcher_play(&games->dispatcher,
                             &(batch){PLAY_NEW, size, orders + first, .results = results + first},
                             error);
    }
    return ok && dispatcher_save(&games->dispatcher, error);
}

int main(int argc, char **argv) {
    size_t batches = argc == 4 ? strtoul(argv[3], NULL, 10) : 0;
    if (batches == 0 || MATCHES % batches != 0) {
        console_note("usage: batches PLUGIN GRID BATCHES, where BATCHES divides %d", MATCHES);
        return 2;
    }
    contest games = {.config = config_default()};
    games.config.settings.limits.sandbox = SANDBOX_REQUIRED;
    dispatcher_init(&games.dispatcher,
                    (dispatcher_options){&games.config.settings, .jobs = 2,
                                         .db_path = DEFAULT_DATABASE, .access = STORE_WRITE});
    desc_error error;
    bool ok = grid_set_load_one(argv[2], &games.grids, &error) &&
              contest_enter_all(&games, argv + 1, 1, FIND_ONE_EACH, &error) &&
              play_in_batches(&games, MATCHES / batches, &error);
    if (!ok) {
        console_error(&error);
    }
    contest_free(&games);
    return ok ? 0 : 2;
}
