/* Starting the interpreter. No entrant's code is run or compiled here. */
#include "host.h"

#include <malloc.h>
#include <sys/mman.h>

#define EMBED_MODULE(name)                                                                         \
    __asm__(".pushsection .rodata\n" #name ":\n.incbin \"strategies/python/_desc_" #name ".py\"\n" \
            ".byte 0\n.popsection");                                                               \
    extern const char(name)[] __attribute__((visibility("hidden")))

EMBED_MODULE(importer);
EMBED_MODULE(faults);
EMBED_MODULE(entrant);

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
    PyImport_AppendInittab("desc", module_create);
    PyStatus status = initialize();
    if (PyStatus_Exception(status)) {
        return status.err_msg ? status.err_msg : "it exited";
    }
    faults_module = run_module("_desc_importer", importer) ? run_module("_desc_faults", faults) : 0;
    entrant_module = faults_module ? run_module("_desc_entrant", entrant) : NULL;
    if (!entrant_module || !PyObject_CallMethod(entrant_module, "prepare", "s", library)) {
        PyErr_Print();
        return "its standard library cannot be imported";
    }
    fill_heap_gaps();
    reserve = mmap(NULL, RESERVE_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return NULL;
}

const desc_host desc_interpreter = {start, strategy_load};
