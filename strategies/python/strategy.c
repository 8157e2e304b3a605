/* The desc_strategy whose callbacks call the entrant's functions. A process plays one match and
 * ends, so what is made here is never released. */
#include "host.h"

static desc_program running;
static desc_strategy strategy = {.abi_version = DESC_ABI_VERSION, .size = sizeof strategy};
static PyObject *on_start, *on_move, *on_finish; /* the first and last may be None */

/* Takes over `words`, the bytes from a function of _desc_faults.py, or NULL if that failed too. */
static void report(desc_fault kind, PyObject *words) {
    bool said = words && PyBytes_Check(words);
    PyErr_Clear();
    running.report(running.context, kind,
                   said ? PyBytes_AS_STRING(words) : "a fault that could not be described");
    Py_XDECREF(words);
}

/* With no room for a frame, Python 3.11 raises a SystemError; with none for a library, any version
 * raises an ImportError. */
static bool lacked_memory(void) {
    return PyErr_ExceptionMatches(PyExc_MemoryError) ||
           (errno == ENOMEM &&
            (PyErr_ExceptionMatches(PyExc_SystemError) ||
             PyErr_ExceptionMatches(PyExc_ImportError) || PyErr_ExceptionMatches(PyExc_OSError)));
}

static void report_exception(PyObject *function) {
    desc_fault kind = lacked_memory()                                     ? DESC_FAULT_MEMORY
                      : PyErr_ExceptionMatches(PyExc_ModuleNotFoundError) ? DESC_FAULT_NO_MODULE
                                                                          : DESC_FAULT_EXCEPTION;
    host_release_reserve();
    PyObject *type, *error, *traceback;
    PyErr_Fetch(&type, &error, &traceback);
    PyErr_NormalizeException(&type, &error, &traceback);
    if (traceback) {
        PyException_SetTraceback(error, traceback);
    }
    report(kind, PyObject_CallMethod(faults_module, "explain_exception", "OO", error, function));
}

static void call_optional(PyObject *function, PyObject *view) {
    if (function != Py_None && !PyObject_CallOneArg(function, view)) {
        report_exception(function);
    }
}

static PyObject *context_of(const desc_view *view) {
    PyObject *values = PyList_New(0);
    for (uint32_t i = 0; i < strategy.param_count; i++) {
        values = append_new(values, PyFloat_FromDouble(view->params[i]));
    }
    return PyObject_CallMethod(entrant_module, "context_of", "NN", rules_object(view->rules),
                               values);
}

static void *start(const desc_view *view) {
    PyObject *context = context_of(view);
    PyObject *state = context ? view_create(view_type, view, context) : NULL;
    if (state) {
        call_optional(on_start, state);
    } else {
        report_exception(Py_None);
    }
    return state;
}

static desc_move move(void *state, const desc_view *Py_UNUSED(view)) {
    PyObject *answer = PyObject_CallOneArg(on_move, state);
    if (!answer) {
        report_exception(on_move);
        return DESC_NO_MOVE;
    }
    desc_move chosen;
    if (PyBool_Check(answer) || !read_int(answer, &chosen) || chosen < DESC_STOP ||
        chosen >= DESC_MOVE_COUNT) {
        PyErr_Clear();
        report(DESC_FAULT_NO_MOVE,
               PyObject_CallMethod(faults_module, "explain_answer", "OO", answer, on_move));
        chosen = DESC_NO_MOVE;
    }
    Py_DECREF(answer);
    return chosen;
}

static void finish(void *state, const desc_view *Py_UNUSED(view)) {
    call_optional(on_finish, state);
}

static bool read_params(PyObject *declared) {
    Py_ssize_t count = PyTuple_GET_SIZE(declared);
    desc_param *params = PyMem_Calloc((size_t)count + 1, sizeof *params);
    bool ok = params || PyErr_NoMemory();
    for (Py_ssize_t i = 0; params && ok && i < count; i++) {
        desc_param *param = &params[i];
        int is_integer = 0;
        ok =
            PyArg_ParseTuple(PyTuple_GET_ITEM(declared, i), "sdddsp", &param->name,
                             &param->fallback, &param->min, &param->max, &param->help, &is_integer);
        param->size = sizeof *param;
        param->flags = is_integer ? DESC_PARAM_INTEGER : 0;
    }
    strategy.params = params;
    strategy.param_count = (uint32_t)count;
    return ok;
}

const desc_strategy *strategy_load(const desc_program *program) {
    running = *program;
    PyObject *found = PyObject_CallMethod(
        entrant_module, "load", "y#Kiii", program->sources, (Py_ssize_t)program->size,
        (unsigned long long)program->seed, program->surroundings == DESC_INTERACTIVE,
        program->surroundings == DESC_NO_FILES_IN_PLAY, program->only_described);
    PyObject *params;
    const char *near_misses;
    if (!found ||
        !PyArg_ParseTuple(found, "OOOyyO!", &on_start, &on_move, &on_finish, &strategy.summary,
                          &near_misses, &PyTuple_Type, &params) ||
        !read_params(params)) {
        report_exception(Py_None);
        return NULL;
    }
    if (*near_misses) {
        program->report(program->context, DESC_FAULT_NEAR_MISS, near_misses);
    }
    strategy.start = start;
    strategy.move = move;
    strategy.finish = finish;
    return &strategy;
}
