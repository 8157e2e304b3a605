#include "tests/support/strategies.h"

#include <criterion/criterion.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/formats/file.h"
#include "core/game/position.h"
#include "tests/support/files.h"
#include "tests/support/grids.h"

enum { MAX_PARAMS = 16, DEFAULT_CPU_US = 10000000 };

typedef struct recording {
    FILE *notes;
    int64_t *marks;
} recording;

static void record_note(const desc_view *view, const char *text) {
    const recording *record = view->host;
    fprintf(record->notes, "%lld: %s\n", (long long)view->steps, text);
}

/* A passing cr_assert is slow, so the checks made for each mark and move only call it to fail. */
static void record_mark(const desc_view *view, desc_pos cell, int32_t kind) {
    const recording *record = view->host;
    if (cell.row < 0 || cell.row >= view->rows || cell.col < 0 || cell.col >= view->cols ||
        kind < DESC_MARK_TARGET || kind > DESC_MARK_AVOID) {
        cr_assert_fail("a mark of kind %d at %d,%d", kind, cell.row, cell.col);
    }
    record->marks[kind]++;
}

static void choose_params(const desc_strategy *strategy, match_setup setup, double *values) {
    bool found = !setup.param;
    cr_assert(strategy->param_count <= MAX_PARAMS);
    for (uint32_t i = 0; i < strategy->param_count; i++) {
        bool named = setup.param && strcmp(strategy->params[i].name, setup.param) == 0;
        values[i] = named ? setup.value : strategy->params[i].fallback;
        found |= named;
    }
    cr_assert(found, "no parameter named %s", setup.param);
}

static void play_to_the_end(const desc_strategy *strategy, desc_position *position, FILE *moves) {
    const desc_view *view = &position->view;
    void *state = strategy->start ? strategy->start(view) : NULL;
    while (desc_is_open(view)) {
        desc_move move = strategy->move(state, view);
        if (move == DESC_STOP) {
            break;
        }
        if (!desc_is_legal(view, move)) {
            cr_assert_fail("illegal move %d at step %lld", move, (long long)view->steps);
        }
        desc_position_play(position, move);
        fputc(desc_move_letter(move), moves);
    }
    if (strategy->finish) {
        strategy->finish(state, view);
    }
}

played_match play_plugin(const desc_strategy *strategy, const desc_grid *grid, match_setup setup) {
    desc_rules rules = setup.rules ? *setup.rules : desc_rules_default();
    played_match match = {.idle_score = desc_idle_score(&rules, desc_grid_count(grid, DESC_SPAM))};
    double params[MAX_PARAMS];
    choose_params(strategy, setup, params);
    char *moves, *notes;
    size_t moves_size, notes_size;
    FILE *move_log = open_memstream(&moves, &moves_size);
    recording record = {open_memstream(&notes, &notes_size), match.marks};
    desc_position position;
    cr_assert(move_log && record.notes && desc_position_start(&position, grid, &rules));

    desc_view *view = &position.view;
    view->params = params;
    view->seed = setup.seed;
    view->cpu_limit_us = setup.cpu_limit_us ? setup.cpu_limit_us : DEFAULT_CPU_US;
    view->memory_limit_bytes = 512 * DESC_MIB;
    view->note = record_note;
    view->mark = record_mark;
    view->host = &record;
    play_to_the_end(strategy, &position, move_log);

    fclose(move_log);
    fclose(record.notes);
    match.moves = until_test_ends(moves);
    match.notes = until_test_ends(notes);
    match.score = view->score;
    match.steps = view->steps;
    match.spam_left = view->spam_left;
    desc_position_free(&position);
    return match;
}

played_match play_strategy(const char *name, const desc_grid *grid, match_setup setup) {
    void *library = dlopen(build_path(text_of("tests/strategies/%s.so", name)), RTLD_NOW);
    cr_assert(library, "%s", dlerror());
    played_match match = play_plugin(dlsym(library, "desc_plugin"), grid, setup);
    dlclose(library);
    return match;
}

played_match play_strategy_on(const char *name, const char *grid_text, match_setup setup) {
    desc_grid grid = grid_of(grid_text);
    played_match match = play_strategy(name, &grid, setup);
    desc_grid_free(&grid);
    return match;
}

double reference_share(const char *name, const char *prefix, match_setup setup) {
    char *table = until_test_ends(strdup(file_text("tests/data/reference/suite.tsv")));
    double sum = 0;
    int count = 0;
    strsep(&table, "\n");
    for (char *row; (row = strsep(&table, "\n")) && *row;) {
        if (strncmp(row, prefix, strlen(prefix)) == 0) {
            double bound = strtod(strrchr(row, '\t'), NULL);
            const char *path = text_of("tests/data/reference/suite/%s.grid", strsep(&row, "\t"));
            played_match match = play_strategy_on(name, file_text(path), setup);
            sum += (double)(match.score - match.idle_score) / (bound - (double)match.idle_score);
            count++;
        }
    }
    cr_assert(count > 0, "no reference grid begins with %s", prefix);
    return sum / count;
}

played_match play_drawn(const char *name, const char *grid) {
    return play_strategy_on(name, grid, (match_setup){0});
}

const char cut_off_grid[] = "..******....\n"
                            "###.####....\n"
                            "###*####....\n"
                            "###*########";
