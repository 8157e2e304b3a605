/* `desc._native`, the part of the `desc` module that is in C. desc/__init__.pyi documents what
 * users see of it, and gives it its docstrings; desc/_native.pyi has the rest.
 *
 * It keeps to the limited API of Python 3.10, and asks nothing of the operating system.
 *
 * No use of it may crash the process. So arguments are converted first, since that can run Python
 * code, and no pointer into a position is held across an allocation, which can run a finalizer. */
#pragma once

#ifndef IN_HOST
#define Py_LIMITED_API 0x030A0000
#endif
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <stdlib.h>
#include <string.h>

#include <desc/game.h>
#include <desc/plan.h>

#include "core/base/error.h"

/* A View or a Game, or the start of a Plan. The last two are Views too. */
typedef struct view_object {
    PyObject ob_base;
    const desc_view *view; /* lasts as long as the object */
    desc_game *game;       /* a Game's own; otherwise NULL */
    PyObject *context;     /* a Context of desc/_context.py, which copies share */
    PyObject *kept;        /* what `view` or its callbacks point into, or NULL */
} view_object;

extern PyType_Spec view_spec, game_spec, plan_spec, search_spec;
extern PyTypeObject *view_type, *game_type, *plan_type, *search_type;

PyMODINIT_FUNC PyInit__native(void);

static inline view_object *as_view(PyObject *self) {
    return (view_object *)self;
}

static inline const desc_view *view_of(PyObject *self) {
    return as_view(self)->view;
}

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Rows of the tables of a type or of the module. `owner` is its name in docstrings.h. */
#define METHOD(owner, name, function, kind)                                                        \
    {#name, (PyCFunction)(void (*)(void))(function), kind, DOC_##owner##_##name}
#define ATTRIBUTE(owner, title) {.name = #title, .get = get_##title, .doc = DOC_##owner##_##title}
#define WITH_KEYWORDS (METH_VARARGS | METH_KEYWORDS)
#define SEALED (Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE)

/* ---- convert.c: the readers suit "O&", and raise an exception when they return 0 ---- */

int read_int(PyObject *object, void *int32);
int read_cell(PyObject *object, void *pos);
int read_view(PyObject *object, void *view_pointer);
bool read_below(PyObject *object, int32_t limit, const char *what, int32_t *value);
bool read_mark(PyObject *args, PyObject *keywords, desc_pos *cell, int32_t *kind);
/* Any object, as `print` would show it, in UTF-8 bytes. */
PyObject *read_note(PyObject *object);

PyObject *cell_object(desc_pos cell);
/* A tuple of the fields of desc.Rules. */
PyObject *rules_object(const desc_rules *rules);
/* Adds moves that end in DESC_STOP to a list, and returns the list, or NULL having released it. */
PyObject *append_moves(PyObject *list, const desc_move *moves);
/* Takes over both, either of which may be NULL. Returns as above. */
PyObject *append_new(PyObject *list, PyObject *item);

/* Raises a ValueError, and returns NULL. */
PyObject *raise_error(const desc_error *error);

/* Calls a function of one of the package's modules, such as "desc._games", with `self` before the
 * arguments. `args` and `keywords` may be NULL. */
PyObject *call_python(const char *module, const char *function, PyObject *self, PyObject *args,
                      PyObject *keywords);

/* ---- view.c ---- */

bool view_prepare(void);

/* An object of `type` for a view that outlasts it, or that its caller then gives it to keep. */
PyObject *view_create(PyTypeObject *type, const desc_view *view, PyObject *context);
void view_release(PyObject *self);

/* The last step of a tp_dealloc. */
void object_free(PyObject *self);

/* ---- game.c ---- */

/* Takes over `game`, which is NULL if memory ran out. */
PyObject *game_create(desc_game *game, PyObject *context);
PyObject *game_copy(PyObject *view, PyObject *unused);

/* ---- search.c ---- */

/* Enough of a position to notice, in constant time, that a search no longer applies to it. */
typedef struct position_key {
    int64_t steps, score;
    int32_t rows, cols, length, spam_left;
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

/* ---- grids.c and match.c: what the package's Python calls ---- */

/* The notes and marks that desc.play keeps, which are about as many as the arena does. */
enum { MAX_REMARKS = 200000 };

extern PyMethodDef grid_functions[], match_functions[];

/* Ends in an empty row. bundled.c has the table, and the host an empty one. */
typedef struct bundled_strategy {
    const char *name;
    const desc_strategy *plugin;
} bundled_strategy;

extern const bundled_strategy bundled_strategies[];
