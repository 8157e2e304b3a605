/* desc.Plan: <desc/plan.h>. */
#include "module.h"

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
    const desc_view *view;
    if (!PyArg_ParseTupleAndKeywords(args, keywords, "O&:Plan", names, read_view, &view)) {
        return NULL;
    }
    desc_plan *plan = desc_plan_create(view);
    plan_object *self = plan ? (plan_object *)PyType_GenericAlloc(type, 0) : NULL;
    if (!self) {
        desc_plan_finish(plan, view);
        return PyErr_NoMemory();
    }
    self->plan = plan;
    self->base.view = desc_plan_view(plan);
    self->shared.paths = desc_plan_paths(plan);
    return (PyObject *)self;
}

static void release(PyObject *self) {
    desc_plan_finish(plan_of(self), view_of(self));
    PyObject_Free(self);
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

/* The innermost call of `complete`, since its callback has no context. */
typedef struct completion {
    PyObject *plan, *advance;
} completion;

static completion completing;

static bool call_advance(desc_plan *Py_UNUSED(plan)) {
    paths_for_search(completing.plan)->searches++;
    PyObject *answer =
        PyErr_Occurred() ? NULL : PyObject_CallOneArg(completing.advance, completing.plan);
    if (answer == Py_None) {
        PyErr_SetString(PyExc_TypeError, "the function for `complete` returned None; it must say "
                                         "whether it added moves");
    }
    bool advanced = answer && PyObject_IsTrue(answer) > 0;
    Py_XDECREF(answer);
    return advanced;
}

static PyObject *complete(PyObject *self, PyObject *advance) {
    completion outer = completing;
    completing = (completion){self, advance};
    desc_plan_complete(plan_of(self), call_advance);
    completing = outer;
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
    Py_RETURN_NONE;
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
    desc_plan_note(plan_of(self), "%s", PyBytes_AS_STRING(text));
    Py_DECREF(text);
    Py_RETURN_NONE;
}

static PyObject *mark(PyObject *self, PyObject *args, PyObject *keywords) {
    desc_pos cell;
    int32_t kind;
    if (!read_mark(args, keywords, &cell, &kind)) {
        return NULL;
    }
    desc_plan_mark(plan_of(self), cell, kind);
    Py_RETURN_NONE;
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
    {.name = "is_open", .get = get_is_open},
    {.name = "best_score", .get = get_best_score},
    {0},
};

static PyMethodDef methods[] = {
    {"search", WITH_KEYWORDS(search), NULL},
    {"room", WITH_KEYWORDS(room), NULL},
    {"play", play, METH_O, NULL},
    {"follow", follow, METH_O, NULL},
    {"crunch_with_care", WITH_KEYWORDS(crunch_with_care), NULL},
    {"complete", complete, METH_O, NULL},
    {"spend", spend, METH_O, NULL},
    {"rewind", rewind_to, METH_O, NULL},
    {"note", note, METH_O, NULL},
    {"mark", WITH_KEYWORDS(mark), NULL},
    {"move", move, METH_O, NULL},
    {0},
};

PyTypeObject plan_type = {
    .ob_base = {.ob_base = {.ob_refcnt = 1}},
    .tp_name = "desc.Plan",
    .tp_base = &view_type,
    .tp_basicsize = sizeof(plan_object),
    .tp_new = create,
    .tp_dealloc = release,
    .tp_getset = attributes,
    .tp_methods = methods,
};
