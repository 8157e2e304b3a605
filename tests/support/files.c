#include "tests/support/files.h"

#include <criterion/criterion.h>
#include <ftw.h>
#include <libgen.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/formats/file.h"

/* Criterion gives each test a process of its own, so what a global holds lasts for one test. */
static struct kept {
    struct kept *next;
    void *memory;
} *all_kept;
static char scratch[4096];

void *until_test_ends(void *memory) {
    struct kept *kept = malloc(sizeof *kept);
    if (!kept || !memory) {
        abort();
    }
    *kept = (struct kept){all_kept, memory};
    all_kept = kept;
    return memory;
}

const char *text_of(const char *format, ...) {
    char *text = NULL;
    va_list values;
    va_start(values, format);
    int length = vasprintf(&text, format, values);
    va_end(values);
    return until_test_ends(length < 0 ? NULL : text);
}

const char *source_path(const char *relative) {
    static const char *top;
    if (!top) {
        top = until_test_ends(getcwd(NULL, 0));
    }
    return text_of("%s/%s", top, relative);
}

const char *build_path(const char *relative) {
    char *runner = until_test_ends(realpath("/proc/self/exe", NULL));
    return text_of("%s/%s", dirname(dirname(runner)), relative);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *where) {
    (void)status;
    (void)kind;
    (void)where;
    remove(path);
    return 0;
}

static void remove_scratch(void) {
    nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_path(const char *relative) {
    if (!scratch[0]) {
        const char *temporary = getenv("TMPDIR");
        snprintf(scratch, sizeof scratch, "%s/desc-test-XXXXXX", temporary ? temporary : "/tmp");
        cr_assert_not_null(mkdtemp(scratch));
        atexit(remove_scratch);
    }
    return text_of("%s/%s", scratch, relative);
}

const char *outside_path(const char *relative) {
    const char *folder = getenv("DESC_TEST_DATA");
    const char *path = text_of("%s/%s", folder ? folder : source_path("../shared/data"), relative);
    if (!file_exists(path)) {
        /* Not cr_log_warn, which makes the whole run fail. */
        fprintf(stderr, "skipped: the outside data file %s is absent\n", relative);
        cr_skip_test("outside data is absent");
    }
    return path;
}

const char *scratch_bytes(const char *relative, const void *bytes, size_t size) {
    for (const char *slash = relative; (slash = strchr(slash, '/')); slash++) {
        mkdir(scratch_path(text_of("%.*s", (int)(slash - relative), relative)), 0777);
    }
    const char *path = scratch_path(relative);
    FILE *file = fopen(path, "wb");
    cr_assert_not_null(file, "cannot write %s", path);
    cr_assert_eq(fwrite(bytes, 1, size, file), size);
    cr_assert_eq(fclose(file), 0);
    return path;
}

const char *scratch_file(const char *relative, const char *text) {
    return scratch_bytes(relative, text, strlen(text));
}

const char *file_text(const char *path) {
    desc_bytes bytes;
    desc_error error;
    cr_assert(desc_file_read(path, 1024 * DESC_MIB, &bytes, &error), "%s", error.message);
    return until_test_ends(bytes.data);
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}
