#include "core/helpers/script.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* With notes of a line each, about what the arena keeps of a match. */
enum { MAX_CUES = 1 << 14, MAX_NOTE = 200 };

struct desc_cue {
    int64_t step;
    char *note; /* NULL for a mark */
    desc_pos cell;
    int32_t kind;
};

/* NULL if there is no room. */
static desc_cue *add_cue(desc_script *script, int64_t step) {
    if (script->count == MAX_CUES) {
        return NULL;
    }
    if (script->count == script->capacity) {
        int32_t capacity = script->capacity ? 2 * script->capacity : 256;
        desc_cue *cues = realloc(script->cues, (size_t)capacity * sizeof *cues);
        if (!cues) {
            return NULL;
        }
        script->cues = cues;
        script->capacity = capacity;
    }
    desc_cue *cue = &script->cues[script->count++];
    *cue = (desc_cue){.step = step};
    return cue;
}

void desc_script_note(desc_script *script, int64_t step, const char *format, va_list values) {
    desc_cue *cue = add_cue(script, step);
    if (cue) {
        char text[MAX_NOTE + 1] = "";
        vsnprintf(text, sizeof text, format, values);
        cue->note = strdup(text);
        script->count -= !cue->note;
    }
}

void desc_script_mark(desc_script *script, int64_t step, desc_pos cell, int32_t kind) {
    desc_cue *cue = add_cue(script, step);
    if (cue) {
        cue->cell = cell;
        cue->kind = kind;
    }
}

void desc_script_cut(desc_script *script, int64_t step) {
    while (script->count > 0 && script->cues[script->count - 1].step >= step) {
        free(script->cues[--script->count].note);
    }
    if (script->shown > script->count) {
        script->shown = script->count;
    }
}

void desc_script_show(desc_script *script, const desc_view *view) {
    while (script->shown < script->count && script->cues[script->shown].step <= view->steps) {
        const desc_cue *cue = &script->cues[script->shown++];
        if (script->shown == MAX_CUES) {
            view->clear_marks(view);
            view->note(view, "(too long a game for further notes)");
        } else if (cue->note) {
            view->clear_marks(view);
            view->note(view, cue->note);
        } else {
            view->mark(view, cue->cell, cue->kind);
        }
    }
}

void desc_script_free(desc_script *script) {
    desc_script_cut(script, 0);
    free(script->cues);
    *script = (desc_script){0};
}
