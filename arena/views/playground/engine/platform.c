/* What the arena's code takes from the operating system. */
#include <locale.h>

#include "arena/base/memory.h"
#include "arena/match/worker/host.h"
#include "arena/views/playground/engine/reply.h"

/* The iconv of wasi-libc reads and writes UTF-8 only under a UTF-8 locale. */
__attribute__((constructor)) static void use_utf8(void) {
    setlocale(LC_CTYPE, "C.UTF-8");
}

void out_of_memory(void) {
    reply_abort("out of memory");
}

/* The clock stands still, so that a slow phone plays the same moves. The bundled strategies count
 * their work, and read the clock only to save themselves from a timeout. */
int64_t host_cpu_us(void) {
    return 0;
}
