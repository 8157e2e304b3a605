/* Migrations that are cut short, at each of their writes in turn. */
#include <errno.h>
#include <signal.h>
#include <sqlite3.h>
#include <sys/wait.h>

#include "arena/store/store.h"
#include "tests/support/arena.h"

static int writes_left;
static bool dies;

static ssize_t failing_write(int file, const void *bytes, size_t size, off_t offset) {
    if (writes_left-- > 0) {
        return pwrite(file, bytes, size, offset);
    }
    if (dies) {
        raise(SIGKILL);
    }
    errno = ENOSPC;
    return -1;
}

static bool migrates_within(int writes, const char *path) {
    pid_t child = fork();
    if (child == 0) {
        writes_left = writes;
        sqlite3_vfs *system = sqlite3_vfs_find(NULL);
        system->xSetSystemCall(system, "pwrite", (sqlite3_syscall_ptr)failing_write);
        system->xSetSystemCall(system, "pwrite64", (sqlite3_syscall_ptr)failing_write);
        desc_error error;
        _exit(store_open(path, STORE_WRITE, &error) ? 0 : strstr(error.message, "full") ? 1 : 2);
    }
    int status;
    cr_assert_eq(waitpid(child, &status, 0), child);
    cr_assert(status == 0 || (dies ? WTERMSIG(status) == SIGKILL : WEXITSTATUS(status) == 1));
    return status == 0;
}

static void cut_short_at_each_write(void) {
    const char *original = source_path("tests/data/version-1/results.db");
    int half_written = 0;
    for (int writes = 0;; writes++) {
        succeeded(RUN("install", "-m644", original, "old.db"));
        if (migrates_within(writes, scratch_path("old.db"))) {
            break;
        }
        half_written += RUN("cmp", original, "old.db").status != 0;
        succeeded(DESC("report", "--db", "old.db"));
        succeeded(RUN("cmp", original, "old.db"));
    }
    cr_expect_gt(half_written, 0);
    cr_expect_str_eq(
        sql_value("old.db", "SELECT count(*) - count(rejection_kind) FROM run_entrants"), "4");
}

Test(migrate, a_kill_leaves_the_old_file_whole) {
    dies = true;
    cut_short_at_each_write();
}

Test(migrate, a_full_disk_leaves_the_old_file_whole) {
    cut_short_at_each_write();
}
