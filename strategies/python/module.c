/* The module's constants and functions. */
#include "module.h"

#include <desc/planner.h>

#define CONSTANT(name) {#name, DESC_##name}

static const struct {
    const char *name;
    long value;
} constants[] = {
    CONSTANT(FREE),         CONSTANT(SPAM),      CONSTANT(WALL),      CONSTANT(BODY),
    CONSTANT(NORTH),        CONSTANT(EAST),      CONSTANT(SOUTH),     CONSTANT(WEST),
    CONSTANT(HEAD_A),       CONSTANT(HEAD_B),    CONSTANT(STOP),      CONSTANT(MOVE_COUNT),
    CONSTANT(MARK_TARGET),  CONSTANT(MARK_PATH), CONSTANT(MARK_SEEN), CONSTANT(MARK_AVOID),
    CONSTANT(FROM_A),       CONSTANT(FROM_B),    CONSTANT(FROM_BOTH), CONSTANT(THROUGH_TAIL),
    CONSTANT(COUNT_SWITCH),
};

static PyObject *move_of(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *first, *second;
    int32_t head, direction;
    bool ok = PyArg_ParseTuple(args, "OO:move_of", &first, &second) &&
              read_below(first, 2, "head", &head) && read_below(second, 4, "direction", &direction);
    return ok ? PyLong_FromLong(desc_move_of(head, direction)) : NULL;
}

static PyObject *move_head(PyObject *Py_UNUSED(module), PyObject *given) {
    desc_move move;
    bool ok = read_below(given, DESC_MOVE_COUNT, "move", &move);
    return ok ? PyLong_FromLong(desc_move_head(move)) : NULL;
}

static PyObject *move_direction(PyObject *Py_UNUSED(module), PyObject *given) {
    desc_move move;
    bool ok = read_below(given, DESC_MOVE_COUNT, "move", &move);
    return ok ? PyLong_FromLong(desc_move_direction(move)) : NULL;
}

static PyObject *neighbor(PyObject *Py_UNUSED(module), PyObject *args) {
    desc_pos from;
    PyObject *given;
    int32_t direction;
    if (!PyArg_ParseTuple(args, "O&O:neighbor", read_cell, &from, &given) ||
        !read_below(given, 4, "direction", &direction)) {
        return NULL;
    }
    desc_pos step = desc_neighbor((desc_pos){0}, direction);
    return Py_BuildValue("(LL)", (long long)from.row + step.row, (long long)from.col + step.col);
}

static PyObject *planner_moves(PyObject *Py_UNUSED(module), PyObject *args, PyObject *keywords) {
    static char *names[] = {"view", "effort", NULL};
    const desc_view *view;
    int32_t effort;
    if (!PyArg_ParseTupleAndKeywords(args, keywords, "O&O&:planner_moves", names, read_view, &view,
                                     read_int, &effort)) {
        return NULL;
    }
    if (effort < 1) {
        return PyErr_Format(PyExc_ValueError, "the effort is 1 or more, not %d", effort);
    }
    if (PySys_Audit("desc.planner_moves", NULL) != 0) { /* a contest may forbid it */
        return NULL;
    }
    desc_move *moves = desc_planner_moves(view, effort);
    PyObject *list = moves ? append_moves(PyList_New(0), moves) : PyErr_NoMemory();
    free(moves);
    return list;
}

static PyMethodDef functions[] = {
    {"move_of", move_of, METH_VARARGS, NULL},
    {"move_head", move_head, METH_O, NULL},
    {"move_direction", move_direction, METH_O, NULL},
    {"neighbor", neighbor, METH_VARARGS, NULL},
    {"planner_moves", WITH_KEYWORDS(planner_moves), NULL},
    {0},
};

PyObject *module_create(void) {
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "desc", .m_size = -1,
                                     .m_methods = functions};
    PyTypeObject *const types[] = {&view_type, &game_type, &plan_type, &search_type, &rules_type};
    PyObject *module = PyModule_Create(&definition);
    bool ok = module && view_prepare();
    for (size_t i = 0; ok && i < Py_ARRAY_LENGTH(types); i++) {
        ok = PyModule_AddType(module, types[i]) == 0;
    }
    for (size_t i = 0; ok && i < Py_ARRAY_LENGTH(constants); i++) {
        ok = PyModule_AddIntConstant(module, constants[i].name, constants[i].value) == 0;
    }
    if (!ok) {
        Py_CLEAR(module);
    }
    return module;
}
