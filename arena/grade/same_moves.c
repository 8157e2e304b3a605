#include "arena/grade/same_moves.h"

#include <string.h>

#include "arena/base/console.h"
#include "arena/base/output_file.h"
#include "arena/base/parallel.h"
#include "arena/base/path.h"
#include "arena/compile/language.h"
#include "arena/contest/contest.h"
#include "arena/inputs/bundled.h"

/* So that a class that shares one strategy does not make the sheet quadratic. */
enum { MAX_NAMED = 50 };

typedef struct match_moves {
    uint64_t hash;
    bool is_common; /* there are none, or a strategy that everyone has makes them */
} match_moves;

typedef struct suspect_pair {
    grade *first, *second;
} suspect_pair;

typedef struct survey {
    grades *sheet;
    match_moves *moves; /* by entrant and grid */
    suspect_pair *pairs;
    size_t pair_count;
} survey;

static match_moves *moves_at(const survey *all, size_t who) {
    return all->moves + who * all->sheet->all.grid_count;
}

static const match_moves *moves_of(const survey *all, const grade *row) {
    return moves_at(all, row->own->standing->entrant);
}

static uint64_t hash_of(const char *moves) {
    digest hash = digest_of_text(moves);
    return digest_number(&hash);
}

static void add_match(void *context, const match_place *place, const match_result *result) {
    if (place->repeat == 0) {
        moves_at(context, place->entrant)[place->grid] =
            (match_moves){hash_of(result->moves), result->steps == 0};
    }
}

static void mark_as_common(const survey *all, size_t grid, uint64_t hash) {
    for (size_t who = 0; who < all->sheet->all.entrant_count; who++) {
        match_moves *moves = &moves_at(all, who)[grid];
        moves->is_common |= moves->hash == hash;
    }
}

/* ---- Pairs ---- */

/* On how many grids they agree; 0 unless that is suspect. */
static size_t suspect_agreement(const survey *all, const suspect_pair *pair) {
    const match_moves *a = moves_of(all, pair->first), *b = moves_of(all, pair->second);
    size_t grids = all->sheet->all.grid_count, same = 0, common = 0;
    for (size_t grid = 0; grid < grids; grid++) {
        same += a[grid].hash == b[grid].hash;
        common += a[grid].hash == b[grid].hash && a[grid].is_common;
    }
    return 2 * same > grids && 2 * common <= same ? same : 0;
}

static bool is_compared(const grade *row) {
    return row->own && row->own->standing && !grade_is_bundled(row);
}

static bool worked_together(const grade *a, const grade *b) {
    const char *team = a->own->record->doubts.team, *other = b->own->record->doubts.team;
    return a->work == b->work || (team && other && strcmp(team, other) == 0);
}

static void find_pairs(survey *all) {
    grade *rows = all->sheet->rows, *end = rows + all->sheet->count;
    for (grade *first = rows; first < end; first++) {
        for (grade *second = first + 1; is_compared(first) && second < end; second++) {
            suspect_pair pair = {first, second};
            if (is_compared(second) && !worked_together(first, second) &&
                suspect_agreement(all, &pair)) {
                *APPEND(all->pairs, all->pair_count) = pair;
            }
        }
    }
}

static void drop_explained_pairs(survey *all) {
    size_t kept = 0;
    for (size_t i = 0; i < all->pair_count; i++) {
        if (suspect_agreement(all, &all->pairs[i])) {
            all->pairs[kept++] = all->pairs[i];
        }
    }
    all->pair_count = kept;
}

/* ---- The strategies that everyone has ---- */

static bool is_in_question(const survey *all, size_t grid) {
    for (const suspect_pair *pair = all->pairs; pair < all->pairs + all->pair_count; pair++) {
        const match_moves *a = moves_of(all, pair->first), *b = moves_of(all, pair->second);
        if (a[grid].hash == b[grid].hash && !a[grid].is_common) {
            return true;
        }
    }
    return false;
}

/* Plays the strategy, or each one in the folder, on the grids that are still in question. */
static bool play_common(survey *all, contest *games, const char *name, desc_error *error) {
    if (all->pair_count == 0) {
        return true;
    }
    if (!contest_enter(games, (char *const *)&name, 1, FIND_MANY_IN_FOLDERS, error)) {
        return false;
    }
    order *orders = NULL;
    size_t count = 0;
    for (size_t grid = 0; grid < games->grids.count; grid++) {
        for (size_t i = 0; i < games->entrants.accepted && is_in_question(all, grid); i++) {
            *APPEND(orders, count) =
                (order){&games->entrants.items[i], .grid = &games->grids.items[grid]};
        }
    }
    batch matches = {PLAY_UNSTORED, count, orders,
                     .results = allocate(count, sizeof(match_result))};
    bool ok = dispatcher_play(&games->dispatcher, &matches, error);
    for (size_t i = 0; i < count; i++) {
        if (ok) {
            mark_as_common(all, (size_t)(orders[i].grid - games->grids.items),
                           hash_of(matches.results[i].moves));
        }
        result_free(&matches.results[i]);
    }
    free(matches.results);
    free(orders);
    drop_explained_pairs(all);
    return ok;
}

