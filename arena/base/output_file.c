#include "arena/base/output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "arena/base/clock.h"
#include "arena/base/interrupt.h"
#include "arena/base/path.h"

static FILE *open_draft(output_file *file, const struct stat *old) {
    if (old && access(file->name, W_OK) != 0) {
        return NULL;
    }
    /* Through a symbolic link it is the file that is replaced, not the link. */
    file->target = old ? realpath(file->name, NULL) : string_copy(file->name);
    if (!file->target) {
        return NULL;
    }
    char *folder = path_folder(file->target);
    file->draft =
        string_format("%s/.desc-%d-%lld.tmp", folder, getpid(), (long long)clock_now_us());
    free(folder);
    interrupt_removes(file->draft);
    FILE *stream = fopen(file->draft, "wxe");
    if (stream && old) {
        fchmod(fileno(stream), old->st_mode & 0777);
    }
    return stream;
}

static bool fail_to_write(output_file *file, desc_error *error) {
    desc_error_set(error, "%s: cannot write it: %s", file->name, strerror(errno ? errno : EIO));
    output_discard(file);
    return false;
}

static bool is_database(const char *path) {
    char start[16] = "";
    FILE *old = path_is_plain_file(path) ? fopen(path, "re") : NULL;
    if (old) {
        start[fread(start, 1, sizeof start - 1, old)] = '\0';
        fclose(old);
    }
    return strcmp(start, "SQLite format 3") == 0;
}

typedef struct file_id {
    dev_t device;
    ino_t inode;
} file_id;

static struct {
    pthread_mutex_t lock;
    file_id *files;
    size_t count;
} inputs = {.lock = PTHREAD_MUTEX_INITIALIZER};

void output_protect(const char *input) {
    struct stat status;
    if (stat(input, &status) == 0 && S_ISREG(status.st_mode)) {
        pthread_mutex_lock(&inputs.lock);
        *APPEND(inputs.files, inputs.count) = (file_id){status.st_dev, status.st_ino};
        pthread_mutex_unlock(&inputs.lock);
    }
}

bool output_check(const char *path, desc_error *error) {
    struct stat old;
    if (strcmp(path, "-") == 0 || stat(path, &old) != 0) {
        return true;
    }
    for (size_t i = 0; i < inputs.count; i++) {
        if (inputs.files[i].device == old.st_dev && inputs.files[i].inode == old.st_ino) {
            return desc_fail(
                error, "writing %s would overwrite a file that this command uses; name another",
                path);
        }
    }
    return !is_database(path) ||
           desc_fail_at(error, path, 0, 0,
                        "this is a database, and is not overwritten; name another file");
}

bool output_open(output_file *file, const char *path, desc_error *error) {
    *file = (output_file){.name = path};
    if (!output_check(path, error)) {
        return false;
    }
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0) {
        file->stream = stdout;
    } else if (exists && !S_ISREG(old.st_mode)) {
        file->stream = fopen(path, "we");
    } else {
        file->stream = open_draft(file, exists ? &old : NULL);
    }
    return file->stream || fail_to_write(file, error);
}

bool output_commit(output_file *file, desc_error *error) {
    if (fflush(file->stream) != 0 || ferror(file->stream)) {
        return fail_to_write(file, error);
    }
    if (file->draft && (fsync(fileno(file->stream)) != 0 || rename(file->draft, file->target))) {
        return fail_to_write(file, error);
    }
    output_discard(file);
    return true;
}

void output_discard(output_file *file) {
    if (file->stream && file->stream != stdout) {
        fclose(file->stream);
    }
    if (file->draft) {
        unlink(file->draft);
    }
    interrupt_removes(NULL);
    free(file->draft);
    free(file->target);
    *file = (output_file){0};
}

bool output_write(const char *path, const char *text, desc_error *error) {
    output_file file;
    if (!output_open(&file, path, error)) {
        return false;
    }
    fputs(text, file.stream);
    return output_commit(&file, error);
}
