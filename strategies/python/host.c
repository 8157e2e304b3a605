/* Starting the interpreter. No entrant's code is run or compiled here. */
#include "host.h"

#include <malloc.h>
#include <sys/mman.h>

/* Each after those that it imports. */
#define EACH_MODULE(DO)                                                                            \
    DO(settings, "desc._settings", "desc/_settings.py")                                            \
    DO(context, "desc._context", "desc/_context.py")                                               \
    DO(body, "desc._body", "desc/_body.py")                                                        \
    DO(grids, "desc._grids", "desc/_grids.py")                                                     \
    DO(drawing, "desc._drawing", "desc/_drawing.py")                                               \
    DO(games, "desc._games", "desc/_games.py")                                                     \
    DO(replays, "desc._replays", "desc/_replays.py")                                               \
    DO(fresh, "desc._fresh", "desc/_fresh.py")                                                     \
    DO(printing, "desc._printing", "desc/_printing.py")                                            \
    DO(play, "desc._play", "desc/_play.py")                                                        \
    DO(package, "desc", "desc/__init__.py")                                                        \
    DO(files, "_desc_files", "_desc_files.py")                                                     \
    DO(importer, "_desc_importer", "_desc_importer.py")                                            \
    DO(debug, "_desc_debug", "_desc_debug.py")                                                     \
    DO(faults, "_desc_faults", "_desc_faults.py")                                                  \
    DO(entrant, "_desc_entrant", "_desc_entrant.py")

#define EMBED(label, name, file)                                                                   \
    __asm__(".pushsection .rodata\n" #label "_text:\n.incbin \"strategies/python/" file "\"\n"     \
            ".byte 0\n.popsection");                                                               \
    extern const char label##_text[] __attribute__((visibility("hidden")));
EACH_MODULE(EMBED)

#define ROW(label, name, file) {name, label##_text},
static const struct {
    const char *name, *text;
} modules[] = {EACH_MODULE(ROW)};

/* An entrant plays its own game, and cannot have a bundled strategy play it. */
const bundled_strategy bundled_strategies[] = {{0}};

enum { RESERVE_BYTES = 8 << 20 };

PyObject *entrant_module, *faults_module;
static void *reserve = MAP_FAILED;

void host_release_reserve(void) {
    if (reserve != MAP_FAILED) {
        munmap(reserve, RESERVE_BYTES);
        reserve = MAP_FAILED;
    }
}

/* Isolated: the user's environment, folder and packages have no say. */
static PyStatus initialize(void) {
    PyPreConfig early;
    PyPreConfig_InitIsolatedConfig(&early);
    early.utf8_mode = 1;
    PyStatus status = Py_PreInitialize(&early);
    if (PyStatus_Exception(status)) {
        return status;
    }
    PyConfig config;
    PyConfig_InitIsolatedConfig(&config);
    config.use_hash_seed = 1;
    config.hash_seed = 0;
    config.buffered_stdio = 0; /* so that what was printed is kept however the match ends */
    config.write_bytecode = 0;
    config.site_import = 0;
    status = PyConfig_SetBytesString(&config, &config.program_name, PYTHON_PROGRAM);
    if (!PyStatus_Exception(status)) {
        status = Py_InitializeFromConfig(&config);
    }
    PyConfig_Clear(&config);
    return status;
}

static PyObject *run_module(const char *name, const char *text) {
    PyObject *code = Py_CompileString(text, "<desc>", Py_file_input);
    PyObject *module = code ? PyImport_ExecCodeModule(name, code) : NULL;
    Py_XDECREF(code);
    return module;
}

/* The `desc` package comes from memory, so that it is this build's whatever is installed. */
static bool run_modules(void) {
    PyObject *package = PyImport_AddModule("desc"), *native = PyInit__native();
    bool ok = package && native && PyModule_AddObject(package, "__path__", PyList_New(0)) == 0 &&
              PyModule_AddObjectRef(package, "_native", native) == 0 &&
              PyDict_SetItemString(PyImport_GetModuleDict(), "desc._native", native) == 0;
    for (size_t i = 0; ok && i < COUNT_OF(modules); i++) {
        ok = run_module(modules[i].name, modules[i].text);
    }
    faults_module = ok ? PyImport_ImportModule("_desc_faults") : NULL;
    entrant_module = ok ? PyImport_ImportModule("_desc_entrant") : NULL;
    return ok;
}

/* A match pays for copying each page that it writes to. With the gaps in both heaps filled, what it
 * allocates lies together on a few pages. */
static void fill_heap_gaps(void) {
    enum { GRAIN = 16, LARGEST_POOLED = 512, LONG_RUN = 16, MOST_TRIES = 10000 };
    for (size_t size = GRAIN; size <= LARGEST_POOLED; size += GRAIN) {
        uintptr_t last = 0;
        for (int run = 0, tries = 0; run < LONG_RUN && tries < MOST_TRIES; tries++) {
            uintptr_t block = (uintptr_t)PyObject_Malloc(size);
            run = block == last + size ? run + 1 : 0;
            last = block;
        }
    }
    struct mallinfo2 heap = mallinfo2();
    for (size_t filled = heap.keepcost; filled < heap.fordblks; filled += 2 * GRAIN) {
        PyMem_RawMalloc(GRAIN);
    }
}

static const char *start(const char *library) {
    /* A match cannot start threads, and numpy's linear algebra would try. */
    setenv("OPENBLAS_NUM_THREADS", "1", 1);
    setenv("OMP_NUM_THREADS", "1", 1);
    PyStatus status = initialize();
    if (PyStatus_Exception(status)) {
        return status.err_msg ? status.err_msg : "it exited";
    }
    if (!run_modules() || !PyObject_CallMethod(entrant_module, "prepare", "sii", library,
                                               DESC_STACK_SIGNAL, DESC_STACK_FD)) {
        PyErr_Print();
        return "its standard library cannot be imported";
    }
    fill_heap_gaps();
    reserve = mmap(NULL, RESERVE_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return NULL;
}

const desc_host desc_interpreter = {start, strategy_load};
