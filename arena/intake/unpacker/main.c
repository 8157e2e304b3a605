/* desc-unpack writes a zip or tar archive into a folder; protocol.h has its usage.
 *
 * It is a program of its own so that a hostile archive meets limits and confinement, and so that
 * other commands do not load libarchive, which would double the time that `desc` takes to start.
 * It makes only files and folders, so no link can lead outside. The table of contents is read
 * first, so nothing of what is too large is written. */
#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <locale.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <uniconv.h>
#include <uninorm.h>
#include <unistr.h>
#include <zlib.h>

#include "arena/base/path.h"
#include "arena/intake/unpacker/members.h"
#include "arena/intake/unpacker/protocol.h"
#include "arena/match/sandbox/landlock.h"
#include "core/formats/file.h"

enum {
    BLOCK_BYTES = 64 * 1024,
    MAX_MEMORY_MIB = 1024,
    ONE_CPU_SECONDS = 10,
    MANY_CPU_SECONDS = 120
};

typedef struct allowance {
    int64_t bytes, files;
    int stated_mib, stated_files; /* the whole limit, of which that may be the rest */
} allowance;

static void report(unpack_record kind, const char *first, const char *second) {
    printf("%c%s%c%s%c", kind, first, 0, second, 0);
}

static _Noreturn void give_up(unpack_record kind, const char *why) {
    report(kind, "", why);
    exit(EXIT_FAILURE);
}

void out_of_memory(void) {
    give_up(UNPACK_FAILED, "it takes too much memory to unpack");
}

static bool fits(const allowance *limit, int64_t bytes, int64_t files, desc_error *error) {
    return (bytes <= limit->bytes ||
            desc_fail(error, "it unpacks to more than the limit of %d MiB", limit->stated_mib)) &&
           (files <= limit->files ||
            desc_fail(error, "it holds more than the limit of %d files", limit->stated_files));
}

static bool fail_damaged(struct archive *reader, desc_error *error) {
    const char *words = archive_error_string(reader);
    return desc_fail(error, "it is damaged, cut off, or no zip or tar archive (%.*s)",
                     words ? (int)strcspn(words, "\n") : 0, words ? words : "");
}

static void check(bool ok, const desc_error *error) {
    if (!ok) {
        give_up(UNPACK_FAILED, error->message);
    }
}

/* A zip file is read by its index, which is at its end, so one that was cut off is noticed. */
static struct archive *open_archive(void) {
    struct archive *reader = must(archive_read_new());
    archive_read_support_format_zip_seekable(reader);
    archive_read_support_format_tar(reader);
    /* Otherwise a header that was overwritten with zeros would pass for the end. */
    archive_read_set_format_option(reader, "tar", "read_concatenated_archives", "1");
    archive_read_support_filter_gzip(reader);
    archive_read_support_filter_bzip2(reader);
    archive_read_support_filter_xz(reader);
    archive_read_support_filter_zstd(reader);
    desc_error error;
    lseek(STDIN_FILENO, 0, SEEK_SET);
    check(archive_read_open_fd(reader, STDIN_FILENO, BLOCK_BYTES) == ARCHIVE_OK ||
              fail_damaged(reader, &error),
          &error);
    return reader;
}

