/* Paces, with a note and 1,000 marks on every move, and crashes at move 400. */
#include <stdio.h>
#include <stdlib.h>

#include "tests/plugins/plugin.h"

static desc_move move(void *state, const desc_view *view) {
    (void)state;
    char note[32];
    snprintf(note, sizeof note, "before move %03d", (int)view->steps + 1);
    view->note(view, note);
    for (int i = 0; i < 1000; i++) {
        view->mark(view, (desc_pos){0, 7}, DESC_MARK_SEEN);
    }
    if (view->steps == 399) {
        abort();
    }
    return view->steps % 2 ? desc_move_of(DESC_HEAD_B, DESC_WEST)
                           : desc_move_of(DESC_HEAD_A, DESC_EAST);
}

PLUGIN(.move = move);
