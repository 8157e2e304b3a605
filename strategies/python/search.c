/* desc.Search: <desc/path.h>. */
#include "module.h"

#include "docstrings.h"

typedef struct search_object {
    PyObject ob_base;
    PyObject *view;
    position_key started_at;
    desc_paths *paths;
    const shared_paths *shared; /* within `view`, if the paths are a plan's */
    uint64_t number;            /* among that plan's searches */
} search_object;

/* Making paths takes time in proportion to the grid, so those of finished searches are used again,
 * for as long as the grids are of one size. */
static struct {
    desc_paths *paths[8];
    size_t count;
    int32_t rows, cols;
} spare;

static desc_paths *take_paths(const desc_view *view, shared_paths *shared) {
    if (shared) {
        shared->searches++;
        return shared->paths;
    }
    while (spare.count > 0 && (spare.rows != view->rows || spare.cols != view->cols)) {
        desc_paths_free(spare.paths[--spare.count]);
    }
    spare.rows = view->rows;
    spare.cols = view->cols;
    return spare.count > 0 ? spare.paths[--spare.count] : desc_paths_create(view);
}

static void return_paths(desc_paths *paths, int32_t rows, int32_t cols,
                         const shared_paths *shared) {
    if (shared) {
        return;
    }
    if (spare.count < COUNT_OF(spare.paths) && spare.rows == rows && spare.cols == cols) {
        spare.paths[spare.count++] = paths;
    } else {
        desc_paths_free(paths);
    }
}

position_key position_key_of(const desc_view *view) {
    return (position_key){.steps = view->steps,
                          .score = view->score,
                          .rows = view->rows,
                          .cols = view->cols,
                          .length = view->length,
                          .spam_left = view->spam_left,
                          .heads = {desc_head(view, DESC_HEAD_A), desc_head(view, DESC_HEAD_B)}};
}

bool position_is(const desc_view *view, const position_key *key) {
    position_key now = position_key_of(view);
    if (memcmp(&now, key, sizeof now) != 0) {
        PyErr_SetString(PyExc_RuntimeError,
                        "the position has changed since this search began; search again");
        return false;
    }
    return true;
}

PyObject *search_start(PyObject *view, shared_paths *shared, PyObject *args, PyObject *keywords) {
    static char *names[] = {"options", NULL};
    unsigned options = DESC_FROM_BOTH;
    if (!PyArg_ParseTupleAndKeywords(args, keywords, "|I:search", names, &options)) {
        return NULL;
    }
    desc_paths *paths = take_paths(view_of(view), shared);
    if (!paths) {
        return PyErr_NoMemory();
    }
    search_object *self = PyObject_New(search_object, search_type);
    if (!self) {
        return_paths(paths, view_of(view)->rows, view_of(view)->cols, shared);
        return NULL;
    }
    *self = (search_object){self->ob_base, Py_NewRef(view), position_key_of(view_of(view)),
                            paths,         shared,          shared ? shared->searches : 0};
    desc_paths_start(paths, view_of(view), options);
    return (PyObject *)self;
}

PyObject *search_room(PyObject *view, shared_paths *shared, PyObject *args, PyObject *keywords) {
    static char *names[] = {"options", "enough", NULL};
    unsigned options = DESC_FROM_BOTH;
    int32_t enough = INT32_MAX;
    if (!PyArg_ParseTupleAndKeywords(args, keywords, "|IO&:room", names, &options, read_int,
                                     &enough)) {
        return NULL;
    }
    desc_paths *paths = take_paths(view_of(view), shared);
    if (!paths) {
        return PyErr_NoMemory();
    }
    int32_t room = desc_paths_room(paths, view_of(view), options, enough);
    return_paths(paths, view_of(view)->rows, view_of(view)->cols, shared);
    return PyLong_FromLong(room);
}

static void release(PyObject *object) {
    search_object *self = (search_object *)object;
    return_paths(self->paths, self->started_at.rows, self->started_at.cols, self->shared);
    Py_DECREF(self->view);
    object_free(object);
}

