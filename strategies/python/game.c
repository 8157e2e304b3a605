/* desc.Game: <desc/game.h>. */
#include "module.h"

typedef struct game_object {
    view_object base;
    desc_game *game;
} game_object;

static desc_game *game_of(PyObject *self) {
    return ((game_object *)self)->game;
}

PyObject *game_copy(PyObject *view, PyObject *Py_UNUSED(unused)) {
    desc_game *game = desc_game_copy(view_of(view));
    game_object *self = game ? PyObject_New(game_object, &game_type) : NULL;
    if (!self) {
        desc_game_free(game);
        return PyErr_NoMemory();
    }
    self->game = game;
    self->base.view = desc_game_view(game);
    return (PyObject *)self;
}

static void release(PyObject *self) {
    desc_game_free(game_of(self));
    PyObject_Free(self);
}

static PyObject *play(PyObject *self, PyObject *given) {
    desc_move move;
    if (!read_int(given, &move)) {
        return NULL;
    }
    if (!desc_is_legal(view_of(self), move) || desc_is_over(view_of(self))) {
        Py_RETURN_FALSE;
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
    Py_RETURN_NONE;
}

static PyObject *assign(PyObject *self, PyObject *given) {
    const desc_view *view;
    if (!read_view(given, &view)) {
        return NULL;
    }
    return desc_game_assign(game_of(self), view) ? Py_NewRef(Py_None) : PyErr_NoMemory();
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

static PyGetSetDef attributes[] = {
    {.name = "played", .get = get_played},
    {.name = "moves", .get = get_moves},
    {0},
};

static PyMethodDef methods[] = {
    {"play", play, METH_O, NULL},
    {"assign", assign, METH_O, NULL},
    {"undo", undo, METH_NOARGS, NULL},
    {"rewind", rewind_to, METH_O, NULL},
    {0},
};

PyTypeObject game_type = {
    .ob_base = {.ob_base = {.ob_refcnt = 1}},
    .tp_name = "desc.Game",
    .tp_base = &view_type,
    .tp_basicsize = sizeof(game_object),
    .tp_dealloc = release,
    .tp_getset = attributes,
    .tp_methods = methods,
};
