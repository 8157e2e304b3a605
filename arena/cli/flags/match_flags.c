#include "arena/cli/flags/match_flags.h"

#include <inttypes.h>

#include "arena/base/console.h"
#include "arena/base/path.h"
#include "arena/contest/lookup.h"
#include "arena/contest/stats/standings.h"
#include "arena/inputs/replays/replay_file.h"
#include "arena/store/run_names.h"

const flag match_run_flag = {
    .name = "run", .value = "RUN", .help = "take it from this run: a number or a tag"};

/* Without a name it is the latest. */
static bool find_run(dispatcher *matches, const char *name, bool may_play, int64_t *run,
                     desc_error *error) {
    if (!may_play || !path_exists(matches->options.db_path)) {
        matches->options.access = STORE_READ;
    }
    return dispatcher_open_store(matches, error) && run_resolve(matches->db, name, run, error);
}

static bool find_winner(store *db, int64_t repeat, match_place *place, desc_error *error) {
    results all = {0};
    bool ok = results_load(db, place->run, &all, error);
    if (ok) {
        standing *standings = standings_of(&all);
        ok = standings_showpiece(&all, standings, place) ||
             desc_fail(error, "that run has no matches to show");
        place->repeat = repeat;
        free(standings);
    }
    results_free(&all);
    return ok;
}

static bool read_file(const char *path, replay *match, desc_error *error) {
    if (!path_exists(path)) {
        return desc_fail_at(error, path, 0, 0,
                            "no such file; name a replay file, or a strategy and a grid");
    }
    return replay_read(path, match, error) == REPLAY_VALID;
}

static void mention_unusual_rules(const desc_rule_set *rules, int64_t run) {
    settings usual = settings_default();
    json_t *defaults = settings_section_to_json(&usual, "rules");
    json_t *these = settings_section_to_json(&(settings){.rules = *rules}, "rules");
    if (!json_equal(defaults, these)) {
        console_note(
            "desc: this match is from run %" PRId64 ", which did not have the default rules", run);
    }
    json_decref(these);
    json_decref(defaults);
}

bool match_from_flags(const arguments *given, contest *games, bool has_rival, match_place *place,
                      replay *match, desc_error *error) {
    bool own_settings = flag_given(given, &config_flag) || flag_given(given, &set_flag) ||
                        flag_given(given, &seed_flag);
    const char *run = flag_text(given, &match_run_flag);
    int64_t repeat;
    if (!flag_repeat(given, &repeat, error)) {
        return false;
    }
    if (given->operand_count == 1) {
        if (run || flag_given(given, &repeat_flag) || (own_settings && !has_rival)) {
            return desc_fail(error, "a replay file is one match with its own rules; leave out -c, "
                                    "--set, --seed, --run and --repeat");
        }
        return read_file(given->operands[0], match, error);
    }
    bool is_named = given->operand_count > 0;
    if (own_settings && (run || !is_named)) {
        return desc_fail(error,
                         "a stored run has its own settings; leave out -c, --set and --seed");
    }
    if ((run || !is_named) &&
        !find_run(&games->dispatcher, run, is_named || has_rival, &place->run, error)) {
        return false;
    }
    bool found = is_named ? lookup_match(games,
                                         &(wanted_match){given->operands[0], given->operands[1],
                                                         repeat, place->run, own_settings},
                                         place, error)
                          : find_winner(games->dispatcher.db, repeat, place, error);
    if (!found || !results_replay(games->dispatcher.db, place, match, error)) {
        return false;
    }
    if (!own_settings && !run) {
        mention_unusual_rules(&match->rules, place->run);
    }
    return true;
}
