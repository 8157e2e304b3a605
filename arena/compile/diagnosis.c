#include "arena/compile/diagnosis.h"

#include <string.h>

#include "arena/base/clock.h"
#include "arena/base/path.h"
#include "arena/base/safe_text.h"
#include "arena/base/value.h"
#include "arena/compile/toolchain.h"
#include "arena/match/sandbox/shell_limits.h"

enum { MAX_MESSAGE_BYTES = 16 * 1024, MAX_QUOTE_BYTES = 400 };

#define COPY_PREFIX JOB_FOLDER "/"
#define UNDEFINED "undefined reference to"
#define DEFINED_TWICE "multiple definition of"

static char *with_real_paths(const char *text, size_t size, const snapshot *sources) {
    return string_replace(text, size, COPY_PREFIX, sources->shown_folder);
}

static char *shown_messages(const char *said, const char *folder) {
    size_t size = strlen(said);
    char *text = string_replace(said, size < MAX_MESSAGE_BYTES ? size : MAX_MESSAGE_BYTES,
                                COPY_PREFIX, folder);
    if (size > MAX_MESSAGE_BYTES) {
        string_append(&text, "\n(the rest of the compiler's messages is left out)\n");
    }
    char *safe = safe_lines(text, strlen(text));
    free(text);
    return safe;
}

char *diagnosis_messages(const job_result *build, const snapshot *sources) {
    return shown_messages(build->said.data, sources->shown_folder);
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

static bool is_out_of_time(const char *said) {
    return LINE_WITH(said, "CPU time limit exceeded");
}

static bool is_out_of_memory(const char *said) {
    return LINE_WITH(said, "out of memory", "memory exhausted", "std::bad_alloc");
}

static bool is_out_of_space(const char *said) {
    return LINE_WITH(said, "File size limit exceeded", "File too large");
}

bool diagnosis_check_shell_limits(const job_result *build, desc_error *error) {
    const char *said = build->said.data;
    /* At a hard limit on CPU time the signal is SIGKILL. */
    bool was_killed = build->ending == JOB_KILLED || LINE_WITH(said, "Killed");
    const struct {
        bool may_be_broken;
        int resource;
        int64_t needed;
    } limits[] = {
        {is_out_of_time(said) || was_killed, RLIMIT_CPU, compiler_limits.cpu_seconds},
        {is_out_of_memory(said), RLIMIT_AS, compiler_limits.memory_bytes},
        {is_out_of_memory(said), RLIMIT_DATA, compiler_limits.memory_bytes},
        {is_out_of_space(said), RLIMIT_FSIZE, compiler_limits.file_bytes},
    };
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        if (limits[i].may_be_broken && shell_hard_limit(limits[i].resource) < limits[i].needed) {
            return desc_fail(error, "the compiler ran into %s; raise it",
                             shell_limit_words(limits[i].resource).text);
        }
    }
    return true;
}

static char *broken_limit(const job_result *build) {
    const char *said = build->said.data;
    if (build->ending == JOB_TIMED_OUT) {
        return string_format("compiling took longer than the limit of %s",
                             format_duration(compiler_limits.wall_us).text);
    }
    if (is_out_of_time(said)) {
        return string_format("compiling took more CPU time than the limit of %s",
                             format_duration(compiler_limits.cpu_seconds * US_PER_SECOND).text);
    }
    if (is_out_of_memory(said)) {
        return string_format("compiling needs more memory than the limit of %s",
                             format_memory(compiler_limits.memory_bytes).text);
    }
    if (is_out_of_space(said)) {
        return string_format("compiling makes a file larger than the limit of %s",
                             format_memory(compiler_limits.file_bytes).text);
    }
    return NULL;
}

static bool is_about_own_file(const char *line, const snapshot *sources) {
    char *place = bytes_copy(line, strcspn(line, ":\n"));
    const char *name = path_beneath(JOB_FOLDER, place);
    const source_file *file = name ? snapshot_file(sources, name) : NULL;
    char *path = file ? path_join(sources->owned.folder, file->name) : NULL;
    char *real = path ? realpath(path, NULL) : NULL;
    bool is_own = real && !owner_why_foreign(&sources->owned, real);
    free(real);
    free(path);
    free(place);
    return is_own;
}

