#include "arena/inputs/compile/includes.h"

#include <string.h>

#include "arena/base/path.h"
#include "arena/inputs/compile/cache.h"
#include "arena/inputs/compile/dependencies.h"

enum { MAX_ROUNDS = 50 };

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
            string_append(&lines, "%s\n%s\n", name, slash ? slash + 1 : name);
        }
    }
    return lines;
}

static bool ask_compiler(const recipe *how, const snapshot *sources, const source_file *unit,
                         job_result *answer, includes_problem *problem, desc_error *error) {
    job_result run;
    string_list paths = {0};
    bool ok =
        recipe_run_on_unit(how, sources, unit, "-w -M -MG -MT " DEPENDENCY_TARGET, &run, error);
    if (ok && dependencies_parse(run.said.data, &paths)) {
        answer->said.data = relevant_lines(recipe_tools_for(how, unit), &paths);
        job_result_free(&run);
    } else {
        problem->failure = run;
    }
    string_list_free(&paths);
    return ok;
}

/* Adds the names that a unit asks for, and to `read` those of the snapshot's files that it got. */
static bool list_for_unit(const recipe *how, const snapshot *sources, const digest *sources_key,
                          const source_file *unit, string_list *names, string_list *read,
                          includes_problem *problem, desc_error *error) {
    char *question = string_format("%s includes of %s", sources_key->hex, unit->name);
    digest key = digest_of_text(question);
    free(question);
    job_result answer = {0};
    bool is_cached = cache_load(&key, &answer);
    bool ok = is_cached || ask_compiler(how, sources, unit, &answer, problem, error);
    if (!is_cached && answer.said.data) {
        cache_store(&key, &answer);
    }
    for (char *rest = answer.said.data, *path; (path = strsep(&rest, "\n"));) {
        const char *copied = path_beneath(JOB_FOLDER, path);
        const char *in_place = path_beneath(sources->entrant.folder, path);
        string_list_add(names, string_copy(copied ? copied : in_place ? in_place : path));
        if (copied && snapshot_file(sources, copied) != unit) {
            string_list_add(read, string_copy(copied));
        }
    }
    job_result_free(&answer);
    return ok;
}

static bool has_problem(const includes_problem *problem) {
    return *problem->refusal.message || problem->failure.said.data;
}

/* The files from `first_new` on have not been looked at before. */
static bool add_round(const recipe *how, snapshot *sources, size_t first_new, string_list *read,
                      includes_problem *problem, desc_error *error) {
    digest key = recipe_cache_key(how, sources);
    string_list names = {0};
    bool ok = true;
    for (size_t i = 0; ok && !has_problem(problem) && i < sources->file_count; i++) {
        const source_file *file = &sources->files[i];
        if (i >= first_new) {
            dependencies_unlisted(file->text.data, &names);
        }
        ok =
            !file->is_unit || list_for_unit(how, sources, &key, file, &names, read, problem, error);
    }
    if (ok) {
        snapshot_add_named(sources, &names, &problem->refusal);
    }
    string_list_free(&names);
    return ok;
}

bool includes_gather(const recipe *how, snapshot *sources, includes_problem *problem,
                     desc_error *error) {
    *problem = (includes_problem){0};
    string_list read = {0};
    bool ok = true;
    for (size_t seen = 0, round = 0; ok && !has_problem(problem) && seen < sources->file_count;) {
        size_t first_new = seen;
        seen = sources->file_count;
        string_list_free(&read);
        ok = add_round(how, sources, first_new, &read, problem, error);
        if (++round > MAX_ROUNDS) {
            desc_error_set(&problem->refusal, "its includes nest more than %d deep", MAX_ROUNDS);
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
