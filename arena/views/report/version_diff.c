#include "arena/views/report/version_diff.h"

#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "arena/base/console.h"
#include "arena/base/safe_text.h"
#include "arena/store/sources.h"

typedef struct side {
    const chosen_version *version;
    source_set files;
} side;

static bool load_side(store *db, side *of, desc_error *error) {
    const chosen_version *which = of->version;
    version_facts facts = history_facts(&which->history, which->version);
    return sources_recall(db, &facts.sources, &of->files, error) &&
           (of->files.count > 0 ||
            desc_fail(error, "%s@%zu: " NO_SOURCE_KEPT, which->name, which->version));
}

static const named_text *file_named(const side *of, const char *name) {
    for (size_t i = 0; i < of->files.count; i++) {
        if (strcmp(of->files.items[i].name, name) == 0) {
            return &of->files.items[i];
        }
    }
    return NULL;
}

/* A file in memory, which a child inherits. NULL gives an empty one. */
static FILE *file_with(const named_text *source) {
    FILE *file = must(fdopen(memfd_create("desc-diff", 0), "w+"));
    if (source) {
        fwrite(source->text.data, 1, source->text.size, file);
        fflush(file);
    }
    return file;
}

static char *label_for(const side *of, const named_text *source) {
    return source ? string_format("--label=%s@%zu/%s", of->version->name, of->version->version,
                                  source->name)
                  : string_copy("--label=/dev/null");
}

static bool run_diff(char *const *words, FILE *out, desc_error *error) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(out), STDOUT_FILENO);
    pid_t child;
    int status, failure = posix_spawnp(&child, words[0], &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure) {
        return desc_fail(error, "--diff needs the program `diff`, from the package diffutils: %s",
                         strerror(failure));
    }
    return (waitpid(child, &status, 0) == child && WIFEXITED(status) && WEXITSTATUS(status) <= 1) ||
           desc_fail(error, "the program `diff` failed");
}

/* Either file may be NULL, if only the other version has it. */
static bool compare_files(const side *from, const named_text *before, const side *to,
                          const named_text *after, FILE *out, desc_error *error) {
    FILE *old = file_with(before), *new = file_with(after);
    char *given[] = {label_for(from, before), label_for(to, after),
                     string_format("/proc/self/fd/%d", fileno(old)),
                     string_format("/proc/self/fd/%d", fileno(new))};
    bool ok = run_diff((char *[]){"diff", "-u", given[0], given[1], given[2], given[3], NULL}, out,
                       error);
    for (size_t i = 0; i < COUNT_OF(given); i++) {
        free(given[i]);
    }
    fclose(old);
    fclose(new);
    return ok;
}

static bool compare_sides(const side *from, const side *to, FILE *out, desc_error *error) {
    if (from->files.count == 1 && to->files.count == 1) {
        return compare_files(from, from->files.items, to, to->files.items, out, error);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < from->files.count; i++) {
        const named_text *before = &from->files.items[i];
        ok = compare_files(from, before, to, file_named(to, before->name), out, error);
    }
    for (size_t i = 0; ok && i < to->files.count; i++) {
        const named_text *after = &to->files.items[i];
        ok = file_named(from, after->name) || compare_files(from, NULL, to, after, out, error);
    }
    return ok;
}

/* Into a pipe or a file it goes unchanged, so that `patch` takes it. */
static void print_lines(FILE *differences) {
    char *line = NULL;
    size_t room = 0;
    bool is_shown = isatty(STDOUT_FILENO);
    fseek(differences, 0, SEEK_SET);
    for (ssize_t size; (size = getline(&line, &room, differences)) > 0;) {
        char *safe = is_shown ? safe_lines(line, (size_t)size) : NULL;
        fwrite(safe ? safe : line, 1, safe ? strlen(safe) : (size_t)size, stdout);
        free(safe);
    }
    if (ftell(differences) == 0) {
        console_note("The two have the same source.");
    }
    free(line);
}

bool version_diff_print(store *db, const chosen_version *from, const chosen_version *to,
                        desc_error *error) {
    side old = {.version = from}, new = {.version = to};
    FILE *differences = file_with(NULL);
    bool ok = load_side(db, &old, error) && load_side(db, &new, error) &&
              compare_sides(&old, &new, differences, error);
    if (ok) {
        print_lines(differences);
    }
    fclose(differences);
    source_set_free(&old.files);
    source_set_free(&new.files);
    return ok;
}
