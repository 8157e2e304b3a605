/* The `desc` module. desc.pyi documents it as its users see it.
 *
 * No use of it may crash the process. So arguments are converted first, since that can run Python
 * code, and no pointer into a position is held across an allocation, which can run a finalizer. */
#pragma once

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <desc/game.h>
#include <desc/plan.h>

/* A View, or the start of a Game or a Plan, which are Views too. */
typedef struct view_object {
    PyObject ob_base;
    const desc_view *view; /* lasts as long as the object */
} view_object;

extern PyTypeObject view_type, game_type, plan_type, search_type, rules_type;

PyObject *module_create(void);

/* ---- convert.c: the readers suit "O&", and raise an exception when they return 0 ---- */

int read_int(PyObject *object, void *int32);
int read_cell(PyObject *object, void *pos);
int read_view(PyObject *object, void *view_pointer);
bool read_below(PyObject *object, int32_t limit, const char *what, int32_t *value);
bool read_mark(PyObject *args, PyObject *keywords, desc_pos *cell, int32_t *kind);
/* Any object, as `print` would show it, in UTF-8 bytes. */
PyObject *read_note(PyObject *object);

PyObject *cell_object(desc_pos cell);
/* Adds moves that end in DESC_STOP to a list, and returns the list, or NULL having released it. */
PyObject *append_moves(PyObject *list, const desc_move *moves);
/* Takes over both, either of which may be NULL. Returns as above. */
PyObject *append_new(PyObject *list, PyObject *item);

/* For a method table, whose type is that of the commonest kind of method. */
#define WITH_KEYWORDS(function)                                                                    \
    (PyCFunction)(void (*)(void))(function), METH_VARARGS | METH_KEYWORDS

static inline const desc_view *view_of(PyObject *self) {
    return ((view_object *)self)->view;
}

/* ---- view.c ---- */

bool view_prepare(void);

/* The match's own view, which must then last as long as the process. Takes over `params`. */
PyObject *view_of_match(const desc_view *view, PyObject *params);

/* ---- game.c ---- */

PyObject *game_copy(PyObject *view, PyObject *unused);

/* ---- search.c ---- */

/* Enough of a position to notice, in constant time, that a search no longer applies to it. */
typedef struct position_key {
    int64_t steps, score;
    desc_pos heads[2];
} position_key;

position_key position_key_of(const desc_view *view);
bool position_is(const desc_view *view, const position_key *key);

/* The paths of a plan, which only its latest search may use. */
typedef struct shared_paths {
    desc_paths *paths;
    uint64_t searches;
} shared_paths;

/* Begins a search on a View, with paths of its own unless `shared` is given. */
PyObject *search_start(PyObject *view, shared_paths *shared, PyObject *args, PyObject *keywords);
PyObject *search_room(PyObject *view, shared_paths *shared, PyObject *args, PyObject *keywords);
