#include "arena/match/plugin_file.h"

#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "arena/match/sandbox/shell_limits.h"

/* Where the flags of a program header lie that asks for an executable stack, or 0. */
static size_t stack_request(const desc_bytes *plugin) {
    ElfW(Ehdr) file = {0};
    ElfW(Phdr) segment;
    if (plugin->size >= sizeof file && plugin_worker_kind(plugin) == WORKER_NATIVE) {
        memcpy(&file, plugin->data, sizeof file);
    }
    size_t at = file.e_phoff;
    for (int i = 0; i < file.e_phnum && at <= plugin->size - sizeof segment; i++) {
        memcpy(&segment, plugin->data + at, sizeof segment);
        if (segment.p_type == PT_GNU_STACK && segment.p_flags & PF_X) {
            return at + offsetof(ElfW(Phdr), p_flags);
        }
        at += sizeof segment;
    }
    return 0;
}

bool plugin_needs_executable_stack(const desc_bytes *plugin) {
    return stack_request(plugin) != 0;
}

static bool write_copy(int file, const desc_bytes *plugin) {
    const ElfW(Word) plain = PF_R | PF_W;
    size_t request = stack_request(plugin);
    errno = EFBIG; /* a short write sets none */
    return write(file, plugin->data, plugin->size) == (ssize_t)plugin->size &&
           (!request || pwrite(file, &plain, sizeof plain, (off_t)request) > 0);
}

int plugin_file_create(const desc_bytes *plugin, desc_error *error) {
    int file = memfd_create("desc-plugin", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (file >= 0 && write_copy(file, plugin) &&
        fcntl(file, F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL) == 0) {
        return file;
    }
    desc_error_set(error, "cannot copy a plugin into memory: %s", shell_limit_or_error(errno).text);
    if (file >= 0) {
        close(file);
    }
    return -1;
}
