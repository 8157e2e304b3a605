/* No part of an archive plays if it is past a limit, damaged or encrypted. Its submission is
 * rejected, unless a strategy lies beside the archive and has the name `entry`, if that is set;
 * the mark is then for review. In a tar archive of a class, what is refused still counts towards
 * the class's limits, since it has to be read. A member's name that is not UTF-8 is read in code
 * page 437, as the zip format has it. */
#include "arena/intake/submissions/archive.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "arena/base/output_file.h"
#include "arena/base/path.h"
#include "arena/intake/unpacker/protocol.h"
#include "core/formats/file.h"

enum { LEASE_FD = 3 };

bool is_archive(const char *path) {
    static const char *const endings[] = {".zip",  ".tar",    ".tar.gz", ".tgz",     ".tar.bz2",
                                          ".tbz2", ".tar.xz", ".txz",    ".tar.zst", NULL};
    return path_has_any_ending(path, endings) && !path_is_folder(path);
}

/* Returns an error number. */
static int start_unpacker(char *const *words, int archive, int output, int lease, pid_t *child) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, archive, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, lease, LEASE_FD);
    int failure = posix_spawn(child, words[0], &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

/* Returns whether it is the last. */
static bool take_record(const char *first, const char *second, archive_usage *used, unpacked *out,
                        desc_error *failure) {
    switch ((unpack_record)*first++) {
    case UNPACK_SKIPPED:
        string_list_add(&out->skipped, string_copy(first));
        return false;
    case UNPACK_REJECTED:
        string_list_add(&out->rejected, path_join(out->folder, first));
        string_list_add(&out->rejections, string_copy(second));
        return false;
    case UNPACK_FAILED:
        out->rejection = string_copy(second);
        break;
    case UNPACK_NO_ROOM:
        scratch_fail(second, failure);
        break;
    case UNPACK_DONE:
        used->bytes += strtoll(first, NULL, 10);
        used->files += strtoll(second, NULL, 10);
        break;
    }
    return true;
}

static void read_records(int pipe, archive_usage *used, unpacked *out, desc_error *failure) {
    FILE *records = must(fdopen(pipe, "r"));
    char *first = NULL, *second = NULL;
    size_t first_room, second_room;
    bool is_complete = false;
    while (!is_complete && getdelim(&first, &first_room, '\0', records) > 0 &&
           getdelim(&second, &second_room, '\0', records) > 0) {
        is_complete = take_record(first, second, used, out, failure);
    }
    if (!is_complete) {
        out->rejection = string_copy("it is damaged, or takes too much time or memory to unpack");
    }
    free(first);
    free(second);
    fclose(records);
}

static bool run_unpacker(int archive, archive_usage *used, int lease, unpacked *out,
                         desc_error *error) {
    archive_usage *so_far = used ? used : &(archive_usage){0};
    char bytes[32], files[32], *program = installed_path(UNPACKER);
    snprintf(bytes, sizeof bytes, "%" PRId64,
             (int64_t)(SUBMISSION_MAX_MIB * DESC_MIB) - so_far->bytes);
    snprintf(files, sizeof files, "%" PRId64, SUBMISSION_MAX_FILES - so_far->files);
    char *const words[] = {program, out->folder, bytes, files, used ? "one" : "many", NULL};
    int ends[2] = {-1, -1};
    pid_t child = 0;
    int cause = pipe2(ends, O_CLOEXEC) == 0 ? start_unpacker(words, archive, ends[1], lease, &child)
                                            : errno;
    desc_error failure = {""};
    close(ends[1]);
    if (cause) {
        close(ends[0]);
        desc_error_set(&failure, "cannot start %s: %s", program, strerror(cause));
    } else {
        int status = 0;
        read_records(ends[0], so_far, out, &failure);
        while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
        }
        if (WIFEXITED(status) && WEXITSTATUS(status) == 127) { /* from the loader */
            desc_error_set(&failure, "cannot start %s; install libarchive", program);
        }
    }
    free(program);
    return !*failure.message || desc_fail(error, "%s", failure.message);
}

bool archive_unpack(const char *path, archive_usage *used, scratch *space, unpacked *out,
                    desc_error *error) {
    *out = (unpacked){0};
    output_protect(path);
    if (!path_is_plain_file(path)) {
        out->rejection = string_copy("it is not a regular file");
        return true;
    }
    int archive = open(path, O_RDONLY | O_CLOEXEC);
    if (archive < 0) {
        out->rejection = string_copy(strerror(errno));
        return true;
    }
    bool ok = scratch_add_folder(space, path, &out->folder, error) &&
              run_unpacker(archive, used, scratch_lease(space), out, error);
    close(archive);
    return ok;
}

void unpacked_free(unpacked *out) {
    free(out->folder);
    free(out->rejection);
    string_list_free(&out->skipped);
    string_list_free(&out->rejected);
    string_list_free(&out->rejections);
}

char *folder_wrapped_in(const char *folder) {
    string_list paths = {0};
    desc_error unused;
    folder_list(folder, &paths, &unused);
    char *inner =
        paths.count == 1 && path_is_folder(paths.items[0]) ? string_copy(paths.items[0]) : NULL;
    string_list_free(&paths);
    return inner;
}
