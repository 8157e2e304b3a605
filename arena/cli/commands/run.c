#include <inttypes.h>
#include <string.h>

#include "arena/base/console.h"
#include "arena/base/path.h"
#include "arena/cli/commands/commands.h"
#include "arena/cli/flags/contest_flags.h"
#include "arena/contest/tournament.h"
#include "arena/views/report/report.h"

static const flag strict_flag = {.name = "strict",
                                 .help = "exit with status 1 if there is a fault or a rejection"};
static const flag shard_flag = {
    .name = "shard",
    .value = "I/N",
    .help = "play only share I of N, for `desc merge`; without --db, into .desc/shard-I-of-N.db"};

static const flag fresh_for_flag = {
    .name = "fresh-for",
    .value = "NAME",
    .help = "play this entrant's matches again, by name or student id; may be given many times"};

/* As it is shown, by its student's id or by its path; or else in all its variants, by its name. */
static bool is_called(const entrant *each, const char *name, bool exactly) {
    const char *id = each->author.student_id;
    return exactly ? strcmp(each->name, name) == 0 || (id && strcmp(id, name) == 0) ||
                         (each->named_by_path && path_is_same_place(each->source, name))
                   : student_name_is_same(each->label, name) ||
                         student_name_is_same(entrant_competitor(each).name, name);
}

static bool choose_fresh(const roster *all, const char *name, bool *is_fresh, desc_error *error) {
    const entrant *first = NULL;
    suggestion hint = {.typed = name};
    for (int exactly = true; !first && exactly >= false; exactly--) {
        for (const entrant *each = all->items; each < all->items + all->count; each++) {
            if (!is_called(each, name, exactly)) {
                continue;
            }
            first = first ? first : each;
            is_fresh[each - all->items] = true;
            if (strcmp(first->label, each->label) != 0) {
                return desc_fail(error, "'%s' fits both %s and %s; give one of those", name,
                                 first->name, each->name);
            }
        }
    }
    for (size_t i = 0; i < all->count; i++) {
        suggestion_offer(&hint, all->items[i].name);
    }
    desc_error_set(error, "'%s' is not an entrant", name);
    return first || suggestion_fail(&hint, "those are", error);
}

static bool read_fresh_for(const arguments *given, const roster *all, bool *is_fresh,
                           desc_error *error) {
    for (const given_flag *each = given->flags; each < given->flags + given->flag_count; each++) {
        if (each->which == &fresh_for_flag && !choose_fresh(all, each->value, is_fresh, error)) {
            return flag_fail(&fresh_for_flag, error);
        }
    }
    return true;
}

static bool read_shard(const arguments *given, shard *part, desc_error *error) {
    const char *text = flag_text(given, &shard_flag);
    if (!text) {
        return true;
    }
    char *index = bytes_copy(text, strcspn(text, "/"));
    bool ok = text[strlen(index)] == '/' &&
              parse_integer(text + strlen(index) + 1, 1, MAX_SHARDS, &part->count, error) &&
              parse_integer(index, 1, part->count, &part->index, error);
    free(index);
    return ok || desc_fail(error, "--shard: '%s' is not I/N, with I from 1 to N and N up to %d",
                           text, MAX_SHARDS);
}

static void mention_idle_sections(const contest *games, const arguments *given) {
    const config *all = &games->config;
    if (all->named_count > 0 && all->strategies.count == 0 && given->operand_count == 0 &&
        !roster_has_section(&games->entrants, all->named[0].name)) {
        console_note("desc: the bundled strategies play; to enter [strategy %s], name it under "
                     "`strategies` or on the command line",
                     all->named[0].name);
    }
}

static bool has_trouble(const results *all) {
    for (size_t i = 0; i < all->entrant_count; i++) {
        if (all->entrants[i].faults.count > 0) {
            return true;
        }
    }
    return all->rejected_count > 0;
}

static exit_status run(const arguments *given, desc_error *error) {
    contest games;
    report_style style;
    results all = {0};
    tournament wanted = {"run", flag_mode(given), .shard = {1, 1}};
    char shard_path[64];
    bool ok = contest_from_flags(given, &games, error) && read_shard(given, &wanted.shard, error) &&
              report_style_from_flags(given, &style, error);
    if (wanted.shard.count > 1) {
        snprintf(shard_path, sizeof shard_path, ".desc/shard-%" PRId64 "-of-%" PRId64 ".db",
                 wanted.shard.index, wanted.shard.count);
        dispatcher_options *options = &games.dispatcher.options;
        options->db_path = flag_given(given, &db_flag) ? options->db_path : shard_path;
        options->access = STORE_WRITE; /* a shard that cannot be kept is not worth playing */
    }
    style.just_played = true;
    ok = ok && contest_load_grids(&games, error) &&
         contest_enter(&games, given->operands, given->operand_count, FIND_MANY_IN_FOLDERS, error);
    if (ok) {
        mention_idle_sections(&games, given);
    }
    bool *is_fresh = allocate(games.entrants.count, sizeof *is_fresh);
    wanted.is_fresh = is_fresh;
    ok = ok && read_fresh_for(given, &games.entrants, is_fresh, error) &&
         tournament_play(&games, &wanted, &all, error);
    free(is_fresh);
    if (ok) {
        report_warn(&all);
    }
    ok = ok && report_print(stdout, games.dispatcher.db, &all, &style, error);
    bool says_no = ok && flag_given(given, &strict_flag) && has_trouble(&all);
    results_free(&all);
    contest_free(&games);
    return says_no ? STATUS_NO : status_of(ok);
}

const command run_command = {
    .name = "run",
    .operands = "[STRATEGY...]",
    .summary = "play a tournament and rank the strategies",
    .description =
        "Plays every strategy on every grid, each match in a confined process of its own, and "
        "ranks them. Without names it plays the bundled strategies on the bundled grids. A folder "
        "enters each source file, .so file and sub-folder in it.\n"
        "Every match is kept in the results database, so running again plays only what is new.",
    .examples = "desc run\n"
                "desc run mine.c bfs planner:effort=1 -g spiral -g my-grids/\n"
                "desc run submissions/ bfs planner -c graded -g secret --tag final\n",
    .max_operands = ANY_NUMBER,
    .flags = FLAGS(&grids_flag, &gen_flag, &size_flag, &gen_count_flag, &config_flag, &set_flag,
                   &seed_flag, &repeats_flag, &jobs_flag, &format_flag, &by_grid_flag,
                   &group_by_flag, &moves_flag, &strict_flag, &fresh_flag, &fresh_for_flag,
                   &tag_flag, &shard_flag, &db_flag),
    .run = run,
};