/* libarchive takes a tar archive that is cut off between two members for a whole one. */
static bool lacks_end_mark(struct archive *reader) {
    return (archive_format(reader) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR &&
           archive_filter_bytes(reader, 0) == archive_read_header_position(reader);
}

/* NULL at the end. A damaged header, which the caller could skip, gives ARCHIVE_RETRY. */
static struct archive_entry *next_entry(struct archive *reader) {
    struct archive_entry *entry;
    desc_error error;
    int status = archive_read_next_header(reader, &entry);
    check((status >= ARCHIVE_WARN && status != ARCHIVE_RETRY) || fail_damaged(reader, &error),
          &error);
    if (status == ARCHIVE_EOF && lacks_end_mark(reader)) {
        give_up(UNPACK_FAILED, "it is damaged: its end is cut off");
    }
    return status == ARCHIVE_EOF ? NULL : entry;
}

/* libarchive does not look at the checksum. */
static void check_gzip(void) {
    static char block[BLOCK_BYTES];
    lseek(STDIN_FILENO, 0, SEEK_SET);
    gzFile file = must(gzdopen(dup(STDIN_FILENO), "r"));
    while (!gzdirect(file) && gzread(file, block, sizeof block) > 0) {
    }
    int status;
    gzerror(file, &status);
    if (status != Z_OK) {
        give_up(UNPACK_FAILED, "it is damaged: its checksum is wrong or missing");
    }
    gzclose(file);
}

/* In composed UTF-8, as a source spells it; or NULL. The zip format's own encoding is code page
 * 437, and macOS writes an accent apart from its letter. */
static char *name_of(struct archive_entry *entry) {
    const char *raw = archive_entry_pathname(entry);
    if (!raw) {
        return NULL;
    }
    uint8_t *name = u8_check((const uint8_t *)raw, strlen(raw))
                        ? u8_strconv_from_encoding(raw, "CP437", iconveh_question_mark)
                        : u8_strdup((const uint8_t *)raw);
    size_t size;
    uint8_t *composed =
        name ? u8_normalize(UNINORM_NFC, name, u8_strlen(name) + 1, NULL, &size) : NULL;
    free(name);
    return composed ? (char *)composed : string_copy(raw);
}

static member member_of(struct archive_entry *entry) {
    char *name = name_of(entry);
    bool is_folder = archive_entry_filetype(entry) == AE_IFDIR;
    bool is_file = archive_entry_filetype(entry) == AE_IFREG && !archive_entry_hardlink(entry);
    char *path = name && (is_folder || is_file) ? member_path(name) : NULL;
    if (!path) {
        report(UNPACK_SKIPPED, name ? name : "a file with an unreadable name", "");
    }
    free(name);
    uint64_t size = (uint64_t)archive_entry_size(entry), huge = (CLASS_MAX_MIB + 1) * DESC_MIB;
    return (member){path, (int64_t)(size < huge ? size : huge), is_folder, NULL};
}

/* To pass a member of a tar archive is to unpack it, so there even those that are rejected count.
 */
static member_list read_contents(const allowance *whole, bool many) {
    struct archive *reader = open_archive();
    member_list all = {0};
    int64_t bytes = 0;
    for (struct archive_entry *entry; (entry = next_entry(reader));) {
        member *added = APPEND(all.items, all.count);
        *added = member_of(entry);
        bytes += many && archive_format(reader) == ARCHIVE_FORMAT_ZIP ? 0 : added->size;
        desc_error error;
        check(fits(whole, bytes, (int64_t)all.count, &error), &error);
    }
    archive_read_free(reader);
    return all;
}

static void reject(share *whose, const desc_error *why) {
    check(whose != NULL, why);
    whose->is_rejected = true;
    report(UNPACK_REJECTED, whose->path, why->message);
}

/* Returns the bytes that are left to write. */
static int64_t reject_oversized(const member_list *all, const allowance *one) {
    int64_t bytes = 0;
    for (const member *each = all->items; each < all->items + all->count; each++) {
        share *whose = each->share;
        desc_error why;
        if (whose && !whose->is_rejected && !fits(one, whose->bytes, whose->files, &why)) {
            reject(whose, &why);
        }
        bytes += whose && whose->is_rejected ? 0 : each->size;
    }
    return bytes;
}

/* Only a clash of names is the archive's fault. */
static bool fail_writing(const char *path, desc_error *error) {
    if (errno != EISDIR && errno != ENOTDIR && errno != EEXIST) {
        give_up(UNPACK_NO_ROOM, strerror(errno));
    }
    return desc_fail(error, "it has a file and a folder of one name, at %s", path);
}

static bool make_folders(const member *each, desc_error *error) {
    char *path = string_format("%s%s", each->path, each->is_folder && *each->path ? "/" : "");
    bool ok = true;
    for (char *slash = path; ok && (slash = strchr(slash, '/')); *slash++ = '/') {
        *slash = '\0';
        ok = mkdir(path, 0700) == 0 || errno == EEXIST || fail_writing(path, error);
    }
    free(path);
    return ok;
}

static bool copy_data(struct archive *reader, const member *each, int file, desc_error *error) {
    static char block[BLOCK_BYTES];
    int64_t left = each->size;
    for (ssize_t size; (size = archive_read_data(reader, block, sizeof block)) != 0; left -= size) {
        if (size < 0) {
            return fail_damaged(reader, error);
        }
        if (size > left) {
            return desc_fail(error, "it is damaged: %s is larger than it says", each->path);
        }
        errno = ENOSPC; /* the cause of a short write */
        if (write(file, block, (size_t)size) != size) {
            return fail_writing(each->path, error);
        }
    }
    return true;
}

static bool write_file(struct archive *reader, struct archive_entry *entry, const member *each,
                       desc_error *error) {
    int file = open(each->path, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW, 0600);
    if (file < 0) {
        return fail_writing(each->path, error);
    }
    bool ok = archive_entry_is_encrypted(entry)
                  ? desc_fail(error, "it is encrypted; pack it without a password")
              : each->share && each->share->is_rejected ? true
                                                        : copy_data(reader, each, file, error);
    close(file);
    return ok;
}

/* Of a submission that is rejected, one empty file is written, so that it is still found. */
static void write_members(const member_list *all) {
    struct archive *reader = open_archive();
    struct archive_entry *entry;
    for (size_t i = 0; i < all->count && (entry = next_entry(reader)); i++) {
        const member *each = &all->items[i];
        bool is_rejected = each->share && each->share->is_rejected;
        desc_error why;
        if (each->path && !(is_rejected && path_exists(each->share->path)) &&
            !(make_folders(each, &why) &&
              (each->is_folder || write_file(reader, entry, each, &why))) &&
            !is_rejected) {
            reject(each->share, &why);
        }
    }
    archive_read_free(reader);
}

static void confine(const char *folder, rlim_t cpu_seconds) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setrlimit(RLIMIT_CPU, &(struct rlimit){cpu_seconds, cpu_seconds});
    setrlimit(RLIMIT_AS, &(struct rlimit){MAX_MEMORY_MIB * DESC_MIB, MAX_MEMORY_MIB * DESC_MIB});
    if (chdir(folder) != 0) {
        give_up(UNPACK_NO_ROOM, strerror(errno));
    }
    int rules = landlock_create();
    if (rules >= 0) {
        landlock_allow(rules, ".", GRANT_ALL);
        landlock_allow(rules, "/usr/lib", GRANT_READ); /* iconv's modules */
        landlock_enforce(rules);
    }
}

