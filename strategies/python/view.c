/* desc.View: a position, to be read. What it hands out are copies, which can be kept. */
#include "module.h"

#include "docstrings.h"

/* Attributes of a context. */
static PyObject *rules_name, *params_name;

/* A tuple for each value of `legal_moves`, so that reading it allocates nothing. */
static PyObject *move_sets[1 << DESC_MOVE_COUNT];

static PyObject *tuple_from(PyObject *list) {
    PyObject *tuple = list ? PyList_AsTuple(list) : NULL;
    Py_XDECREF(list);
    return tuple;
}

bool view_prepare(void) {
    for (uint32_t set = 0; set < COUNT_OF(move_sets); set++) {
        PyObject *moves = PyList_New(0);
        for (desc_move move = 0; move < DESC_MOVE_COUNT; move++) {
            moves = set >> move & 1U ? append_new(moves, PyLong_FromLong(move)) : moves;
        }
        move_sets[set] = tuple_from(moves);
        if (!move_sets[set]) {
            return false;
        }
    }
    rules_name = PyUnicode_InternFromString("rules");
    params_name = PyUnicode_InternFromString("params");
    return rules_name && params_name;
}

PyObject *view_create(PyTypeObject *type, const desc_view *view, PyObject *context) {
    PyObject *self = PyType_GenericAlloc(type, 0);
    if (self) {
        as_view(self)->view = view;
        as_view(self)->context = Py_NewRef(context);
    }
    return self;
}

void object_free(PyObject *self) {
    PyObject *type = (PyObject *)Py_TYPE(self);
    PyObject_Free(self);
    Py_DECREF(type);
}

void view_release(PyObject *self) {
    desc_game_free(as_view(self)->game);
    Py_DECREF(as_view(self)->context);
    Py_XDECREF(as_view(self)->kept);
    object_free(self);
}

/* ---- Attributes ---- */

#define GETTER(name, value)                                                                        \
    static PyObject *get_##name(PyObject *self, void *Py_UNUSED(closure)) {                        \
        const desc_view *view = view_of(self);                                                     \
        return value;                                                                              \
    }
#define NUMBER_GETTER(name) GETTER(name, PyLong_FromLongLong(view->name))

static PyObject *body_of(const desc_view *view) {
    PyObject *cells = PyList_New(0);
    for (int32_t i = 0; cells && i < view->length; i++) {
        cells = append_new(cells, cell_object(view->body[i]));
    }
    return cells;
}

static PyObject *rows_of(const desc_view *view) {
    PyObject *rows = PyList_New(0);
    for (int32_t row = 0; rows && row < view->rows; row++) {
        const char *first = (const char *)view->cells + row * view->stride;
        rows = append_new(rows, PyBytes_FromStringAndSize(first, view->cols));
    }
    return rows;
}

static PyObject *spam_of(const desc_view *view) {
    PyObject *cells = PyList_New(0);
    for (desc_pos at = {0}; at.row < view->rows; at.row++) {
        for (at.col = 0; cells && at.row < view->rows && at.col < view->cols; at.col++) {
            cells = desc_cell(view, at) == DESC_SPAM ? append_new(cells, cell_object(at)) : cells;
        }
    }
    return cells;
}

NUMBER_GETTER(rows)
NUMBER_GETTER(cols)
NUMBER_GETTER(length)
NUMBER_GETTER(spam_left)
NUMBER_GETTER(steps)
NUMBER_GETTER(score)
NUMBER_GETTER(cpu_limit_us)
NUMBER_GETTER(memory_limit_bytes)
GETTER(seed, PyLong_FromUnsignedLongLong(view->seed))
GETTER(last_head, view->last_head < 0 ? Py_NewRef(Py_None) : PyLong_FromLong(view->last_head))
GETTER(legal_moves, Py_NewRef(move_sets[(uint8_t)view->legal_moves]))
GETTER(is_over, PyBool_FromLong(desc_is_over(view)))
GETTER(body, body_of(view))
GETTER(cells, rows_of(view))
GETTER(spam, spam_of(view))

static PyObject *get_rules(PyObject *self, void *Py_UNUSED(closure)) {
    return PyObject_GetAttr(as_view(self)->context, rules_name);
}

static PyObject *get_params(PyObject *self, void *Py_UNUSED(closure)) {
    return PyObject_GetAttr(as_view(self)->context, params_name);
}

static PyObject *get_context(PyObject *self, void *Py_UNUSED(closure)) {
    return Py_NewRef(as_view(self)->context);
}

/* Only the arena's views come with parameters in C, and with a clock. */
static PyObject *get_cpu_left_us(PyObject *self, void *Py_UNUSED(closure)) {
    const desc_view *view = view_of(self);
    return view->params ? PyLong_FromLongLong(view->cpu_left_us(view))
                        : PyObject_CallMethod(as_view(self)->context, "cpu_left_us", "L",
                                              (long long)view->cpu_limit_us);
}

