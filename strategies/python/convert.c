/* Between Python's values and libdesc's. */
#include "module.h"

int read_int(PyObject *object, void *int32) {
    int overflow;
    long long value = PyLong_AsLongLongAndOverflow(object, &overflow);
    if (value == -1 && PyErr_Occurred()) {
        return 0;
    }
    /* Whatever is out of range stays so. */
    *(int32_t *)int32 = overflow > 0 || value > INT32_MAX   ? INT32_MAX
                        : overflow < 0 || value < INT32_MIN ? INT32_MIN
                                                            : (int32_t)value;
    return 1;
}

int read_cell(PyObject *object, void *pos) {
    desc_pos *cell = pos;
    if (!PySequence_Check(object) || PySequence_Size(object) != 2) {
        PyErr_Clear();
        PyErr_Format(PyExc_TypeError, "a cell is a pair (row, col), not %.60R", object);
        return 0;
    }
    int32_t *parts[] = {&cell->row, &cell->col};
    int ok = 1;
    for (Py_ssize_t i = 0; ok && i < 2; i++) {
        PyObject *part = PySequence_GetItem(object, i);
        ok = part && read_int(part, parts[i]);
        Py_XDECREF(part);
    }
    return ok;
}

int read_view(PyObject *object, void *view_pointer) {
    if (!PyObject_TypeCheck(object, view_type)) {
        PyErr_Format(PyExc_TypeError, "expected a desc.View, not %.60R", object);
        return 0;
    }
    *(const desc_view **)view_pointer = view_of(object);
    return 1;
}

bool read_below(PyObject *object, int32_t limit, const char *what, int32_t *value) {
    if (!read_int(object, value)) {
        return false;
    }
    if (*value < 0 || *value >= limit) {
        PyErr_Format(PyExc_ValueError, "a %s is 0 to %d, not %R", what, limit - 1, object);
        return false;
    }
    return true;
}

bool read_mark(PyObject *args, PyObject *keywords, desc_pos *cell, int32_t *kind) {
    static char *names[] = {"cell", "kind", NULL};
    PyObject *given = NULL;
    *kind = DESC_MARK_TARGET;
    return PyArg_ParseTupleAndKeywords(args, keywords, "O&|O:mark", names, read_cell, cell,
                                       &given) &&
           (!given || read_below(given, DESC_MARK_AVOID + 1, "kind of mark", kind));
}

PyObject *read_note(PyObject *object) {
    PyObject *text = PyObject_Str(object);
    PyObject *bytes = text ? PyUnicode_AsEncodedString(text, "utf-8", "backslashreplace") : NULL;
    Py_XDECREF(text);
    return bytes;
}

PyObject *cell_object(desc_pos cell) {
    PyObject *row = PyLong_FromLong(cell.row), *col = PyLong_FromLong(cell.col);
    PyObject *pair = row && col ? PyTuple_Pack(2, row, col) : NULL;
    Py_XDECREF(row);
    Py_XDECREF(col);
    return pair;
}

PyObject *rules_object(const desc_rules *rules) {
    return Py_BuildValue("(iiiiNL)", rules->spam_points, rules->leftover_points, rules->step_points,
                         rules->switch_points, PyBool_FromLong(rules->follow_tail),
                         (long long)rules->max_steps);
}

PyObject *append_new(PyObject *list, PyObject *item) {
    if (list && (!item || PyList_Append(list, item) != 0)) {
        Py_CLEAR(list);
    }
    Py_XDECREF(item);
    return list;
}

PyObject *append_moves(PyObject *list, const desc_move *moves) {
    for (; list && *moves != DESC_STOP; moves++) {
        list = append_new(list, PyLong_FromLong(*moves));
    }
    return list;
}

PyObject *raise_error(const desc_error *error) {
    return PyErr_Format(PyExc_ValueError, "%s", error->message);
}

PyObject *call_python(const char *module, const char *function, PyObject *self, PyObject *args,
                      PyObject *keywords) {
    PyObject *home = PyImport_ImportModule(module);
    PyObject *found = home ? PyObject_GetAttrString(home, function) : NULL;
    PyObject *first = found ? PyTuple_Pack(1, self) : NULL;
    PyObject *all = first && args ? PySequence_Concat(first, args) : Py_XNewRef(first);
    PyObject *result = all ? PyObject_Call(found, all, keywords) : NULL;
    Py_XDECREF(all);
    Py_XDECREF(first);
    Py_XDECREF(found);
    Py_XDECREF(home);
    return result;
}
