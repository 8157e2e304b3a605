/* The module's constants and functions. */
#include "module.h"

#include <desc/planner.h>

#include "core/game/match.h"
#include "core/game/rules.h"
#include "docstrings.h"

PyTypeObject *view_type, *game_type, *plan_type, *search_type;

/* sys.audit, taken before an entrant can replace it. */
static PyObject *audit;

#define CONSTANT(name) {#name, DESC_##name}

static const struct {
    const char *name;
    long value;
} constants[] = {
    CONSTANT(FREE),         CONSTANT(SPAM),           CONSTANT(WALL),
    CONSTANT(BODY),         CONSTANT(NORTH),          CONSTANT(EAST),
    CONSTANT(SOUTH),        CONSTANT(WEST),           CONSTANT(HEAD_A),
    CONSTANT(HEAD_B),       CONSTANT(STOP),           CONSTANT(MOVE_COUNT),
    CONSTANT(MARK_TARGET),  CONSTANT(MARK_PATH),      CONSTANT(MARK_SEEN),
    CONSTANT(MARK_AVOID),   CONSTANT(FROM_A),         CONSTANT(FROM_B),
    CONSTANT(FROM_BOTH),    CONSTANT(THROUGH_TAIL),   CONSTANT(COUNT_SWITCH),
    CONSTANT(DEFAULT_SEED), CONSTANT(DEFAULT_CPU_US), CONSTANT(DEFAULT_MEMORY_BYTES),
    CONSTANT(MAX_POINTS),   CONSTANT(MAX_STEPS),      {"MAX_REMARKS", MAX_REMARKS},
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
    PyObject *allowed = PyObject_CallFunction(audit, "s", "desc.planner_moves");
    if (!allowed) { /* a contest may forbid it */
        return NULL;
    }
    Py_DECREF(allowed);
    desc_move *moves = desc_planner_moves(view, effort);
    PyObject *list = moves ? append_moves(PyList_New(0), moves) : PyErr_NoMemory();
    free(moves);
    return list;
}

static PyMethodDef functions[] = {
    METHOD(desc, move_of, move_of, METH_VARARGS),
    METHOD(desc, move_head, move_head, METH_O),
    METHOD(desc, move_direction, move_direction, METH_O),
    METHOD(desc, neighbor, neighbor, METH_VARARGS),
    METHOD(desc, planner_moves, planner_moves, WITH_KEYWORDS),
    {0},
};

static bool add_type(PyObject *module, PyType_Spec *spec, PyTypeObject *base, PyTypeObject **type) {
    *type = *type ? *type : (PyTypeObject *)PyType_FromSpecWithBases(spec, (PyObject *)base);
    return *type && PyModule_AddType(module, *type) == 0;
}

PyMODINIT_FUNC PyInit__native(void) {
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "desc._native",
                                     .m_doc = "The part of desc that is in C.", .m_size = -1,
                                     .m_methods = functions};
    audit = audit ? audit : Py_XNewRef(PySys_GetObject("audit"));
    PyObject *module = PyModule_Create(&definition);
    bool ok = module && view_prepare() && add_type(module, &view_spec, NULL, &view_type) &&
              add_type(module, &game_spec, view_type, &game_type) &&
              add_type(module, &plan_spec, view_type, &plan_type) &&
              add_type(module, &search_spec, NULL, &search_type) &&
              PyModule_AddFunctions(module, grid_functions) == 0 &&
              PyModule_AddFunctions(module, match_functions) == 0 &&
              PyModule_AddStringConstant(module, "VERSION", DESC_VERSION) == 0;
    for (size_t i = 0; ok && i < COUNT_OF(constants); i++) {
        ok = PyModule_AddIntConstant(module, constants[i].name, constants[i].value) == 0;
    }
    if (!ok) {
        Py_CLEAR(module);
    }
    return module;
}
