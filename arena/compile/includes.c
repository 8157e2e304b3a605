/* A header is looked for beside the file that includes it, then in each folder from the source's
 * up to the submission's, and in `include` there. <name.h> finds an own header too, unless the
 * system has one of that name. If that fails, letter case, the composition of accents and a
 * backslash for a slash do not matter, and in a folder the header may lie anywhere: the one with
 * most of the path is taken, then the nearest, and none if there is still a tie. */
#include "arena/compile/includes.h"

#include <string.h>

#include "arena/base/path.h"
#include "arena/compile/cache.h"
#include "arena/compile/dependencies.h"
#include "arena/compile/misspelt.h"

enum { MAX_ROUNDS = 50 };

/* Starts the line of a name that the compiler found among the system's headers. */
#define IN_SYSTEM "<"

/* What the units ask for, in one round. */
typedef struct wants {
    string_list names;
    string_list in_system;       /* those of them for which the compiler had a system header */
    string_list missing, askers; /* those that it did not find, and the unit that asks for each */
} wants;

/* The files that are not the toolchain's, one to a line. A system header may stand in for an own
 * one that the compiler has not been given yet, so the names that could mean it are listed too. */
static char *relevant_lines(const toolchain *tools, const string_list *paths) {
    char *lines = string_copy("");
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i], *name = path_name(path);
        if (!toolchain_owns(tools, path)) {
            string_append(&lines, "%s\n", path);
        } else if (is_header_name(name)) {
            const char *slash = memrchr(path, '/', (size_t)(name - 1 - path));
            string_append(&lines, IN_SYSTEM "%s\n" IN_SYSTEM "%s\n", name,
                          slash ? slash + 1 : name);
        }
    }
    return lines;
}

static bool ask_compiler(const recipe *how, const snapshot *sources, const source_file *unit,
                         job_result *answer, includes_halt *halt, desc_error *error) {
    job_result run;
    string_list paths = {0};
    bool ok =
        recipe_run_on_unit(how, sources, unit, "-w -M -MG -MT " DEPENDENCY_TARGET, &run, error);
    if (ok && dependencies_parse(run.said.data, &paths)) {
        answer->said.data = relevant_lines(recipe_tools_for(how, unit), &paths);
        job_result_free(&run);
    } else {
        halt->failed_run = run;
    }
    string_list_free(&paths);
    return ok;
}

/* Adds the names that a unit asks for, and to `read` those of the snapshot's files that it got. */
static bool list_for_unit(const recipe *how, const snapshot *sources, const digest *sources_key,
                          const source_file *unit, wants *wanted, string_list *read,
                          includes_halt *halt, desc_error *error) {
    char *question = string_format("%s wants of %s", sources_key->hex, unit->name);
    digest key = digest_of_text(question);
    free(question);
    job_result answer = {0};
    bool is_cached = cache_load(&key, &answer);
    bool ok = is_cached || ask_compiler(how, sources, unit, &answer, halt, error);
    if (!is_cached && answer.said.data) {
        cache_store(&key, &answer);
    }
    for (char *rest = answer.said.data, *path; (path = strsep(&rest, "\n"));) {
        if (*path == *IN_SYSTEM) {
            string_list_add(&wanted->in_system, string_copy(++path));
        } else if (*path && *path != '/') {
            string_list_add(&wanted->missing, string_copy(path));
            string_list_add(&wanted->askers, string_copy(unit->name));
        }
        const char *copied = path_beneath(JOB_FOLDER, path);
        const char *in_place = path_beneath(sources->owned.folder, path);
        string_list_add(&wanted->names, string_copy(copied ? copied : in_place ? in_place : path));
        if (copied && snapshot_file(sources, copied) != unit) {
            string_list_add(read, string_copy(copied));
        }
    }
    job_result_free(&answer);
    return ok;
}

static bool has_halted(const includes_halt *halt) {
    return *halt->rejection.message || halt->failed_run.said.data;
}

static bool has_file_called(const snapshot *sources, const char *name) {
    bool found = false;
    for (size_t i = 0; i < sources->file_count; i++) {
        found |= strcmp(path_name(sources->files[i].name), path_name(name)) == 0;
    }
    return found;
}

/* Once the submission has no more files of exactly those names. False is a rejection. */
static bool add_from_elsewhere(snapshot *sources, const wants *wanted, desc_error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < wanted->missing.count; i++) {
        ok = misspelt_add(sources, wanted->askers.items[i], wanted->missing.items[i], error);
    }
    for (size_t i = 0; ok && sources->provided && i < wanted->in_system.count; i++) {
        const char *name = wanted->in_system.items[i];
        char *within = path_join("include", name);
        ok = has_file_called(sources, name) ||
             (snapshot_add_provided(sources, name, false, error) &&
              snapshot_add_provided(sources, within, false, error));
        free(within);
    }
    return ok;
}

/* The files from `first_new` on have not been looked at before. */
static bool add_round(const recipe *how, snapshot *sources, size_t first_new, string_list *read,
                      includes_halt *halt, desc_error *error) {
    digest key = recipe_cache_key(how, sources);
    wants wanted = {0};
    bool ok = true;
    for (size_t i = 0; ok && !has_halted(halt) && i < sources->file_count; i++) {
        const source_file *file = &sources->files[i];
        if (i >= first_new) {
            dependencies_unlisted(file->text.data, &wanted.names);
        }
        ok = !file->is_unit || list_for_unit(how, sources, &key, file, &wanted, read, halt, error);
    }
    size_t count = sources->file_count;
    if (ok && snapshot_add_named(sources, &wanted.names, &halt->rejection) &&
        sources->file_count == count) {
        add_from_elsewhere(sources, &wanted, &halt->rejection);
    }
    string_list_free(&wanted.names);
    string_list_free(&wanted.in_system);
    string_list_free(&wanted.missing);
    string_list_free(&wanted.askers);
    return ok;
}

bool includes_gather(const recipe *how, snapshot *sources, includes_halt *halt, desc_error *error) {
    *halt = (includes_halt){0};
    string_list read = {0};
    bool ok = true;
    for (size_t seen = 0, round = 0; ok && !has_halted(halt) && seen < sources->file_count;) {
        size_t first_new = seen;
        seen = sources->file_count;
        string_list_free(&read);
        ok = add_round(how, sources, first_new, &read, halt, error);
        if (++round > MAX_ROUNDS) {
            desc_error_set(&halt->rejection, "its includes nest more than %d deep", MAX_ROUNDS);
        }
    }
    /* It would be defined twice if it were compiled by itself too. */
    for (size_t i = 0; i < read.count; i++) {
        source_file *file = snapshot_file(sources, read.items[i]);
        if (file) {
            file->is_unit = false;
        }
    }
    string_list_free(&read);
    return ok;
}