int main(int argc, char **argv) {
    if (argc != 5) {
        fputs("desc-unpack is started by desc, and not by hand\n", stderr);
        return EXIT_FAILURE;
    }
    const allowance one = {strtoll(argv[2], NULL, 10), strtoll(argv[3], NULL, 10),
                           SUBMISSION_MAX_MIB, SUBMISSION_MAX_FILES};
    const allowance class = {CLASS_MAX_MIB * DESC_MIB, CLASS_MAX_FILES, CLASS_MAX_MIB,
                             CLASS_MAX_FILES};
    bool many = strcmp(argv[4], "many") == 0;
    setlocale(LC_CTYPE, "C.UTF-8"); /* libarchive converts names to the locale's encoding */
    confine(argv[1], many ? MANY_CPU_SECONDS : ONE_CPU_SECONDS);

    static member_list all;
    all = read_contents(many ? &class : &one, many);
    check_gzip();
    if (many) {
        members_share_out(&all);
    }
    int64_t bytes = reject_oversized(&all, &one);
    desc_error error;
    check(fits(&class, bytes, 0, &error), &error);
    write_members(&all);
    printf("%c%" PRId64 "%c%zu%c", UNPACK_DONE, bytes, 0, all.count, 0);
    return EXIT_SUCCESS;
}
