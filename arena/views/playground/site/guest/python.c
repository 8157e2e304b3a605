/* The Python host for Pyodide, in the place of strategies/python/host.c. The interpreter is running
 * already, and finds the host's Python files among its standard library. */
#include <host.h>

#include "arena/match/worker/interpreter.h"
#include "arena/views/playground/site/guest/guest.h"

FOR_WORKER void guest_start(void);
FOR_WORKER void guest_interrupt(void);

const bundled_strategy bundled_strategies[] = {{0}};
PyObject *entrant_module, *faults_module;

/* The module is compiled with the headers of wasi-libc, in which errno is a variable. */
#ifdef __wasm__
_Thread_local int errno;
#endif

static PyObject *pyodide_module;
static void *reserve;

void host_release_reserve(void) {
    free(reserve);
    reserve = NULL;
}

static const char *start(const char *Py_UNUSED(library)) {
    enum { RESERVE_BYTES = 1 << 20 };
    PyGILState_Ensure();
    PyObject *native = PyInit__native();
    if (native && PyDict_SetItemString(PyImport_GetModuleDict(), "desc._native", native) == 0) {
        pyodide_module = PyImport_ImportModule("_desc_pyodide");
    }
    if (!pyodide_module || !PyObject_CallMethod(pyodide_module, "prepare", NULL)) {
        PyErr_Print();
        return "the desc module cannot be imported";
    }
    faults_module = PyImport_ImportModule("_desc_faults");
    entrant_module = PyImport_ImportModule("_desc_entrant");
    reserve = malloc(RESERVE_BYTES);
    return NULL;
}

const void *guest_plugin(void) {
    static const desc_host host = {start, strategy_load};
    return &host;
}

/* Called once. Each match then starts from a copy of the memory. */
void guest_start(void) {
    interpreter_start("", WORKER_PYTHON);
}

const desc_strategy *guest_load(const char *sources, size_t size) {
    return interpreter_load(sources, size, DESC_ORDINARY, guest_sheet);
}

static int end_in_time(void *Py_UNUSED(context)) {
    host_release_reserve();
    PyObject *place = PyObject_CallMethod(pyodide_module, "present_place", NULL);
    snprintf(guest_sheet->log.last_place, SHEET_TEXT_BYTES, "%s",
             place ? PyBytes_AsString(place) : "");
    worker_end("timeout");
}

/* Ends the match between two of the interpreter's instructions, in a way that it cannot catch. */
void guest_interrupt(void) {
    Py_AddPendingCall(end_in_time, NULL);
}
