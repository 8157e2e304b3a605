/* What a C or C++ strategy is linked with, in the place of the kernel's signals and limits.
 *
 * WebAssembly cannot be interrupted, and its address 0 can be read and written. So the strategy is
 * compiled with two kinds of instrumentation, whose calls come here. */
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "arena/match/worker/host.h"
#include "arena/views/playground/site/guest/guest.h"

#define REPLACES(name) __asm__(#name)

FOR_WORKER void on_block(void) REPLACES(__sanitizer_cov_trace_pc);
void on_null_access(void *place, uintptr_t address) REPLACES(__ubsan_handle_type_mismatch_v1);
void on_abort(void) REPLACES(abort);
void on_failed_assertion(const char *test, const char *file, int line, const char *function)
    REPLACES(__assert_fail);
FOR_WORKER bool guest_lacked_memory(void);

/* ---- Null pointers. The instrumentation sees `*p` and `p->x`, but not `p[i]`. So the first page
 * is filled with a pattern: what reads it gets a wild number, and what writes to it is noticed.
 * ---- */

enum { NULL_PAGE_WORDS = 512 };
static const uint64_t pattern = 0xA5A5A5A5A5A5A5A5;
static uint64_t *volatile null_page;

void *checked_memset(void *to, int byte, size_t size) REPLACES(__wrap_memset);
void *checked_memcpy(void *to, const void *from, size_t size) REPLACES(__wrap_memcpy);
void *real_memset(void *to, int byte, size_t size) REPLACES(__real_memset);
void *real_memcpy(void *to, const void *from, size_t size) REPLACES(__real_memcpy);

__attribute__((constructor(101))) static void prepare(void) {
    for (int i = 0; i < NULL_PAGE_WORDS; i++) {
        null_page[i] = pattern;
    }
    setvbuf(stdout, NULL, _IONBF, 0);
}

static void check_null_page(int words) {
    const uint64_t *page = null_page;
    for (int i = 0; i < words; i++) {
        if (page[i] != pattern) {
            worker_end("null");
        }
    }
}

static void check_address(const void *address, size_t size) {
    if ((uintptr_t)address < NULL_PAGE_WORDS * sizeof pattern && size > 0) {
        worker_end("null");
    }
}

/* On what a refused malloc returned, these would wipe all the memory. */
void *checked_memset(void *to, int byte, size_t size) {
    check_address(to, size);
    return real_memset(to, byte, size);
}

void *checked_memcpy(void *to, const void *from, size_t size) {
    check_address(to, size);
    check_address(from, size);
    return real_memcpy(to, from, size);
}

void on_null_access(void *place, uintptr_t address) {
    (void)place;
    (void)address;
    worker_end("null");
}

static desc_move checked_move(void *state, const desc_view *view) {
    desc_move move = desc_plugin.move(state, view);
    check_null_page(NULL_PAGE_WORDS);
    return move;
}

/* ---- Loading, limits and aborts ---- */

const void *guest_plugin(void) {
    return &desc_plugin;
}

const desc_strategy *guest_load(const char *sources, size_t size) {
    static desc_strategy checked;
    (void)sources;
    (void)size;
    const desc_strategy *loaded = host_load("", &guest_sheet->log);
    if (!loaded) {
        return NULL;
    }
    checked = *loaded;
    checked.move = checked_move;
    return &checked;
}

/* The game loop clears errno before each move. */
bool guest_lacked_memory(void) {
    return errno == ENOMEM;
}

__attribute__((noinline)) static void look_at_clock(void) {
    if (host_cpu_us() > guest_sheet->brief.cpu_us) {
        worker_end("timeout");
    }
}

/* Called in each function and each loop. */
void on_block(void) {
    enum { BLOCKS_PER_LOOK = 4096 };
    static uint32_t blocks;
    check_null_page(1);
    if (++blocks % BLOCKS_PER_LOOK == 0) {
        look_at_clock();
    }
}

void on_abort(void) {
    worker_end("abort");
}

void on_failed_assertion(const char *test, const char *file, int line, const char *function) {
    (void)function;
    snprintf(guest_sheet->log.assertion, SHEET_TEXT_BYTES, "%.50s:%d: Assertion `%.170s' failed",
             file, line, test);
    worker_end("abort");
}

/* ---- C++ exceptions, which end the match. The layouts are those of the Itanium C++ ABI. ---- */

typedef struct type_info {
    const struct type_info *const *vtable; /* its own type_info stands just before it */
    const char *name;
    const struct type_info *base; /* of a class that has exactly one */
} type_info;

typedef struct standard_exception {
    const struct {
        void *destructors[2];
        const char *(*what)(const struct standard_exception *self);
    } *vtable;
} standard_exception;

void *allocate_exception(size_t size) REPLACES(__cxa_allocate_exception);
void free_exception(void *thrown) REPLACES(__cxa_free_exception);
void on_throw(const standard_exception *thrown, const type_info *type, void *destructor)
    REPLACES(__cxa_throw);

void *allocate_exception(size_t size) {
    static _Alignas(max_align_t) char room[4096];
    if (size > sizeof room) {
        worker_end("abort");
    }
    return room;
}

void free_exception(void *thrown) {
    (void)thrown;
}

static bool is_standard(const type_info *type) {
    while (strstr(type->vtable[-1]->name, "__si_class_type_info")) {
        type = type->base;
    }
    return strcmp(type->name, "St9exception") == 0;
}

void on_throw(const standard_exception *thrown, const type_info *type, void *destructor) {
    (void)destructor;
    snprintf(guest_sheet->log.assertion, SHEET_TEXT_BYTES,
             "it threw an exception, which cannot be caught in a browser%s%.170s",
             is_standard(type) ? ": " : "", is_standard(type) ? thrown->vtable->what(thrown) : "");
    worker_end("abort");
}
