#include "arena/inputs/compile/diagnosis.h"

#include <string.h>

#include "arena/base/clock.h"
#include "arena/base/safe_text.h"
#include "arena/base/value.h"
#include "arena/inputs/compile/toolchain.h"

enum { MAX_MESSAGE_BYTES = 16 * 1024, MAX_REASON_BYTES = 400 };

#define COPY_PREFIX JOB_FOLDER "/"
#define UNDEFINED "undefined reference to"
#define DEFINED_TWICE "multiple definition of"

static char *with_real_paths(const char *text, size_t size, const snapshot *sources) {
    return string_replace(text, size, COPY_PREFIX, sources->shown_folder);
}

char *diagnosis_messages(const job_result *build, const snapshot *sources) {
    size_t size = strlen(build->said.data);
    char *text = with_real_paths(build->said.data,
                                 size < MAX_MESSAGE_BYTES ? size : MAX_MESSAGE_BYTES, sources);
    if (size > MAX_MESSAGE_BYTES) {
        string_append(&text, "\n(the rest of the compiler's messages is left out)\n");
    }
    char *safe = safe_lines(text, strlen(text));
    free(text);
    return safe;
}

static const char *line_find(const char *line, const char *part) {
    return memmem(line, strcspn(line, "\n"), part, strlen(part));
}

/* The first line with one of the signs, which end in NULL. Indented lines only quote the source. */
static const char *line_with(const char *said, const char *const *signs) {
    for (const char *line = said; *line; line += strcspn(line, "\n"), line += *line == '\n') {
        for (const char *const *sign = signs; *sign && *line != ' '; sign++) {
            if (line_find(line, *sign)) {
                return line;
            }
        }
    }
    return NULL;
}

#define LINE_WITH(said, ...) line_with(said, (const char *const[]){__VA_ARGS__, NULL})

static const char *first_error(const char *said) {
    return LINE_WITH(said, "error: ", "Error: ", UNDEFINED, DEFINED_TWICE);
}

/* Where it starts in the line, or NULL. Before it stands a place in an object file that is gone. */
static const char *linker_complaint(const char *line) {
    const char *undefined = line_find(line, UNDEFINED);
    return undefined ? undefined : line_find(line, DEFINED_TWICE);
}

static char *broken_limit(const job_result *build) {
    const char *said = build->said.data;
    if (build->ending == JOB_TIMED_OUT) {
        return string_format("compiling took longer than the limit of %s",
                             format_duration(compiler_limits.wall_us).text);
    }
    if (LINE_WITH(said, "CPU time limit exceeded")) {
        return string_format("compiling took more CPU time than the limit of %s",
                             format_duration(compiler_limits.cpu_seconds * US_PER_SECOND).text);
    }
    if (LINE_WITH(said, "out of memory", "memory exhausted", "std::bad_alloc")) {
        return string_format("compiling needs more memory than the limit of %s",
                             format_memory(compiler_limits.memory_bytes).text);
    }
    if (LINE_WITH(said, "File size limit exceeded", "File too large")) {
        return string_format("compiling makes a file larger than the limit of %s",
                             format_memory(compiler_limits.file_bytes).text);
    }
    return NULL;
}

/* To the compiler a withheld file is just missing, which would puzzle an author who can see it. */
static char *withheld_file_reason(const char *line, const snapshot *sources) {
    if (!line_find(line, "No such file") && !line_find(line, "not found") &&
        !line_find(line, "Permission denied")) {
        return NULL;
    }
    for (size_t i = 0; i < sources->withheld_count; i++) {
        const withheld_file *file = &sources->withheld[i];
        if (line_find(line, file->name)) {
            return string_format(
                "\"%s\" is not this entrant's to include: %s; an entrant of "
                "several files needs a sub-folder of its own, or limits.sandbox=off",
                file->name, file->objection);
        }
    }
    return NULL;
}

static char *quote_error(const char *line, const snapshot *sources) {
    const char *complaint = linker_complaint(line);
    const char *start = complaint ? complaint : line;
    size_t size = strcspn(start, complaint ? ";\n" : "\n");
    return with_real_paths(start, size < MAX_REASON_BYTES ? size : MAX_REASON_BYTES, sources);
}

char *diagnosis_reason(const job_result *build, const snapshot *sources) {
    const char *line = first_error(build->said.data);
    char *reason = diagnosis_blames_source(build) ? NULL : broken_limit(build);
    if (!reason && line) {
        reason = withheld_file_reason(line, sources);
    }
    if (!reason && (line || *build->said.data)) {
        reason = quote_error(line ? line : build->said.data, sources);
    }
    char *safe = safe_line(reason                        ? reason
                           : build->ending == JOB_KILLED ? "the compiler was killed"
                                                         : "the compiler failed without a word");
    free(reason);
    return safe;
}

bool diagnosis_blames_source(const job_result *build) {
    const char *line = first_error(build->said.data);
    return build->ending == JOB_FAILED && line &&
           (linker_complaint(line) ||
            (strncmp(line, COPY_PREFIX, strlen(COPY_PREFIX)) == 0 && line_find(line, ": error: ")));
}