/* For reading what was found. NULL, with an exception, if that is lost. */
static desc_paths *paths_found(PyObject *object) {
    const search_object *self = (search_object *)object;
    if (self->shared && self->shared->searches != self->number) {
        PyErr_SetString(PyExc_RuntimeError, "a plan keeps only its latest search");
        return NULL;
    }
    return self->paths;
}

/* The same, for searching further. */
static desc_paths *paths_to_extend(PyObject *object) {
    const search_object *self = (search_object *)object;
    return position_is(view_of(self->view), &self->started_at) ? paths_found(object) : NULL;
}

static PyObject *next_cell(PyObject *self) {
    desc_paths *paths = paths_to_extend(self);
    desc_pos cell;
    return paths && desc_paths_next(paths, &cell) ? cell_object(cell) : NULL;
}

static PyObject *next_spam(PyObject *self, PyObject *Py_UNUSED(none)) {
    desc_paths *paths = paths_to_extend(self);
    desc_pos cell;
    if (!paths) {
        return NULL;
    }
    return desc_paths_next_spam(paths, &cell) ? cell_object(cell) : Py_NewRef(Py_None);
}

static PyObject *reach(PyObject *self, PyObject *args, PyObject *keywords) {
    static char *names[] = {"cell", "max_steps", NULL};
    desc_pos cell;
    int32_t max_steps = INT32_MAX;
    if (!PyArg_ParseTupleAndKeywords(args, keywords, "O&|O&:reach", names, read_cell, &cell,
                                     read_int, &max_steps)) {
        return NULL;
    }
    desc_paths *paths = paths_to_extend(self);
    return paths ? PyBool_FromLong(desc_paths_reach(paths, cell, max_steps)) : NULL;
}

/* NULL, with an exception, unless the search has reached the cell. */
static desc_paths *paths_to(PyObject *self, PyObject *given, desc_pos *cell) {
    desc_paths *paths = read_cell(given, cell) ? paths_found(self) : NULL;
    if (paths && desc_paths_distance(paths, *cell) < 0) {
        PyErr_Format(PyExc_ValueError, "the search has not reached %R; ask reach(cell) first",
                     given);
        return NULL;
    }
    return paths;
}

static PyObject *distance(PyObject *self, PyObject *given) {
    desc_pos cell;
    desc_paths *paths = paths_to(self, given, &cell);
    return paths ? PyLong_FromLong(desc_paths_distance(paths, cell)) : NULL;
}

static PyObject *moves(PyObject *self, PyObject *given) {
    desc_pos cell;
    PyObject *list = PyList_New(0);
    desc_paths *paths = list ? paths_to(self, given, &cell) : NULL;
    if (!paths) {
        Py_XDECREF(list);
        return NULL;
    }
    return append_moves(list, desc_paths_moves(paths, cell));
}

static PyObject *summarize(PyObject *object) {
    const position_key *key = &((search_object *)object)->started_at;
    return PyUnicode_FromFormat("<desc.Search at step %lld, with head A at %d,%d and B at %d,%d>",
                                (long long)key->steps, key->heads[DESC_HEAD_A].row,
                                key->heads[DESC_HEAD_A].col, key->heads[DESC_HEAD_B].row,
                                key->heads[DESC_HEAD_B].col);
}

static PyMethodDef methods[] = {
    METHOD(Search, next_spam, next_spam, METH_NOARGS),
    METHOD(Search, reach, reach, WITH_KEYWORDS),
    METHOD(Search, distance, distance, METH_O),
    METHOD(Search, moves, moves, METH_O),
    {0},
};

static PyType_Slot slots[] = {
    {Py_tp_doc, DOC_Search},
    {Py_tp_dealloc, release},
    {Py_tp_repr, summarize},
    {Py_tp_iter, PyObject_SelfIter},
    {Py_tp_iternext, next_cell},
    {Py_tp_methods, methods},
    {0},
};

PyType_Spec search_spec = {"desc.Search", sizeof(search_object), 0,
                           SEALED | Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};
