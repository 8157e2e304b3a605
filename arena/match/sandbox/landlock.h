/* Limiting the files that a process can reach, with the kernel's Landlock. */
#pragma once

#include <stdbool.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

typedef enum landlock_grant {
    GRANT_READ, /* read files and map them */
    GRANT_LIST, /* also list folders */
    GRANT_RUN,  /* also execute files */
    GRANT_ALL,
} landlock_grant;

/* A descriptor, closed on exec, for a rule set that denies all that this kernel can deny; -1 if the
 * kernel has no Landlock. */
int landlock_create(void);

/* Grants access to a file, or to all beneath a folder. A path that is not there is passed over.
 * A descriptor for it stays open in this process, but not across exec: on 9p, as for WSL2's Windows
 * drives, the rule holds only while the file is open somewhere. */
void landlock_allow(int rules, const char *path, landlock_grant grant);

/* Puts the calling process under the rules for good. Safe between fork and exec. */
static inline bool landlock_enforce(int rules) {
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           syscall(SYS_landlock_restrict_self, rules, 0) == 0;
}
