#include "arena/views/report/mistakes.h"

#include <inttypes.h>
#include <string.h>

#include "arena/base/json.h"
#include "arena/base/memory.h"
#include "arena/base/safe_text.h"
#include "arena/inputs/replays/analysis_json.h"
#include "arena/views/text/paragraphs.h"
#include "core/base/numbers.h"

enum { MOST_SHOWN = 10, LARGE_GRID = 64 * 64 };

/* ---- As data ---- */

static void print_json(const replay *match) {
    json_t *root =
        must(json_pack("{so so ss ss}", "strategy", json_text(match->strategy), "grid",
                       json_text(match->grid_name), "outcome",
                       desc_outcome_names[match->result.outcome], "moves", match->result.moves));
    json_object_update_new(root, analysis_to_json(match->analysis));
    json_print(stdout, root);
}

static void print_csv(const desc_analysis *analysis) {
    static const column columns[] = {{"move", COLUMN_NUMBER}, {"last_move", COLUMN_NUMBER},
                                     {"cost", COLUMN_NUMBER}, {"proved", COLUMN_BOOLEAN},
                                     {"reason", COLUMN_TEXT}, {"better_score", COLUMN_NUMBER},
                                     {"better", COLUMN_TEXT}};
    table *rows = table_start(stdout, FORMAT_CSV, columns, COUNT_OF(columns));
    for (size_t i = 0; i < analysis->count; i++) {
        const desc_mistake *mistake = &analysis->mistakes[i];
        table_add_integer(rows, mistake->move);
        table_add_integer(rows, mistake->last_move);
        table_add_integer(rows, mistake->cost);
        table_add_text(rows, mistake->is_proved ? "true" : "false");
        table_add_text(rows, mistake->reason);
        table_add_integer(rows, mistake->better_score);
        table_add_text(rows, mistake->better);
    }
    table_finish(rows);
}

/* ---- For people ---- */

static int by_cost(const void *a, const void *b) {
    const desc_mistake *one = a, *other = b;
    if (one->cost != other->cost) {
        return one->cost > other->cost ? -1 : 1;
    }
    return (one->move > other->move) - (one->move < other->move);
}

static size_t count_proved(const desc_analysis *analysis) {
    size_t proved = 0;
    for (size_t i = 0; i < analysis->count; i++) {
        proved += analysis->mistakes[i].is_proved;
    }
    return proved;
}

static void print_lines(const desc_mistake *mistakes, size_t count, bool marks_proofs,
                        output_format format) {
    int label_width = 0, cost_width = snprintf(NULL, 0, "%" PRId64, -mistakes[0].cost);
    for (size_t i = 0; i < count; i++) {
        label_width = DESC_MAX(label_width, (int)strlen(desc_label_of(&mistakes[i]).text));
    }
    for (const desc_mistake *each = mistakes; each < mistakes + count; each++) {
        char *words =
            string_format("%s%s", each->reason, marks_proofs && each->is_proved ? " (proved)" : "");
        if (format == FORMAT_MARKDOWN) {
            printf("- %s, %" PRId64 ": %s\n", desc_label_of(each).text, -each->cost, words);
        } else {
            int used = printf("%-*s   %*" PRId64 "   ", label_width, desc_label_of(each).text,
                              cost_width, -each->cost);
            paragraphs_print(stdout, words, used);
        }
        free(words);
    }
    if (format == FORMAT_MARKDOWN) {
        putchar('\n');
    }
}

static void print_mistakes(const desc_analysis *analysis, output_format format, bool all) {
    size_t size = sizeof(desc_mistake), count = analysis->count;
    desc_mistake *sorted = memcpy(allocate(count, size), analysis->mistakes, count * size);
    qsort(sorted, count, size, by_cost);
    size_t shown = all || count <= MOST_SHOWN + 1 ? count : MOST_SHOWN;
    bool is_exact = count_proved(analysis) == count;
    print_lines(sorted, shown, !is_exact, format);
    int64_t rest = 0;
    for (size_t i = shown; i < count; i++) {
        rest += sorted[i].cost;
    }
    free(sorted);
    if (shown < count) {
        table_remark(stdout, format, "%zu more mistakes cost %" PRId64 " in all; --all lists them.",
                     count - shown, rest);
    }
    if (is_exact) {
        table_remark(stdout, format, "Every value is proved, so these costs are exact.");
    } else {
        table_remark(stdout, format,
                     "%" PRId64
                     " is %s best. Costs not proved are estimates; --time improves them.",
                     analysis->best, analysis->is_best_proved ? "proved" : "not proved");
    }
}

void mistakes_print(const replay *match, output_format format, bool all) {
    const desc_analysis *analysis = match->analysis;
    if (format == FORMAT_JSON) {
        print_json(match);
    } else if (format == FORMAT_CSV) {
        print_csv(analysis);
    } else if (analysis->count == 0) {
        table_remark(stdout, format, "%s on %s: %" PRId64 ", %s.", match->strategy,
                     match->grid_name, analysis->score,
                     analysis->is_best_proved ? "which is proved best"
                                              : "and no better game was found");
    } else {
        table_remark(stdout, format, "%s on %s: %" PRId64 ", where %" PRId64 " was to be had.",
                     match->strategy, match->grid_name, analysis->score, analysis->best);
        print_mistakes(analysis, format, all);
        if (match->grid.rows * match->grid.cols > LARGE_GRID &&
            count_proved(analysis) < analysis->count) {
            table_remark(stdout, format,
                         "On a grid this large, searches differ by more than most moves cost.");
        }
    }
}
