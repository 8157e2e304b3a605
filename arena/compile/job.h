/* One run of the compiler, in a scratch folder and under limits.
 *
 *     arena --- keeper --- compiler driver --- cc1, as, ld
 *
 * The keeper makes the folder, starts the compiler in a process group of its own, and afterwards
 * kills that group and removes the folder. It is a separate process so that it can do this however
 * the arena ends.
 *
 * A confined compiler gets none of the user's environment, and reads only the scratch folder,
 * libdesc with its headers, the configuration of the loader and of clang, and the program,
 * header and library folders of /, /usr and its own prefix. Waits for a core or a disk and
 * pauses do not count against its time. A hard limit of the shell that stops it ends the run,
 * and rejects no one. */
#pragma once

#include <stdint.h>

#include "arena/base/memory.h"
#include "arena/compile/source_set.h"

/* The scratch folder, as the compiler sees it. No real path then gets into what it makes. */
#define JOB_FOLDER "/proc/self/cwd"
/* The one file that is brought back. */
#define JOB_PRODUCT ".plugin.so"

typedef struct job_limits {
    int64_t cpu_seconds, memory_bytes; /* for each process */
    int64_t wall_us; /* spent running or asleep; a wait for a core or a disk, or a pause, is free */
    int64_t file_bytes;
} job_limits;

typedef struct job {
    char *const *words;       /* ends in NULL; the first is the program's absolute path */
    char *const *environment; /* ends in NULL */
    const source_file *files; /* put in the folder first */
    size_t file_count;
    const string_list *readable; /* all else that Landlock lets it read; NULL for no Landlock */
    job_limits limits;
} job;

typedef enum job_ending { JOB_SUCCEEDED, JOB_FAILED, JOB_KILLED, JOB_TIMED_OUT } job_ending;

typedef struct job_result {
    job_ending ending;
    desc_bytes said;    /* the start of its standard output and error */
    desc_bytes product; /* `data` is NULL if there is none */
} job_result;

/* False if it could not be run, or was interrupted. Free `result` in either case. */
bool job_run(const job *work, job_result *result, desc_error *error);
void job_result_free(job_result *result);
