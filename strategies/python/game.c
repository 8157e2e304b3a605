/* desc.Game: <desc/game.h>. */
#include "module.h"

#include "core/game/game.h"
#include "docstrings.h"

static desc_game *game_of(PyObject *self) {
    return as_view(self)->game;
}

PyObject *game_create(desc_game *game, PyObject *context) {
    PyObject *self = game ? view_create(game_type, desc_game_view(game), context) : NULL;
    if (!self) {
        desc_game_free(game);
        return PyErr_NoMemory();
    }
    as_view(self)->game = game;
    return self;
}

PyObject *game_copy(PyObject *view, PyObject *Py_UNUSED(unused)) {
    return game_create(desc_game_copy(view_of(view)), as_view(view)->context);
}

static PyObject *copy_with_moves(PyObject *self, PyObject *Py_UNUSED(unused)) {
    return game_create(desc_game_clone(game_of(self)), as_view(self)->context);
}

static PyObject *create(PyTypeObject *type, PyObject *args, PyObject *keywords) {
    return call_python("desc._games", "Game", (PyObject *)type, args, keywords);
}

static PyObject *play(PyObject *self, PyObject *given) {
    desc_move move;
    if (!read_int(given, &move)) {
        return NULL;
    }
    if (!desc_is_legal(view_of(self), move) || desc_is_over(view_of(self))) {
        return Py_NewRef(Py_False);
    }
    return desc_game_play(game_of(self), move) ? Py_NewRef(Py_True) : PyErr_NoMemory();
}

static PyObject *undo(PyObject *self, PyObject *Py_UNUSED(none)) {
    return PyBool_FromLong(desc_game_undo(game_of(self)));
}

static PyObject *rewind_to(PyObject *self, PyObject *given) {
    int32_t played;
    if (!read_int(given, &played)) {
        return NULL;
    }
    desc_game_rewind(game_of(self), played);
    return Py_NewRef(Py_None);
}

static PyObject *assign(PyObject *self, PyObject *given) {
    const desc_view *view;
    if (!read_view(given, &view)) {
        return NULL;
    }
    if (!desc_game_assign(game_of(self), view)) {
        return PyErr_NoMemory();
    }
    PyObject *old = as_view(self)->context;
    as_view(self)->context = Py_NewRef(as_view(given)->context);
    Py_DECREF(old);
    return Py_NewRef(Py_None);
}

static PyObject *get_played(PyObject *self, void *Py_UNUSED(closure)) {
    return PyLong_FromLongLong(desc_game_played(game_of(self)));
}

static PyObject *get_moves(PyObject *self, void *Py_UNUSED(closure)) {
    PyObject *moves = PyList_New(0);
    for (int64_t i = 0; moves && i < desc_game_played(game_of(self)); i++) {
        moves = append_new(moves, PyLong_FromLong(desc_game_move(game_of(self), i)));
    }
    return moves;
}

static PyObject *save(PyObject *self, PyObject *args, PyObject *keywords) {
    return call_python("desc._replays", "save", self, args, keywords);
}

static PyObject *get_in_python(PyObject *self, void *function) {
    return call_python("desc._games", function, self, NULL, NULL);
}

#define IN_PYTHON(name) {#name, get_in_python, NULL, DOC_Game_##name, #name}

static PyGetSetDef attributes[] = {
    ATTRIBUTE(Game, played),
    ATTRIBUTE(Game, moves),
    IN_PYTHON(letters),
    IN_PYTHON(outcome),
    IN_PYTHON(bound),
    IN_PYTHON(share),
    {0},
};

static PyMethodDef methods[] = {
    METHOD(Game, play, play, METH_O),
    METHOD(Game, assign, assign, METH_O),
    METHOD(Game, undo, undo, METH_NOARGS),
    METHOD(Game, rewind, rewind_to, METH_O),
    METHOD(Game, save, save, WITH_KEYWORDS),
    METHOD(Game, __copy__, copy_with_moves, METH_NOARGS),
    METHOD(Game, __deepcopy__, copy_with_moves, METH_O),
    {0},
};

static PyType_Slot slots[] = {
    {Py_tp_doc, DOC_Game},      {Py_tp_dealloc, view_release}, {Py_tp_new, create},
    {Py_tp_getset, attributes}, {Py_tp_methods, methods},      {0},
};

PyType_Spec game_spec = {"desc.Game", sizeof(view_object), 0, SEALED, slots};
