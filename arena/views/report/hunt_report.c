#include "arena/views/report/hunt_report.h"

#include <inttypes.h>

#include "arena/base/console.h"
#include "arena/base/json.h"
#include "arena/base/safe_text.h"
#include "arena/views/report/fault_hints.h"
#include "arena/views/report/hints.h"
#include "core/game/position.h"

typedef struct hunt_view {
    const contest *games;
    const hunt_words *typed;
    const char *strategy, *rival; /* as they are shown */
} hunt_view;

static double share_of(const example *shown, int64_t score) {
    return desc_share((double)score, shown->idle, shown->bound);
}

static char *loss_in_words(const hunt_view *view, const example *shown) {
    const match_result *result = &shown->result;
    char *words =
        string_format("%s scores %" PRId64 " and %s %" PRId64 ", a share of %.2f against %.2f; it ",
                      view->strategy, result->score, view->rival, shown->rival_score,
                      share_of(shown, result->score), share_of(shown, shown->rival_score));
    string_append(&words, "%s after %" PRId64 " move%s",
                  result->outcome == DESC_CLEARED      ? "clears the grid"
                  : result->outcome == DESC_STEP_LIMIT ? "meets the step limit"
                  : shown->is_shut_in                  ? "shuts itself in"
                  : result->outcome == DESC_STUCK      ? "is stuck"
                                                       : "stops",
                  result->steps, plural(result->steps));
    if (result->leftover > 0) {
        string_append(&words, ", with %" PRId64 " spam left", result->leftover);
    }
    return words;
}

static bool is_unsteady(const finding *each) {
    return each->repeats < each->replays;
}

static char *detail_of(const hunt_view *view, const finding *each) {
    const match_result *result = &each->simplest.result;
    char *detail =
        each->kind == FINDING_LOSS
            ? loss_in_words(view, &each->simplest)
            : string_copy(each->kind == FINDING_FAULT ? result->detail : result->warning);
    if (is_unsteady(each)) {
        string_append(&detail, " (unsteady: it showed in %d of %d more matches on this grid)",
                      each->repeats, each->replays);
    }
    return detail;
}

static char *command_of(const hunt_view *view, const finding *each) {
    char *hint = hint_start(each->kind == FINDING_LOSS ? "analyse" : "play");
    const match_result *result = &each->simplest.result;
    bool sanitized =
        each->kind != FINDING_LOSS &&
        hint_wants_sanitizer(each->kind == FINDING_FAULT ? result->detail : result->warning,
                             view->games->entrants.items->source);
    char *flags = string_format("%s%s", view->typed->flags, sanitized ? " --sanitize" : "");
    hint_add_operands(&hint, view->typed->strategy, each->path, flags);
    free(flags);
    return hint;
}

/* ---- As data ---- */

static json_t *finding_json(const hunt_view *view, const finding *each) {
    const example *shown = &each->simplest;
    char *detail = detail_of(view, each), *command = command_of(view, each);
    json_t *object = must(json_pack("{ss so so so si si sI sb sb}", "kind", finding_name(each),
                                    "grid", json_text(each->path), "detail", json_text(detail),
                                    "command", json_text(command), "rows", shown->grid.rows, "cols",
                                    shown->grid.cols, "score", (json_int_t)shown->result.score,
                                    "shrunk", each->is_shrunk, "unsteady", is_unsteady(each)));
    if (each->kind == FINDING_LOSS) {
        json_object_update_new(
            object, must(json_pack("{sI sf sf}", "rival_score", (json_int_t)shown->rival_score,
                                   "share", share_of(shown, shown->result.score), "rival_share",
                                   share_of(shown, shown->rival_score))));
    }
    free(command);
    free(detail);
    return object;
}

static void print_json(const hunt_view *view, const hunt_result *result) {
    json_t *findings = must(json_array()), *warnings = must(json_array());
    for (size_t i = 0; i < result->found.count; i++) {
        const finding *each = &result->found.items[i];
        json_array_append_new(each->kind == FINDING_WARNING ? warnings : findings,
                              finding_json(view, each));
    }
    json_print(stdout,
               must(json_pack("{so so sI so so}", "strategy", json_text(view->strategy), "rival",
                              json_text(view->rival), "matches", (json_int_t)result->searched,
                              "findings", findings, "warnings", warnings)));
}

