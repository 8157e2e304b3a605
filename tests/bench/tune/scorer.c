/* Plays a strategy inside this process, which makes the rival tuners and the judging cheap.
 *
 * Usage: scorer PLUGIN SEED. It prints the parameters on one line, as JSON. For each line of input,
 * "FIRST COUNT VALUE...", it then prints the mean share on so many of the grids that
 * `--gen mixed --size 20x20 --seed SEED` draws. */
#include <dlfcn.h>
#include <err.h>
#include <math.h>
#include <stdio.h>

#include "arena/base/memory.h"
#include "arena/inputs/grids/suite.h"
#include "arena/match/order.h"
#include "core/bound/bound.h"
#include "core/game/game.h"

static const named_grid *grid_at(const grid_suite *suite, grid_set *grids, size_t index) {
    desc_rules rules = desc_rules_default();
    desc_error error;
    while (grids->count <= index) {
        if (!suite_draw(suite, (int64_t)grids->count, grids, &error)) {
            errx(1, "%s", error.message);
        }
    }
    named_grid *grid = &grids->items[index];
    grid->has_bound = grid->has_bound || desc_bound(&grid->grid, &rules, &grid->bound);
    return grid;
}

static double share_on(const desc_strategy *strategy, const double *params, const named_grid *grid,
                       uint64_t seed) {
    desc_rules rules = desc_rules_default();
    desc_game *game = must(desc_game_start(&grid->grid, &rules));
    desc_view *view = (desc_view *)desc_game_view(game);
    view->params = params;
    view->seed = match_seed(seed, &grid->hash, 0);
    int64_t idle = view->score;
    void *state = strategy->start(view);
    while (!desc_is_over(view) && desc_game_play(game, strategy->move(state, view))) {
    }
    strategy->finish(state, view);
    double share = desc_unfloored_share((double)view->score, idle, grid->bound);
    desc_game_free(game);
    return share;
}

static void describe(const desc_strategy *strategy) {
    for (uint32_t i = 0; i < strategy->param_count; i++) {
        const desc_param *param = &strategy->params[i];
        printf("%c[\"%s\", %u, %g, %g, %g]", i ? ',' : '[', param->name, param->flags,
               param->fallback, param->min, param->max);
    }
    puts("]");
}

int main(int argc, char **argv) {
    void *plugin = argc == 3 ? dlopen(argv[1], RTLD_NOW) : NULL;
    if (!plugin) {
        errx(2, "usage: scorer PLUGIN SEED");
    }
    const desc_strategy *strategy = dlsym(plugin, "desc_plugin");
    grid_suite suite = suite_default();
    suite.rows = suite.cols = 20;
    suite.seed = strtoull(argv[2], NULL, 10);
    grid_set grids = {0};
    setvbuf(stdout, NULL, _IOLBF, 0);
    describe(strategy);
    for (char line[4096]; fgets(line, sizeof line, stdin);) {
        char *rest = line;
        size_t first = strtoul(rest, &rest, 10);
        size_t count = strtoul(rest, &rest, 10);
        double params[MAX_PARAMS];
        for (uint32_t i = 0; i < strategy->param_count; i++) {
            params[i] = strtod(rest, &rest);
        }
        double sum = 0;
        for (size_t i = first; i < first + count; i++) {
            sum += share_on(strategy, params, grid_at(&suite, &grids, i), suite.seed);
        }
        printf("%.17g\n", sum / fmax((double)count, 1));
    }
    grid_set_free(&grids);
    return 0;
}
