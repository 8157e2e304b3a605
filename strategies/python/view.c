/* desc.View: a position, to be read. What it hands out are copies, which can be kept. */
#include "module.h"

PyTypeObject rules_type;

/* The same for every view of the one match that a process plays. */
static PyObject *match_params;

/* A tuple for each value of `legal_moves`, so that reading it allocates nothing. */
static PyObject *move_sets[1 << DESC_MOVE_COUNT];

static PyObject *tuple_from(PyObject *list) {
    PyObject *tuple = list ? PyList_AsTuple(list) : NULL;
    Py_XDECREF(list);
    return tuple;
}

bool view_prepare(void) {
    static PyStructSequence_Field fields[] = {{"spam_points", NULL}, {"leftover_points", NULL},
                                              {"step_points", NULL}, {"switch_points", NULL},
                                              {"follow_tail", NULL}, {"max_steps", NULL},
                                              {NULL, NULL}};
    static PyStructSequence_Desc rules = {"desc.Rules", NULL, fields, Py_ARRAY_LENGTH(fields) - 1};
    for (uint32_t set = 0; set < Py_ARRAY_LENGTH(move_sets); set++) {
        PyObject *moves = PyList_New(0);
        for (desc_move move = 0; move < DESC_MOVE_COUNT; move++) {
            moves = set >> move & 1U ? append_new(moves, PyLong_FromLong(move)) : moves;
        }
        move_sets[set] = tuple_from(moves);
        if (!move_sets[set]) {
            return false;
        }
    }
    return PyStructSequence_InitType2(&rules_type, &rules) == 0;
}

PyObject *view_of_match(const desc_view *view, PyObject *params) {
    view_object *self = params ? PyObject_New(view_object, &view_type) : NULL;
    if (self) {
        self->view = view;
        match_params = params;
    }
    return (PyObject *)self;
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
        for (at.col = 0; cells && at.col < view->cols; at.col++) {
            cells = desc_cell(view, at) == DESC_SPAM ? append_new(cells, cell_object(at)) : cells;
        }
    }
    return cells;
}

static PyObject *rules_object(const desc_rules *rules) {
    return PyObject_CallFunction((PyObject *)&rules_type, "((iiiiNL))", rules->spam_points,
                                 rules->leftover_points, rules->step_points, rules->switch_points,
                                 PyBool_FromLong(rules->follow_tail), (long long)rules->max_steps);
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
GETTER(cpu_left_us, PyLong_FromLongLong(view->cpu_left_us(view)))
GETTER(last_head, view->last_head < 0 ? Py_NewRef(Py_None) : PyLong_FromLong(view->last_head))
GETTER(legal_moves, Py_NewRef(move_sets[(uint8_t)view->legal_moves]))
GETTER(is_over, PyBool_FromLong(desc_is_over(view)))
GETTER(body, body_of(view))
GETTER(cells, rows_of(view))
GETTER(spam, spam_of(view))
GETTER(rules, rules_object(view->rules))

static PyObject *get_params(PyObject *Py_UNUSED(self), void *Py_UNUSED(closure)) {
    return Py_NewRef(match_params);
}

#define ATTRIBUTE(title) {.name = #title, .get = get_##title}

static PyGetSetDef attributes[] = {
    ATTRIBUTE(rows),
    ATTRIBUTE(cols),
    ATTRIBUTE(length),
    ATTRIBUTE(spam_left),
    ATTRIBUTE(steps),
    ATTRIBUTE(score),
    ATTRIBUTE(seed),
    ATTRIBUTE(cpu_limit_us),
    ATTRIBUTE(memory_limit_bytes),
    ATTRIBUTE(cpu_left_us),
    ATTRIBUTE(last_head),
    ATTRIBUTE(legal_moves),
    ATTRIBUTE(is_over),
    ATTRIBUTE(body),
    ATTRIBUTE(cells),
    ATTRIBUTE(spam),
    ATTRIBUTE(rules),
    ATTRIBUTE(params),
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
    view_of(self)->note(view_of(self), PyBytes_AS_STRING(text));
    Py_DECREF(text);
    Py_RETURN_NONE;
}

static PyObject *mark(PyObject *self, PyObject *args, PyObject *keywords) {
    desc_pos at;
    int32_t kind;
    if (!read_mark(args, keywords, &at, &kind)) {
        return NULL;
    }
    view_of(self)->mark(view_of(self), at, kind);
    Py_RETURN_NONE;
}

static PyObject *clear_marks(PyObject *self, PyObject *Py_UNUSED(none)) {
    view_of(self)->clear_marks(view_of(self));
    Py_RETURN_NONE;
}

static PyObject *search(PyObject *self, PyObject *args, PyObject *keywords) {
    return search_start(self, NULL, args, keywords);
}

static PyObject *room(PyObject *self, PyObject *args, PyObject *keywords) {
    return search_room(self, NULL, args, keywords);
}

static PyObject *show(PyObject *self) {
    const desc_view *view = view_of(self);
    return PyUnicode_FromFormat("<%s %dx%d, step %lld, score %lld, %d spam left>",
                                Py_TYPE(self)->tp_name, view->rows, view->cols,
                                (long long)view->steps, (long long)view->score, view->spam_left);
}

static PyMethodDef methods[] = {
    {"cell", cell, METH_O, NULL},
    {"head", head, METH_O, NULL},
    {"destination", destination, METH_O, NULL},
    {"is_legal", is_legal, METH_O, NULL},
    {"position_hash", position_hash, METH_NOARGS, NULL},
    {"note", note, METH_O, NULL},
    {"mark", WITH_KEYWORDS(mark), NULL},
    {"clear_marks", clear_marks, METH_NOARGS, NULL},
    {"search", WITH_KEYWORDS(search), NULL},
    {"room", WITH_KEYWORDS(room), NULL},
    {"copy", game_copy, METH_NOARGS, NULL},
    {"__copy__", game_copy, METH_NOARGS, NULL},
    {"__deepcopy__", game_copy, METH_O, NULL},
    {0},
};

PyTypeObject view_type = {
    .ob_base = {.ob_base = {.ob_refcnt = 1}},
    .tp_name = "desc.View",
    .tp_basicsize = sizeof(view_object),
    .tp_repr = show,
    .tp_getset = attributes,
    .tp_methods = methods,
};
