/* Making sense of what the compiler said. Strings returned are safe to print, name the user's
 * files rather than their copies, and are the caller's to free. */
#pragma once

#include "arena/compile/job.h"
#include "arena/compile/snapshot.h"

char *diagnosis_messages(const job_result *build, const snapshot *sources);

/* The same for an author who may see nothing else on this machine. Files are named from the
 * submission's folder, and what an unconfined compiler said of any others is left out. */
char *diagnosis_for_author(const job_result *build, const snapshot *sources, bool confined);

/* One line on why a build failed. */
char *diagnosis_rejection(const job_result *build, const snapshot *sources);

/* Whether a build failed at an include that found no file. */
bool diagnosis_lacks_header(const job_result *build);

/* False if a build failed at a limit that the shell holds lower than it should be. */
bool diagnosis_check_shell_limits(const job_result *build, desc_error *error);

/* Whether a build failed for a mistake in the submission's own text, and so would fail again. A
 * missing header or a broken limit may be mended without a change to it. */
bool diagnosis_blames_source(const job_result *build);
