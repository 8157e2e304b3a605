#include "arena/match/debug.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "arena/base/output_file.h"
#include "arena/base/path.h"
#include "arena/match/description.h"
#include "arena/match/plugin_file.h"
#include "arena/match/referee.h"
#include "arena/match/worker/host.h"
#include "arena/match/worker/interpreter.h"

#define DEBUG_FOLDER ".desc/debug"

/* Returns the descriptor to give to restore_output. */
static int divert_output(void) {
    fflush(stdout);
    setvbuf(stdout, NULL, _IONBF, 0);
    int results = dup(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    return results;
}

static void restore_output(int results) {
    fflush(stdout);
    dup2(results, STDOUT_FILENO);
    close(results);
}

/* valgrind finds symbols only in a real file. Where none can be written, gdb still reads them from
 * a descriptor, which therefore stays open. NULL on failure. */
static char *file_for_debuggers(const desc_bytes *plugin, desc_error *error) {
    char path[64];
    snprintf(path, sizeof path, DEBUG_FOLDER "/%.16s.so",
             digest_of(plugin->data, plugin->size).hex);
    output_file copy;
    if (folder_create(DEBUG_FOLDER, error) && output_open(&copy, path, error)) {
        fwrite(plugin->data, 1, plugin->size, copy.stream);
        if (output_commit(&copy, error)) {
            return must(realpath(path, NULL));
        }
    }
    int file = plugin_file_create(plugin, error);
    return file < 0 ? NULL : string_format("/proc/%d/fd/%d", getpid(), file);
}

bool debug_load(const desc_bytes *plugin, const desc_strategy **loaded,
                plugin_description *description, rejection *rejected, desc_error *error) {
    char *path = file_for_debuggers(plugin, error);
    if (!path) {
        return false;
    }
    match_log log = {0};
    int results = divert_output();
    *loaded = host_load(path, &log);
    restore_output(results);
    free(path);
    if (*loaded) {
        host_describe(*loaded, description);
    }
    *rejected = *loaded ? description_check(description) : description_rejection(&log);
    return true;
}

static const desc_strategy *load_sources(const desc_bytes *sources, match_sheet *sheet) {
    char *host = installed_path(PYTHON_HOST);
    interpreter_start(host, plugin_worker_kind(sources));
    free(host);
    return interpreter_load(sources->data, sources->size, DESC_INTERACTIVE, sheet);
}

void debug_load_again(const desc_bytes *sources) {
    match_sheet sheet = {0};
    int results = divert_output();
    load_sources(sources, &sheet);
    restore_output(results);
}

void debug_play(const desc_strategy *loaded, const match_order *order, match_result *result) {
    match_brief brief = order_brief(order);
    match_sheet *sheet = allocate(sheet_layout_of(&brief).size, 1);
    order_write(order, sheet);
    int results = divert_output();
    struct sigaction on_interrupt; /* which an interpreter takes over, to print a traceback */
    sigaction(SIGINT, NULL, &on_interrupt);
    loaded = loaded ? loaded : load_sources(&order->plugin->bytes, sheet);
    int64_t started = host_cpu_us();
    if (loaded) {
        host_play(loaded, sheet, started);
    }
    worker_report report = {.cpu_us = host_cpu_us() - started};
    sigaction(SIGINT, &on_interrupt, NULL);
    restore_output(results);
    referee_judge(order, sheet, &report, result);
    free(sheet);
}
