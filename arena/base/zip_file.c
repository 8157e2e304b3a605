#include "arena/base/zip_file.h"

#include <string.h>
#include <sys/stat.h>

#include <minizip/zip.h>

#include "arena/base/output_file.h"
#include "arena/base/path.h"

#define COMMENT "Written by desc"

enum { NAME_IS_UTF8 = 1 << 11, MADE_ON_UNIX = 3 << 8 | 20 };

static void *lend_stream(void *stream, const char *name, int mode) {
    (void)name;
    (void)mode;
    return stream;
}

static int keep_open(void *context, void *stream) {
    (void)context;
    (void)stream;
    return 0;
}

static bool add_member(zipFile archive, const char *name, const char *text) {
    static const zip_fileinfo undated = {.tmz_date = {.tm_mday = 1, .tm_year = 1980},
                                         .external_fa = (S_IFREG | 0644UL) << 16};
    return zipOpenNewFileInZip4(archive, name, &undated, NULL, 0, NULL, 0, NULL, Z_DEFLATED,
                                Z_DEFAULT_COMPRESSION, false, -MAX_WBITS, DEF_MEM_LEVEL,
                                Z_DEFAULT_STRATEGY, NULL, 0, MADE_ON_UNIX,
                                NAME_IS_UTF8) == ZIP_OK &&
           zipWriteInFileInZip(archive, text, (unsigned)strlen(text)) == ZIP_OK &&
           zipCloseFileInZip(archive) == ZIP_OK;
}

/* An archive ends with its comment. */
static bool may_replace(const char *path) {
    char end[sizeof COMMENT] = "";
    FILE *old = path_is_plain_file(path) ? fopen(path, "re") : NULL;
    if (!old) {
        return !path_exists(path);
    }
    bool is_ours = fseek(old, -(long)strlen(COMMENT), SEEK_END) == 0 &&
                   fgets(end, sizeof end, old) && strcmp(end, COMMENT) == 0;
    fclose(old);
    return is_ours;
}

bool zip_file_write(const char *path, const string_list *names, const string_list *texts,
                    desc_error *error) {
    if (!may_replace(path)) {
        return desc_fail_at(
            error, path, 0, 0,
            "this is not an archive that desc wrote, and is not overwritten; name another");
    }
    output_file file;
    if (!output_open(&file, path, error)) {
        return false;
    }
    zlib_filefunc_def calls;
    fill_fopen_filefunc(&calls);
    calls.zopen_file = lend_stream;
    calls.zclose_file = keep_open;
    calls.opaque = file.stream;
    zipFile archive = must(zipOpen2(path, APPEND_STATUS_CREATE, NULL, &calls));
    bool ok = true;
    for (size_t i = 0; ok && i < names->count; i++) {
        ok = add_member(archive, names->items[i], texts->items[i]);
    }
    if (zipClose(archive, COMMENT) != ZIP_OK || !ok) {
        output_discard(&file);
        return desc_fail_at(error, path, 0, 0, "cannot write this archive; is the disk full?");
    }
    return output_commit(&file, error);
}
