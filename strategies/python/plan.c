/* desc.Plan: <desc/plan.h>. */
#include "module.h"

#include "docstrings.h"

typedef struct plan_object {
    view_object base;
    desc_plan *plan;
    shared_paths shared;
    position_key searched_at;
} plan_object;

static desc_plan *plan_of(PyObject *self) {
    return ((plan_object *)self)->plan;
}

static PyObject *create(PyTypeObject *type, PyObject *args, PyObject *keywords) {
    static char *names[] = {"view", NULL};
    PyObject *given;
    if (!PyArg_ParseTupleAndKeywords(args, keywords, "O!:Plan", names, view_type, &given)) {
        return NULL;
    }
    const desc_view *view = view_of(given);
    desc_plan *plan = desc_plan_create(view);
    plan_object *self =
        plan ? (plan_object *)view_create(type, desc_plan_view(plan), as_view(given)->context)
             : NULL;
    if (!self) {
        desc_plan_finish(plan, view);
        return PyErr_NoMemory();
    }
    self->plan = plan;
    self->shared.paths = desc_plan_paths(plan);
    return (PyObject *)self;
}

static void release(PyObject *self) {
    desc_plan_finish(plan_of(self), view_of(self));
    view_release(self);
}

/* The plan's paths, for a search that is about to begin. */
static shared_paths *paths_for_search(PyObject *object) {
    plan_object *self = (plan_object *)object;
    self->searched_at = position_key_of(view_of(object));
    return &self->shared;
}

static PyObject *search(PyObject *self, PyObject *args, PyObject *keywords) {
    return search_start(self, paths_for_search(self), args, keywords);
}

static PyObject *room(PyObject *self, PyObject *args, PyObject *keywords) {
    return search_room(self, paths_for_search(self), args, keywords);
}

static PyObject *play(PyObject *self, PyObject *given) {
    desc_move move;
    return read_int(given, &move) ? PyBool_FromLong(desc_plan_play(plan_of(self), move)) : NULL;
}

static PyObject *follow(PyObject *self, PyObject *given) {
    desc_pos cell;
    if (!read_cell(given, &cell) ||
        !position_is(view_of(self), &((plan_object *)self)->searched_at)) {
        return NULL;
    }
    return PyBool_FromLong(desc_plan_follow(plan_of(self), cell));
}

static PyObject *crunch_with_care(PyObject *self, PyObject *args, PyObject *keywords) {
    static char *names[] = {"options", "room", NULL};
    unsigned options;
    int32_t wanted;
    if (!PyArg_ParseTupleAndKeywords(args, keywords, "IO&:crunch_with_care", names, &options,
                                     read_int, &wanted)) {
        return NULL;
    }
    paths_for_search(self)->searches++;
    return PyBool_FromLong(desc_plan_crunch_with_care(plan_of(self), options, wanted));
}

/* The call of `complete` that is running, since its callback has no context. Python code may begin
 * another, within it or in another thread, so the callback puts its own back. */
typedef struct completion {
    PyObject *plan, *advance;
} completion;

static completion completing;

static bool call_advance(desc_plan *Py_UNUSED(plan)) {
    completion own = completing;
    paths_for_search(own.plan)->searches++;
    PyObject *answer =
        PyErr_Occurred() ? NULL : PyObject_CallFunctionObjArgs(own.advance, own.plan, NULL);
    if (answer == Py_None) {
        PyErr_SetString(PyExc_TypeError, "the function for `complete` returned None; it must say "
                                         "whether it added moves");
    }
    bool advanced = answer && PyObject_IsTrue(answer) > 0;
    Py_XDECREF(answer);
    completing = own;
    return advanced;
}

static PyObject *complete(PyObject *self, PyObject *advance) {
    completing = (completion){self, advance};
    desc_plan_complete(plan_of(self), call_advance);
    paths_for_search(self)->searches++;
    return PyErr_Occurred() ? NULL : Py_NewRef(Py_None);
}

static PyObject *call_with_count(void (*act)(desc_plan *, int64_t), PyObject *self,
                                 PyObject *given) {
    int32_t count;
    if (!read_int(given, &count)) {
        return NULL;
    }
    act(plan_of(self), count);
    return Py_NewRef(Py_None);
}

static PyObject *spend(PyObject *self, PyObject *cells) {
    return call_with_count(desc_plan_spend, self, cells);
}

static PyObject *rewind_to(PyObject *self, PyObject *steps) {
    return call_with_count(desc_plan_rewind, self, steps);
}

static PyObject *note(PyObject *self, PyObject *given) {
    PyObject *text = read_note(given);
    if (!text) {
        return NULL;
    }
    desc_plan_note(plan_of(self), "%s", PyBytes_AsString(text));
    Py_DECREF(text);
    return Py_NewRef(Py_None);
}

static PyObject *mark(PyObject *self, PyObject *args, PyObject *keywords) {
    desc_pos cell;
    int32_t kind;
    if (!read_mark(args, keywords, &cell, &kind)) {
        return NULL;
    }
    desc_plan_mark(plan_of(self), cell, kind);
    return Py_NewRef(Py_None);
}

static PyObject *move(PyObject *self, PyObject *given) {
    const desc_view *view;
    return read_view(given, &view) ? PyLong_FromLong(desc_plan_move(plan_of(self), view)) : NULL;
}

static PyObject *get_is_open(PyObject *self, void *Py_UNUSED(closure)) {
    return PyBool_FromLong(desc_plan_is_open(plan_of(self)));
}

static PyObject *get_best_score(PyObject *self, void *Py_UNUSED(closure)) {
    return PyLong_FromLongLong(desc_plan_best_score(plan_of(self)));
}

static PyGetSetDef attributes[] = {
    ATTRIBUTE(Plan, is_open),
    ATTRIBUTE(Plan, best_score),
    {0},
};

static PyMethodDef methods[] = {
    METHOD(View, search, search, WITH_KEYWORDS),
    METHOD(View, room, room, WITH_KEYWORDS),
    METHOD(Plan, play, play, METH_O),
    METHOD(Plan, follow, follow, METH_O),
    METHOD(Plan, crunch_with_care, crunch_with_care, WITH_KEYWORDS),
    METHOD(Plan, complete, complete, METH_O),
    METHOD(Plan, spend, spend, METH_O),
    METHOD(Plan, rewind, rewind_to, METH_O),
    METHOD(View, note, note, METH_O),
    METHOD(View, mark, mark, WITH_KEYWORDS),
    METHOD(Plan, move, move, METH_O),
    {0},
};

static PyType_Slot slots[] = {
    {Py_tp_doc, DOC_Plan},      {Py_tp_dealloc, release}, {Py_tp_new, create},
    {Py_tp_getset, attributes}, {Py_tp_methods, methods}, {0},
};

PyType_Spec plan_spec = {"desc.Plan", sizeof(plan_object), 0, SEALED, slots};
