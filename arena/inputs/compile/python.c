#include "arena/inputs/compile/python.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include <desc-private/interpreter.h>

#include "arena/base/path.h"
#include "arena/inputs/compile/python_modules.h"
#include "arena/inputs/compile/python_text.h"
#include "arena/match/protocol/worker_kind.h"

/* The host holds libdesc and is built for one version of Python. Empty if there is none. */
static digest host_identity;

static void identify_host(void) {
    char *path = installed_path(PYTHON_HOST);
    desc_bytes host;
    desc_error ignored;
    if (desc_file_read(path, 128 * DESC_MIB, &host, &ignored)) {
        host_identity = digest_of(host.data, host.size);
        free(host.data);
    }
    free(path);
}

static bool may_import(const snapshot *sources, const char *library) {
    string_list names = {0};
    for (size_t i = 0; i < sources->file_count; i++) {
        python_find_imports(sources->files[i].text.data, &names);
    }
    bool found = string_list_has(&names, library);
    string_list_free(&names);
    return found;
}

static void put_fields(FILE *image, const char *first, const char *second, const char *third) {
    fprintf(image, "%s%c%s%c%s%c", first, 0, second, 0, third, 0);
}

/* Modules are named from the main file's folder. */
static desc_bytes pack(const snapshot *sources, const compile_request *request) {
    const char *main_file = sources->files[0].name;
    int root = (int)(path_name(main_file) - main_file);
    char *folder = string_format("%s/%.*s", sources->entrant.folder, root, main_file);
    char *options = string_format("%s%s%s", sources->entrant.file ? "shares-folder " : "",
                                  request->forbid_planner ? "no-planner " : "",
                                  request->kind == BUILD_PROFILE ? "profile " : "");
    desc_bytes packed = {0};
    FILE *image = must(open_memstream(&packed.data, &packed.size));
    fwrite(DESC_SOURCES_MAGIC, 1, sizeof DESC_SOURCES_MAGIC, image);
    put_fields(image, may_import(sources, "numpy") ? "numpy" : "", options,
               build_is_in_process(request->kind) ? folder : "");
    for (size_t i = 0; i < sources->file_count; i++) {
        put_fields(image, sources->files[i].name + root, sources->files[i].text.data, "");
    }
    for (size_t i = 0; i < sources->withheld_count; i++) {
        put_fields(image, sources->withheld[i].name, "", sources->withheld[i].objection);
    }
    if (fclose(image) != 0) {
        out_of_memory();
    }
    free(options);
    free(folder);
    return packed;
}

static bool keep_sources(const snapshot *sources, source_set *kept, desc_error *error) {
    for (const source_file *file = sources->files; file < sources->files + sources->file_count;
         file++) {
        source_set_add(kept, file->name, &file->text);
        if (strlen(file->text.data) < file->text.size) {
            return desc_fail(error, "%s is not text: it holds a NUL byte", file->name);
        }
    }
    return true;
}

bool python_pack(const compile_request *request, compiled *result, desc_error *error) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, identify_host);
    if (!*host_identity.hex) {
        return desc_fail(error, "this desc was built without Python; " PYTHON_REMEDY);
    }
    if (request->kind == BUILD_SANITIZED) {
        return desc_fail(error, "--sanitize is for compiled strategies; in Python an exception "
                                "already names its line, and --debug lets breakpoint() work");
    }
    snapshot sources;
    bool ok = python_gather(&sources, request->path,
                            request->units ? request->units->items[0] : NULL, error) &&
              keep_sources(&sources, &result->sources, error);
    if (ok) {
        /* The files' names count, unlike those of C, because verdicts give them. */
        result->plugin = pack(&sources, request);
        const digest parts[] = {host_identity, digest_of(result->plugin.data, result->plugin.size)};
        result->identity = digest_of(parts, sizeof parts);
    }
    snapshot_free(&sources);
    return ok;
}