/* An indented line quotes the file that the line before it names. */
static char *only_own_messages(const char *said, const snapshot *sources) {
    char *kept = string_copy("");
    bool is_own = false, lost_any = false;
    for (const char *line = said; *line && line < said + MAX_MESSAGE_BYTES;
         line += strcspn(line, "\n"), line += *line == '\n') {
        is_own = *line == ' ' ? is_own : is_about_own_file(line, sources);
        const char *start = is_own ? line : *line == ' ' ? NULL : linker_complaint(line);
        if (start) {
            string_append(&kept, "%.*s\n", (int)strcspn(start, "\n"), start);
        }
        lost_any |= !start;
    }
    string_append(&kept, "%s", lost_any ? "(messages about other files are left out)\n" : "");
    return kept;
}

char *diagnosis_for_author(const job_result *build, const snapshot *sources, bool confined) {
    char *own = confined ? NULL : only_own_messages(build->said.data, sources);
    char *text = shown_messages(own ? own : build->said.data, "");
    char *limit =
        build->product.data || diagnosis_blames_source(build) ? NULL : broken_limit(build);
    if (limit) {
        string_append(&text, "%s\n", limit);
    }
    free(limit);
    free(own);
    return text;
}

static bool tells_of_missing_file(const char *line) {
    return line_find(line, "No such file") || line_find(line, "not found");
}

bool diagnosis_lacks_header(const job_result *build) {
    const char *line = build->product.data ? NULL : first_error(build->said.data);
    return line && line_find(line, "fatal error") && tells_of_missing_file(line);
}

/* To the compiler a withheld file is just missing, which would puzzle an author who can see it. */
static char *explain_withheld_file(const char *line, const snapshot *sources) {
    if (!tells_of_missing_file(line) && !line_find(line, "Permission denied")) {
        return NULL;
    }
    for (size_t i = 0; i < sources->withheld_count; i++) {
        const withheld_file *file = &sources->withheld[i];
        if (line_find(line, file->name)) {
            return string_format(
                "\"%s\" is not this entrant's to include: %s; an entrant of "
                "several files needs a sub-folder of its own, or limits.sandbox=off",
                file->name, file->why);
        }
    }
    return NULL;
}

static const struct {
    const char *sign, *text;
} advice[] = {
    {"Permission denied",
     "files outside the entrant's folder are out of reach unless limits.sandbox=off"},
    {"function definition is not allowed here",
     "only gcc's C has nested functions, so look for a missing '}' or move the function out"},
};

static char *quote_error(const char *line, const snapshot *sources) {
    const char *complaint = linker_complaint(line);
    const char *start = complaint ? complaint : line;
    size_t size = strcspn(start, complaint ? ";\n" : "\n");
    char *quote = with_real_paths(start, size < MAX_QUOTE_BYTES ? size : MAX_QUOTE_BYTES, sources);
    for (size_t i = 0; i < COUNT_OF(advice); i++) {
        if (line_find(line, advice[i].sign)) {
            string_append(&quote, "; %s", advice[i].text);
        }
    }
    return quote;
}

char *diagnosis_rejection(const job_result *build, const snapshot *sources) {
    const char *line = first_error(build->said.data);
    char *why = diagnosis_blames_source(build) ? NULL : broken_limit(build);
    if (!why && line) {
        why = explain_withheld_file(line, sources);
    }
    if (!why && (line || *build->said.data)) {
        why = quote_error(line ? line : build->said.data, sources);
    }
    char *safe = safe_line(why                           ? why
                           : build->ending == JOB_KILLED ? "the compiler was killed"
                                                         : "the compiler failed without a word");
    free(why);
    return safe;
}

bool diagnosis_blames_source(const job_result *build) {
    const char *line = first_error(build->said.data);
    return build->ending == JOB_FAILED && line &&
           (linker_complaint(line) ||
            (strncmp(line, COPY_PREFIX, strlen(COPY_PREFIX)) == 0 && line_find(line, ": error: ")));
}
