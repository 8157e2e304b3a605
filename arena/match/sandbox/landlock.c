#include "arena/match/sandbox/landlock.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <stdint.h>
#include <sys/stat.h>

/* The rights of later Landlock versions, which the installed headers may not know. */
enum { ACCESS_REFER = 1 << 13, ACCESS_TRUNCATE = 1 << 14, ACCESS_IOCTL = 1 << 15 };
enum { ACCESS_TCP = 3, SCOPE_SOCKETS_AND_SIGNALS = 3 };

static long landlock_version(void) {
    return syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
}

static uint64_t all_file_rights(long version) {
    return (ACCESS_REFER - 1) | (version >= 2 ? ACCESS_REFER : 0) |
           (version >= 3 ? ACCESS_TRUNCATE : 0) | (version >= 5 ? ACCESS_IOCTL : 0);
}

int landlock_create(void) {
    long version = landlock_version();
    /* An older kernel accepts the longer struct as long as the fields that it lacks are zero. */
    struct {
        uint64_t files, network, scopes;
    } denied = {all_file_rights(version), version >= 4 ? ACCESS_TCP : 0,
                version >= 6 ? SCOPE_SOCKETS_AND_SIGNALS : 0};
    return version < 1 ? -1 : (int)syscall(SYS_landlock_create_ruleset, &denied, sizeof denied, 0);
}

void landlock_allow(int rules, const char *path, landlock_grant grant) {
    const uint64_t rights[] = {
        [GRANT_READ] = LANDLOCK_ACCESS_FS_READ_FILE,
        [GRANT_LIST] = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR,
        [GRANT_RUN] =
            LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR | LANDLOCK_ACCESS_FS_EXECUTE,
        [GRANT_ALL] = all_file_rights(landlock_version()),
    };
    struct landlock_path_beneath_attr rule = {rights[grant], open(path, O_PATH | O_CLOEXEC)};
    struct stat status;
    if (rule.parent_fd < 0) {
        return;
    }
    if (fstat(rule.parent_fd, &status) == 0 && !S_ISDIR(status.st_mode)) {
        rule.allowed_access &= LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE |
                               LANDLOCK_ACCESS_FS_EXECUTE | ACCESS_TRUNCATE | ACCESS_IOCTL;
    }
    syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
}