static void print_rows(const hunt_view *view, const catalogue *found, output_format format) {
    static const column columns[] = {{"kind", COLUMN_TEXT},
                                     {"grid", COLUMN_TEXT},
                                     {"detail", COLUMN_TEXT},
                                     {"command", COLUMN_TEXT}};
    table *rows = table_start(stdout, format, columns, COUNT_OF(columns));
    for (const finding *each = found->items; each < found->items + found->count; each++) {
        char *detail = detail_of(view, each), *command = command_of(view, each);
        table_add_text(rows, finding_name(each));
        table_add_text(rows, each->path);
        table_add_text(rows, detail);
        table_add_text(rows, command);
        free(command);
        free(detail);
    }
    table_finish(rows);
}

/* ---- As text ---- */

static void draw_row(const desc_view *view, int32_t row) {
    fputs("    ", stdout);
    for (desc_pos at = {row, 0}; at.col < view->cols; at.col++) {
        putchar(desc_same_cell(at, desc_head(view, DESC_HEAD_A)) ? 'A'
                : desc_same_cell(at, desc_head(view, DESC_HEAD_B))
                    ? 'B'
                    : desc_cell_symbol(desc_cell(view, at)));
    }
}

/* The start, and beside it the end if there were moves and there is room. */
static void draw(const example *shown, const desc_rules *rules) {
    enum { MAX_ROWS = 40, MAX_COLS = 76, MAX_COLS_OF_TWO = 28 };
    const desc_grid *grid = &shown->grid;
    int64_t steps = shown->result.steps;
    if (grid->rows > MAX_ROWS || grid->cols > MAX_COLS) {
        printf("    too large to draw; spam: %d, walls: %d\n", desc_grid_count(grid, DESC_SPAM),
               desc_grid_count(grid, DESC_WALL));
        return;
    }
    desc_rules exact = desc_rules_on(rules, grid);
    desc_position start, end;
    if (!desc_position_start(&start, grid, &exact) || !desc_position_start(&end, grid, &exact)) {
        out_of_memory();
    }
    desc_position_play_letters(&end, shown->result.moves, (size_t)steps);
    for (int32_t row = 0; row < grid->rows; row++) {
        draw_row(&start.view, row);
        if (steps > 0 && grid->cols <= MAX_COLS_OF_TWO) {
            draw_row(&end.view, row);
            if (row == 0) {
                printf("  after move %" PRId64, steps);
            }
        }
        putchar('\n');
    }
    desc_position_free(&end);
    desc_position_free(&start);
}

static void print_finding(const hunt_view *view, const finding *each) {
    const desc_grid *grid = &each->simplest.grid;
    char *detail = detail_of(view, each), *command = command_of(view, each);
    console_print(stdout, "%s on a grid of %dx%d%s\n  %s\n\n", finding_name(each), grid->rows,
                  grid->cols, each->is_shrunk ? "" : ", not fully shrunk", detail);
    draw(&each->simplest, &view->games->config.settings.rules.game);
    console_print(stdout, "\n  %s\n\n", command);
    free(command);
    free(detail);
}

static void print_text(const hunt_view *view, const hunt_plan *plan, const hunt_result *result) {
    const catalogue *found = &result->found;
    long long faults = 0;
    bool has_loss = false;
    for (const finding *each = found->items; each < found->items + found->count; each++) {
        print_finding(view, each);
        faults += each->kind == FINDING_FAULT;
        has_loss |= each->kind == FINDING_LOSS;
    }
    char *count = faults ? string_format("%lld", faults) : string_copy("no");
    console_print(stdout, "%s: %s fault%s and %s loss against %s in %" PRId64 " match%s",
                  view->strategy, count, faults > 1 ? "s" : "", has_loss ? "a" : "no", view->rival,
                  result->searched, result->searched == 1 ? "" : "es");
    free(count);
    if (result->kept_grids > 0) {
        printf(" and on %zu saved grid%s", result->kept_grids,
               plural((long long)result->kept_grids));
    }
    puts(".");
    if (found->count > 0) {
        char *hint = hint_start("run"), *flags = string_copy(" -g");
        hint_add(&flags, plan->folder);
        string_append(&flags, " --strict%s", view->typed->flags);
        hint_add_operands(&hint, view->typed->strategy, view->typed->rival, flags);
        console_print(stdout, "After a change, play the saved grids again: %s\n", hint);
        free(flags);
        free(hint);
    }
}

void hunt_print(const contest *games, const hunt_plan *plan, const hunt_result *result,
                const hunt_words *typed, output_format format) {
    hunt_view view = {games, typed, games->entrants.items[0].name, games->entrants.items[1].name};
    if (format == FORMAT_JSON) {
        print_json(&view, result);
    } else if (format == FORMAT_TABLE) {
        print_text(&view, plan, result);
    } else {
        print_rows(&view, &result->found, format);
    }
}
