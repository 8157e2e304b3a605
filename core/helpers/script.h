/* The notes and marks of a planned game, kept until the real game reaches their steps. They are
 * only for show, so what does not fit is left out without an error. */
#pragma once

#include <stdarg.h>

#include <desc/strategy.h>

typedef struct desc_cue desc_cue;

/* Zeroed, it is empty. Cues are added in the order of their steps. */
typedef struct desc_script {
    desc_cue *cues;
    int32_t count, capacity, shown;
} desc_script;

void desc_script_note(desc_script *script, int64_t step, const char *format, va_list values)
    __attribute__((format(printf, 3, 0)));
void desc_script_mark(desc_script *script, int64_t step, desc_pos cell, int32_t kind);

/* Drops the cues of this step and later ones. */
void desc_script_cut(desc_script *script, int64_t step);

/* Passes the cues up to the view's step to its callbacks, each once. */
void desc_script_show(desc_script *script, const desc_view *view);

void desc_script_free(desc_script *script);
