#include "arena/inputs/replays/remarks.h"

#include <string.h>

#include "arena/base/memory.h"
#include "arena/base/safe_text.h"
#include "arena/match/protocol/commentary.h"

static const char *const mark_kinds[] = {"target", "path", "seen", "avoid", "clear"};

static json_t *append_to(json_t *root, const char *key, json_t *item) {
    if (!json_object_get(root, key)) {
        json_object_set_new(root, key, must(json_array()));
    }
    json_array_append_new(json_object_get(root, key), must(item));
    return item;
}

void remarks_to_json(const desc_bytes *commentary, json_t *root) {
    commentary_cursor at = {0};
    json_t *group = NULL; /* the marks of one kind that were made together */
    remark last = {.step = -1};
    for (remark next; commentary_read(commentary->data, commentary->size, &at, &next);) {
        json_int_t step = next.step;
        if (next.kind == REMARK_NOTE) {
            char *text = safe_lines(next.text, next.length);
            append_to(root, "notes", json_pack("{sIss}", "step", step, "text", text));
            free(text);
            continue;
        }
        if (next.kind == REMARK_DROPPED) {
            json_object_set_new(root, "dropped_from_move", must(json_integer(step + 1)));
            continue;
        }
        if (next.step != last.step || next.kind != last.kind) {
            group = append_to(root, "marks",
                              json_pack("{sIss}", "step", step, "kind", mark_kinds[next.kind]));
        }
        if (next.kind != REMARK_CLEAR) {
            append_to(group, "cells", json_pack("[ii]", next.cell.row, next.cell.col));
        }
        last = next;
    }
}

typedef struct packing {
    const replay *match;
    char *buffer;
    commentary_cursor at;
    int64_t dropped_from; /* the move, until that has been packed */
} packing;

static int64_t step_of(const json_t *item) {
    return json_integer_value(json_object_get(item, "step"));
}

/* Packs the remark that the rest were dropped, if it belongs before those of that step. */
static void pack_dropped(packing *into, int64_t step) {
    if (into->dropped_from > 0 && into->dropped_from <= step) {
        commentary_write(into->buffer, &into->at,
                         &(remark){into->dropped_from - 1, .kind = REMARK_DROPPED});
        into->dropped_from = 0;
    }
}

static void pack(packing *into, const remark *added) {
    if (added->step >= into->at.step && added->step <= into->match->result.steps &&
        desc_grid_contains(&into->match->grid, added->cell)) {
        pack_dropped(into, added->step);
        commentary_write(into->buffer, &into->at, added);
    }
}

static void pack_note(packing *into, const json_t *item) {
    const char *text = json_string_value(json_object_get(item, "text"));
    if (text) {
        pack(into, &(remark){step_of(item), REMARK_NOTE, .text = text, .length = strlen(text)});
    }
}

static void pack_marks(packing *into, json_t *item) {
    const char *kind = json_string_value(json_object_get(item, "kind"));
    remark mark = {.step = step_of(item)};
    while (kind && mark.kind < REMARK_NOTE && strcmp(kind, mark_kinds[mark.kind]) != 0) {
        mark.kind++;
    }
    if (mark.kind == REMARK_CLEAR) {
        pack(into, &mark);
    }
    const json_t *cells = json_object_get(item, "cells");
    for (size_t i = 0; kind && mark.kind < REMARK_CLEAR && i < json_array_size(cells); i++) {
        if (json_unpack(json_array_get(cells, i), "[ii]", &mark.cell.row, &mark.cell.col) == 0) {
            pack(into, &mark);
        }
    }
}

void remarks_from_json(const json_t *root, replay *match) {
    const json_t *notes = json_object_get(root, "notes");
    const json_t *marks = json_object_get(root, "marks");
    packing into = {.match = match,
                    .buffer = must(malloc(COMMENTARY_MAX_BYTES)),
                    .dropped_from = json_integer_value(json_object_get(root, "dropped_from_move"))};
    /* Each list is in order of steps, and the commentary interleaves the two. */
    for (size_t note = 0, mark = 0; json_array_get(notes, note) || json_array_get(marks, mark);) {
        json_t *next_note = json_array_get(notes, note);
        json_t *next_marks = json_array_get(marks, mark);
        if (next_note && (!next_marks || step_of(next_note) <= step_of(next_marks))) {
            pack_note(&into, next_note);
            note++;
        } else {
            pack_marks(&into, next_marks);
            mark++;
        }
    }
    pack_dropped(&into, match->result.steps + 1);
    free(match->result.commentary.data);
    match->result.commentary =
        (desc_bytes){bytes_copy(into.buffer, into.at.offset), into.at.offset};
    free(into.buffer);
}
