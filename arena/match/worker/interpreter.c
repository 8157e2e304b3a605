#include "arena/match/worker/interpreter.h"

#include <dlfcn.h>
#include <stdio.h>

#include "arena/match/worker/host.h"

static const desc_host *started;
static char failure[SHEET_TEXT_BYTES];

void interpreter_start(const char *host_path, worker_kind kind) {
    if (started) {
        return;
    }
    /* Global, because Python's extension modules look for its functions there. */
    void *library = dlopen(host_path, RTLD_NOW | RTLD_GLOBAL);
    const desc_host *host = library ? dlsym(library, "desc_interpreter") : NULL;
    const char *why = host ? host->start(kind == WORKER_NUMPY ? "numpy" : "") : dlerror();
    if (why) {
        snprintf(failure, sizeof failure, "Python cannot be started (%.150s); " PYTHON_REMEDY, why);
    } else {
        started = host;
    }
}

static void log_fault(void *context, desc_fault kind, const char *text) {
    match_log *log = context;
    if (kind == DESC_FAULT_NEAR_MISS) {
        snprintf(log->near_misses, sizeof log->near_misses, "%s", text);
    } else if (!log->fault[0]) {
        snprintf(log->phase == PHASE_LOADING ? log->load_error : log->fault, sizeof log->fault,
                 "%s", text);
        log->halted = kind != DESC_FAULT_NO_MOVE;
        log->clue = kind == DESC_FAULT_MEMORY      ? CLUE_MEMORY_FULL
                    : kind == DESC_FAULT_NO_MODULE ? CLUE_NO_MODULE
                                                   : CLUE_PLAIN;
    }
}

const desc_strategy *interpreter_load(const char *sources, size_t size, desc_surroundings where,
                                      match_sheet *sheet) {
    sheet->log.is_python = true;
    if (!started) {
        log_fault(&sheet->log, DESC_FAULT_EXCEPTION, failure);
        return NULL;
    }
    const desc_strategy *plugin =
        started->load(&(desc_program){sources, size, sheet->brief.seed, where,
                                      sheet->brief.describe_only, log_fault, &sheet->log});
    return plugin ? host_accept(plugin, &sheet->log) : NULL;
}
