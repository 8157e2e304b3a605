#include "arena/views/terminal/frame.h"

#include <inttypes.h>
#include <string.h>

#include "arena/base/memory.h"
#include "arena/base/safe_text.h"
#include "arena/base/value.h"
#include "arena/match/printed.h"
#include "arena/match/protocol/commentary.h"
#include "arena/match/timeline.h"
#include "core/formats/grid_file.h"

static void print_cells(FILE *out, const desc_view *view) {
    desc_grid cells = {view->rows, view->cols, view->stride, (uint8_t *)view->cells};
    char *text = must(desc_grid_format(&cells));
    for (int32_t head = DESC_HEAD_A; head <= DESC_HEAD_B; head++) {
        desc_pos at = desc_head(view, head);
        text[at.row * (view->cols + 1) + at.col] = "AB"[head];
    }
    fputs(text, out);
    free(text);
}

static void print_unless_empty(FILE *out, const char *label, const char *text) {
    if (*text) {
        char *safe = safe_line(text);
        fprintf(out, "%-8s %s\n", label, safe);
        free(safe);
    }
}

static char *title_of(const replay *match) {
    char *title = string_format("%s on %s", match->strategy, match->grid_name);
    char *safe = safe_line(title);
    free(title);
    return safe;
}

static void print_dropped(FILE *out, int64_t move) {
    if (move > 0) {
        fprintf(out, "dropped  notes and marks from move %" PRId64 " on, past the cap of %s\n",
                move, format_memory(COMMENTARY_MAX_BYTES).text);
    }
}

static void print_output(FILE *out, const match_result *result, int64_t step) {
    char *text = printed_at(result, step);
    for (char *rest = text; rest;) {
        fprintf(out, "printed  %s\n", strsep(&rest, "\n"));
    }
    free(text);
}

static void print_analysis(FILE *out, const desc_analysis *analysis, int64_t step) {
    fprintf(out, "value    %" PRId64 "%s\n", desc_value_after(analysis, step),
            desc_is_value_proved(analysis, step) ? " (proved)" : "");
    const desc_mistake *mistake = desc_mistake_at(analysis, step);
    if (mistake) {
        char *text = string_format("%s, %" PRId64 ": %s", desc_label_of(mistake).text,
                                   -mistake->cost, mistake->reason);
        print_unless_empty(out, "mistake", text);
        free(text);
    }
}

void frame_print(FILE *out, const replay *match, int64_t frame) {
    timeline *line = timeline_create(match);
    timeline_seek(line, frame);
    const desc_view *view = timeline_view(line);
    char *title = title_of(match);

    print_cells(out, view);
    fprintf(out, "\nmatch    %s\n", title);
    fprintf(out, "step     %" PRId64 " of %" PRId64 "\n", view->steps, match->result.steps);
    fprintf(out, "score    %" PRId64 " (%d crunched, %d leftover)\n", timeline_score(line),
            view->length - 2, view->spam_left);
    if (match->analysis) {
        print_analysis(out, match->analysis, view->steps);
    }
    if (timeline_is_at_end(line)) {
        print_unless_empty(out, "outcome", desc_outcome_names[match->result.outcome]);
        print_unless_empty(out, "detail", match->result.detail);
    }
    print_unless_empty(out, "note", timeline_note(line));
    print_dropped(out, timeline_dropped_from(line));
    print_output(out, &match->result, view->steps);

    free(title);
    timeline_free(line);
}

void frame_print_summary(FILE *out, const replay *match) {
    const match_result *result = &match->result;
    char *title = title_of(match);
    fprintf(out,
            "%s: %s, score %" PRId64 " (%" PRId64 " crunched, %" PRId64 " leftover, %" PRId64
            " step%s)\n",
            title, desc_outcome_names[result->outcome], result->score, result->crunched,
            result->leftover, result->steps, plural(result->steps));
    print_unless_empty(out, "detail", result->detail);
    print_dropped(out, commentary_dropped_from(result->commentary.data, result->commentary.size));
    free(title);
}

void frame_print_difference(FILE *out, const replay *one, const replay *other) {
    int64_t move = first_difference(one, other);
    if (move > 0) {
        fprintf(out, "They first differ at move %" PRId64 ".\n", move);
    } else {
        fputs("They make the same moves.\n", out);
    }
}
