/* Setting a tournament up. */
#include "arena/contest/tournament.h"

#include "arena/contest/earlier_builds.h"
#include "arena/inputs/compile/compile.h"

const flag db_flag = {
    .name = "db", .value = "FILE", .help = "the results database (default: " DEFAULT_DATABASE ")"};
const flag fresh_flag = {.name = "fresh", .help = "play every match again, reusing no result"};
const flag repeat_flag = {
    .name = "repeat", .value = "N", .help = "which repeat of the match, counting from 0"};

const char *flag_database(const arguments *given) {
    return flag_given(given, &db_flag) ? flag_text(given, &db_flag) : DEFAULT_DATABASE;
}

bool tournament_begin(tournament *games, const arguments *given, desc_error *error) {
    *games = (tournament){.command = given->chosen->name,
                          .db_path = flag_database(given),
                          .fresh = flag_given(given, &fresh_flag),
                          .shard = {1, 1},
                          .only_repeat = EVERY_REPEAT};
    return config_from_flags(given, &games->config, error) && flag_jobs(given, &games->jobs, error);
}

void tournament_free(tournament *games) {
    store_close(games->db);
    sandbox_free(&games->box);
    roster_free(&games->entrants);
    grid_set_free(&games->grids);
    config_free(&games->config);
}

bool tournament_open_store(tournament *games, desc_error *error) {
    /* A shard that cannot be kept is not worth playing. */
    if (!games->db) {
        games->db = store_open(games->db_path,
                               games->shard.count > 1 ? STORE_WRITE : STORE_WRITE_IF_CAN, error);
    }
    return games->db != NULL;
}

static bool prepare_box(tournament *games, desc_error *error) {
    if (games->has_box) {
        return true;
    }
    games->has_box = true;
    bool plain = games->build == BUILD_PLAIN;
    if (!sandbox_prepare(&games->box, plain ? games->config.settings.limits.sandbox : SANDBOX_OFF,
                         error)) {
        return false;
    }
    games->box.setup.sanitized = games->build == BUILD_SANITIZED;
    return !games->box.setup.sanitized ||
           compile_sanitizer_environment(&games->box.environment, error);
}

bool tournament_enter(tournament *games, char *const *names, int count, desc_error *error) {
    mention_list named = {0};
    for (int i = 0; i < count; i++) {
        mention_list_add(&named, names[i], ".", NULL);
    }
    roster_search search = {&games->config, games->folders_hold_many, games->database_knows};
    roster_loading how = {&games->box, &games->config.settings.limits, games->build, games->jobs};
    roster *all = &games->entrants;
    roster_free(all);
    bool ok = roster_find(count > 0 ? &named : &games->config.strategies, &search, all, error) &&
              prepare_box(games, error) && roster_build(all, &how, error) &&
              earlier_builds_fetch(games, error) && roster_vet(all, &how, error);
    mention_list_free(&named);
    return ok;
}

bool tournament_require_all(const tournament *games, desc_error *error) {
    const roster *all = &games->entrants;
    return all->accepted == all->count ||
           desc_fail(error, "%s cannot play: %s", all->items[all->accepted].name,
                     all->items[all->accepted].rejection);
}

match_order tournament_order(const tournament *games, const match_place *place) {
    const settings *under = &games->config.settings;
    const entrant *player = &games->entrants.items[place->entrant];
    const named_grid *grid = &games->grids.items[place->grid];
    return (match_order){.plugin = &player->plugin,
                         .params = player->params,
                         .grid = &grid->grid,
                         .rules = &under->rules,
                         .limits = &under->limits,
                         .seed = match_seed(under->seed, &grid->hash, place->repeat)};
}