/* It makes the same moves in every language. */
static bool play_template(survey *all, contest *games, desc_error *error) {
    if (all->pair_count == 0) {
        return true;
    }
    scratch *space = scratch_create();
    char *folder = NULL;
    bool ok = scratch_add_folder(space, "template", &folder, error);
    char *path = ok ? path_join(folder, "template.c") : NULL;
    ok = ok && output_write(path, languages[LANGUAGE_C].template, error) &&
         play_common(all, games, path, error);
    free(path);
    free(folder);
    scratch_free(space);
    return ok;
}

static bool has_bundled(const grades *sheet, const char *name) {
    for (const graded_work *work = sheet->works; work < sheet->works + sheet->all.entrant_count;
         work++) {
        if (work->record->who.kind == COMPETITOR_BUNDLED && strcmp(work->name, name) == 0) {
            return true;
        }
    }
    return false;
}

static void use_entered(const survey *all) {
    const grades *sheet = all->sheet;
    for (const graded_work *work = sheet->works; work < sheet->works + sheet->all.entrant_count;
         work++) {
        bool is_common = work->record->is_bundled || work->record->doubts.only_starter;
        for (size_t grid = 0; is_common && grid < sheet->all.grid_count; grid++) {
            mark_as_common(all, grid, moves_at(all, work->standing->entrant)[grid].hash);
        }
    }
}

/* What cannot be played leaves more pairs to look at, and is no reason to hold back the marks. */
static void warn_unless(bool played, const char *what, const desc_error *error) {
    if (!played) {
        console_warn("same_moves_as does not allow for %s: %s", what, error->message);
    }
}

static bool play_the_rest(store *db, survey *all, const char *provided, desc_error *error) {
    contest games = {.config = config_default()};
    games.config.settings = all->sheet->all.settings;
    games.config.submissions.provided = string_copy_or_null(provided);
    dispatcher_init(&games.dispatcher, (dispatcher_options){.settings = &games.config.settings,
                                                            .jobs = usable_cores()});
    string_list names = {0};
    bool ok = recall_run_grids(db, all->sheet->all.run, &games.grids, error) &&
              bundled_names(BUNDLED_STRATEGIES, &names, error);
    if (ok && provided) {
        /* A folder that holds only headers fails too, and that is no trouble. */
        warn_unless(play_common(all, &games, provided, error) || path_is_folder(provided),
                    "the provided strategies", error);
    }
    if (ok) {
        warn_unless(play_template(all, &games, error), "the template", error);
    }
    for (size_t i = 0; ok && i < names.count; i++) {
        warn_unless(has_bundled(all->sheet, names.items[i]) ||
                        play_common(all, &games, names.items[i], error),
                    names.items[i], error);
    }
    string_list_free(&names);
    contest_free(&games);
    return ok;
}

static void name_other(grade *row, const grade *other, bool is_throughout) {
    row->is_same_throughout =
        is_throughout && (row->same_moves_as.count == 0 || row->is_same_throughout);
    if (row->same_moves_as.count < MAX_NAMED) {
        string_list_add(&row->same_moves_as, string_copy(other->name));
    }
}

bool same_moves_find(store *db, grades *sheet, const char *provided, desc_error *error) {
    const results *run = &sheet->all;
    survey all = {sheet,
                  .moves = allocate(run->entrant_count * run->grid_count, sizeof *all.moves)};
    bool ok = results_each_match(db, run, true, add_match, &all, error);
    if (ok) {
        use_entered(&all);
        find_pairs(&all);
        ok = all.pair_count == 0 || play_the_rest(db, &all, provided, error);
    }
    for (size_t i = 0; ok && i < all.pair_count; i++) {
        const suspect_pair *pair = &all.pairs[i];
        bool is_throughout = suspect_agreement(&all, pair) == run->grid_count;
        name_other(pair->first, pair->second, is_throughout);
        name_other(pair->second, pair->first, is_throughout);
    }
    free(all.pairs);
    free(all.moves);
    return ok;
}
