#include "arena/match/plugin_file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

int plugin_file_create(const desc_bytes *plugin, desc_error *error) {
    int file = memfd_create("desc-plugin", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    errno = file < 0 ? errno : EFBIG; /* a short write sets none */
    if (file >= 0 && write(file, plugin->data, plugin->size) == (ssize_t)plugin->size &&
        fcntl(file, F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL) == 0) {
        return file;
    }
    desc_error_set(error, "cannot copy a plugin into memory: %s", strerror(errno));
    if (file >= 0) {
        close(file);
    }
    return -1;
}