static PyGetSetDef attributes[] = {
    ATTRIBUTE(View, rows),
    ATTRIBUTE(View, cols),
    ATTRIBUTE(View, length),
    ATTRIBUTE(View, spam_left),
    ATTRIBUTE(View, steps),
    ATTRIBUTE(View, score),
    ATTRIBUTE(View, seed),
    ATTRIBUTE(View, cpu_limit_us),
    ATTRIBUTE(View, memory_limit_bytes),
    ATTRIBUTE(View, cpu_left_us),
    ATTRIBUTE(View, last_head),
    ATTRIBUTE(View, legal_moves),
    ATTRIBUTE(View, is_over),
    ATTRIBUTE(View, body),
    ATTRIBUTE(View, cells),
    ATTRIBUTE(View, spam),
    ATTRIBUTE(View, rules),
    ATTRIBUTE(View, params),
    {.name = "_context", .get = get_context},
    {0},
};

/* ---- Methods ---- */

static PyObject *cell(PyObject *self, PyObject *where) {
    const desc_view *view = view_of(self);
    desc_pos at;
    if (!read_cell(where, &at)) {
        return NULL;
    }
    if (at.row < -1 || at.row > view->rows || at.col < -1 || at.col > view->cols) {
        return PyErr_Format(PyExc_IndexError, "%R is outside the %dx%d grid and its ring of walls",
                            where, view->rows, view->cols);
    }
    return PyLong_FromLong(desc_cell(view, at));
}

static PyObject *head(PyObject *self, PyObject *which) {
    int32_t end;
    return read_below(which, 2, "head", &end) ? cell_object(desc_head(view_of(self), end)) : NULL;
}

static PyObject *destination(PyObject *self, PyObject *given) {
    desc_move move;
    if (!read_below(given, DESC_MOVE_COUNT, "move", &move)) {
        return NULL;
    }
    desc_pos from = desc_head(view_of(self), desc_move_head(move));
    return cell_object(desc_neighbor(from, desc_move_direction(move)));
}

static PyObject *is_legal(PyObject *self, PyObject *given) {
    desc_move move;
    return read_int(given, &move) ? PyBool_FromLong(desc_is_legal(view_of(self), move)) : NULL;
}

static PyObject *position_hash(PyObject *self, PyObject *Py_UNUSED(none)) {
    return PyLong_FromUnsignedLongLong(desc_position_hash(view_of(self)));
}

static PyObject *note(PyObject *self, PyObject *given) {
    PyObject *text = read_note(given);
    if (!text) {
        return NULL;
    }
    view_of(self)->note(view_of(self), PyBytes_AsString(text));
    Py_DECREF(text);
    return Py_NewRef(Py_None);
}

static PyObject *mark(PyObject *self, PyObject *args, PyObject *keywords) {
    desc_pos at;
    int32_t kind;
    if (!read_mark(args, keywords, &at, &kind)) {
        return NULL;
    }
    view_of(self)->mark(view_of(self), at, kind);
    return Py_NewRef(Py_None);
}

static PyObject *clear_marks(PyObject *self, PyObject *Py_UNUSED(none)) {
    view_of(self)->clear_marks(view_of(self));
    return Py_NewRef(Py_None);
}

static PyObject *search(PyObject *self, PyObject *args, PyObject *keywords) {
    return search_start(self, NULL, args, keywords);
}

static PyObject *room(PyObject *self, PyObject *args, PyObject *keywords) {
    return search_room(self, NULL, args, keywords);
}

static PyObject *summarize(PyObject *self) {
    return call_python("desc._drawing", "summary", self, NULL, NULL);
}

static PyObject *draw(PyObject *self) {
    return call_python("desc._drawing", "picture", self, NULL, NULL);
}

static PyObject *draw_svg(PyObject *self, PyObject *Py_UNUSED(none)) {
    return call_python("desc._drawing", "svg", self, NULL, NULL);
}

static PyObject *reduce(PyObject *self, PyObject *Py_UNUSED(none)) {
    return call_python("desc._games", "reduce", self, NULL, NULL);
}

static PyMethodDef methods[] = {
    METHOD(View, cell, cell, METH_O),
    METHOD(View, head, head, METH_O),
    METHOD(View, destination, destination, METH_O),
    METHOD(View, is_legal, is_legal, METH_O),
    METHOD(View, position_hash, position_hash, METH_NOARGS),
    METHOD(View, note, note, METH_O),
    METHOD(View, mark, mark, WITH_KEYWORDS),
    METHOD(View, clear_marks, clear_marks, METH_NOARGS),
    METHOD(View, search, search, WITH_KEYWORDS),
    METHOD(View, room, room, WITH_KEYWORDS),
    METHOD(View, copy, game_copy, METH_NOARGS),
    METHOD(View, _repr_svg_, draw_svg, METH_NOARGS),
    METHOD(View, __copy__, game_copy, METH_NOARGS),
    METHOD(View, __deepcopy__, game_copy, METH_O),
    METHOD(View, __reduce__, reduce, METH_NOARGS),
    {0},
};

static PyType_Slot slots[] = {
    {Py_tp_doc, DOC_View},
    {Py_tp_dealloc, view_release},
    {Py_tp_repr, summarize},
    {Py_tp_str, draw},
    {Py_tp_getset, attributes},
    {Py_tp_methods, methods},
    {0},
};

PyType_Spec view_spec = {"desc.View", sizeof(view_object), 0,
                         SEALED | Py_TPFLAGS_BASETYPE | Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};
