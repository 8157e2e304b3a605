/* A module is looked for beside the strategy, among the libraries, and then in the folders above
 * the strategy. Code that uses sys.path also finds a module that only one other folder has, and
 * import_module(f"bots.{name}") brings the whole package along. */
#include "arena/compile/python.h"

#include <stdio.h>
#include <string.h>

#include <desc-private/interpreter.h>

#include "arena/base/path.h"
#include "arena/compile/data_files.h"
#include "arena/compile/interpreter.h"
#include "arena/compile/language.h"
#include "arena/compile/snapshot.h"
#include "arena/match/protocol/worker_kind.h"

/* ---- Which files make up a submission: its main file, and the modules that it may import ---- */

typedef struct gathering {
    snapshot sources; /* the main file is the first */
    data_files data;
    bool imports_numpy;
    bool extends_path;   /* so that a module may lie in any folder */
    string_list unfound; /* the imports that are in no folder which is searched as it is */
} gathering;

static bool is_python_name(const char *path) {
    return language_of(path) == &languages[LANGUAGE_PYTHON];
}

static bool add_file(snapshot *sources, const char *name, desc_error *error) {
    return snapshot_add_if_own(sources, ".", name, error) &&
           snapshot_add_provided(sources, name, false, error);
}

/* Adds the names, from `top`, of the modules in its sub-folder `folder` and below. */
static void list_modules(const char *top, const char *folder, string_list *names) {
    char *start = path_join(top, ""), *path = string_format("%s%s", start, folder);
    string_list paths = {0};
    desc_error no_folder;
    folder_find(path, is_python_name, &paths, &no_folder);
    for (size_t i = 0; i < paths.count; i++) {
        string_list_add(names, string_copy(paths.items[i] + strlen(start)));
    }
    string_list_free(&paths);
    free(path);
    free(start);
}

/* Here and below, a folder is named from the submission's, and is "" or ends in a slash. */
static bool add_all_in(snapshot *sources, const char *folder, desc_error *error) {
    string_list names = {0};
    if (*folder || !sources->owned.file) {
        list_modules(sources->owned.folder, folder, &names);
    }
    if (*folder && sources->provided) {
        list_modules(sources->provided, folder, &names);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < names.count; i++) {
        ok = add_file(sources, names.items[i], error);
    }
    string_list_free(&names);
    return ok;
}

/* Adds each package on the way to a dotted name, and the module at its end. */
static bool add_dotted(snapshot *sources, const char *folder, const char *dotted,
                       desc_error *error) {
    if (!*dotted || *dotted == '*') {
        return !*dotted || add_all_in(sources, folder, error);
    }
    int length = (int)strcspn(dotted, "./");
    char *module = string_format("%s%.*s.py", folder, length, dotted);
    char *package = string_format("%s%.*s/", folder, length, dotted);
    char *init = string_format("%s__init__.py", package);
    bool ok = length == 0 ||
              (add_file(sources, module, error) && add_file(sources, init, error) &&
               add_dotted(sources, package, dotted + length + (dotted[length] != '\0'), error));
    free(init);
    free(package);
    free(module);
    return ok;
}

/* Cuts a file's name to its folder, or a folder to the one above it. False at the top. */
static bool go_up(char *name) {
    size_t length = strlen(name);
    char *slash = length > 1 ? memrchr(name, '/', length - 1) : NULL;
    *(slash ? slash + 1 : name) = '\0';
    return length > 0;
}

static bool add_relative(snapshot *sources, const char *importer, const char *name,
                         desc_error *error) {
    char *folder = string_copy(importer);
    bool is_inside = true;
    for (; *name == '.'; name++) {
        is_inside &= go_up(folder);
    }
    char *init = string_format("%s__init__.py", folder);
    bool ok =
        !is_inside || (add_file(sources, init, error) && add_dotted(sources, folder, name, error));
    free(init);
    free(folder);
    return ok;
}

static bool exists_in(const char *top, const char *folder, const char *dotted, const char *ending) {
    char *path =
        string_format("%s/%s%.*s%s", top, folder, (int)strcspn(dotted, "."), dotted, ending);
    bool found = path_exists(path);
    free(path);
    return found;
}

static bool holds(const snapshot *sources, const char *folder, const char *dotted) {
    const char *top = sources->owned.folder;
    return exists_in(top, folder, dotted, ".py") || exists_in(top, folder, dotted, "/");
}

/* For snake/snake.py with an __init__.py beside it, `snake` is the package. */
static bool is_main_in_namesake(const snapshot *sources, const char *folder, const char *dotted) {
    int length = (int)strcspn(dotted, ".");
    char *main = string_format("/%s", sources->files[0].name);
    char *ending = string_format("/%.*s/%.*s.py", length, dotted, length, dotted);
    bool found = strlen(folder) == (size_t)(path_name(main) - main - 1) && strstr(main, ending) &&
                 exists_in(sources->owned.folder, folder, "__init__", ".py");
    free(ending);
    free(main);
    return found;
}

/* It is looked for beside the main file, and then in each folder above that. */
static bool add_absolute(gathering *found, const char *name, desc_error *error) {
    char *folder = string_copy(found->sources.files[0].name);
    bool is_held = false;
    while (!is_held && go_up(folder)) {
        is_held = *name == '*' || (holds(&found->sources, folder, name) &&
                                   !is_main_in_namesake(&found->sources, folder, name));
    }
    if (!is_held) {
        string_list_add_new(&found->unfound, string_copy(name));
    }
    found->imports_numpy |= strcmp(name, "numpy") == 0 || strncmp(name, "numpy.", 6) == 0;
    bool ok = !is_held || add_dotted(&found->sources, folder, name, error);
    free(folder);
    return ok;
}

/* Which folders the code puts on sys.path is not known, so this takes the only one that would do.
 * Failing that, the module may be a provided one. */
static bool add_unfound(gathering *found, const char *name, desc_error *error) {
    snapshot *sources = &found->sources;
    string_list files = {0}, folders = {0};
    if (found->extends_path) {
        list_modules(sources->owned.folder, "", &files);
    }
    for (size_t i = 0; i < files.count; i++) {
        while (go_up(files.items[i])) {
            if (holds(sources, files.items[i], name)) {
                string_list_add_new(&folders, string_copy(files.items[i]));
            }
        }
    }
    bool ok = add_dotted(sources, folders.count == 1 ? folders.items[0] : "", name, error);
    string_list_free(&folders);
    string_list_free(&files);
    return ok;
}

static bool add_imported_by(gathering *found, size_t index, desc_error *error) {
    snapshot *sources = &found->sources;
    outline script = interpreter_outline(&sources->files[index].text);
    bool ok = true;
    for (size_t i = 0; ok && i < script.imports.count; i++) {
        const char *name = script.imports.items[i];
        ok = *name == '.' ? add_relative(sources, sources->files[index].name, name, error)
                          : add_absolute(found, name, error);
    }
    found->extends_path |= script.extends_path && !sources->owned.file;
    outline_free(&script);
    return ok;
}

/* False is a rejection. */
static bool gather(gathering *found, const compile_request *request, desc_error *error) {
    snapshot *sources = &found->sources;
    if (!snapshot_begin(sources, request->path, true, error) ||
        !snapshot_add_if_own(
            sources, ".", request->units ? request->units->items[0] : sources->owned.file, error)) {
        return false;
    }
    if (sources->file_count == 0) {
        return desc_fail(error, "%s cannot be played: %s", request->path,
                         sources->withheld_count ? sources->withheld[0].why
                                                 : "it is not a regular file");
    }
    sources->provided = request->provided;
    bool ok = true;
    /* What is unfound waits, since any file that is still to be read may extend the path. */
    for (size_t read = 0, sought = 0;
         ok && (read < sources->file_count || sought < found->unfound.count);) {
        ok = read < sources->file_count ? add_imported_by(found, read++, error)
                                        : add_unfound(found, found->unfound.items[sought++], error);
    }
    return ok;
}

/* ---- Packing them ---- */

static void put_fields(FILE *image, const char *first, const char *second, const char *third) {
    fprintf(image, "%s%c%s%c%s%c", first, 0, second, 0, third, 0);
}

static void put_data(FILE *image, const data_files *data) {
    for (size_t i = 0; i < data->count; i++) {
        const data_file *file = &data->items[i];
        fprintf(image, "/%s%c%zu%c%s%c", file->name, 0, file->bytes.size, 0,
                file->withheld ? file->withheld : "", 0);
    }
    for (size_t i = 0; i < data->count; i++) {
        if (!data->items[i].withheld) {
            fwrite(data->items[i].bytes.data, 1, data->items[i].bytes.size, image);
        }
    }
}

/* `epilogue` is added to the main file. */
static desc_bytes pack(const gathering *found, const compile_request *request,
                       const char *epilogue) {
    const snapshot *sources = &found->sources;
    char *folder = path_join(sources->owned.folder, "");
    char *options = string_format("%s%s%s", sources->owned.file ? "shares-folder " : "",
                                  request->forbid_planner ? "no-planner " : "",
                                  request->kind == BUILD_PROFILE ? "profile " : "");
    if (found->data.size > 0) {
        string_append(&options, "data=%zu ", found->data.size);
    }
    desc_bytes packed = {0};
    FILE *image = must(open_memstream(&packed.data, &packed.size));
    fwrite(DESC_SOURCES_MAGIC, 1, sizeof DESC_SOURCES_MAGIC, image);
    put_fields(image, found->imports_numpy ? "numpy" : "", options,
               build_is_in_process(request->kind) ? folder : "");
    for (size_t i = 0; i < sources->file_count; i++) {
        fprintf(image, "%s%c%s%s%c%c", sources->files[i].name, 0, sources->files[i].text.data,
                i == 0 ? epilogue : "", 0, 0);
    }
    for (size_t i = 0; i < sources->withheld_count; i++) {
        put_fields(image, sources->withheld[i].name, "", sources->withheld[i].why);
    }
    put_data(image, &found->data);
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

static void keep_data(const data_files *data, source_set *kept) {
    for (size_t i = 0; i < data->count; i++) {
        if (!data->items[i].withheld) {
            source_set_add(kept, data->items[i].name, &data->items[i].bytes);
        }
    }
}

/* Where the parser cannot tell what `move` is, the top level is run. */
static void survey(gathering *found, const compile_request *request, compiled *result) {
    static const char epilogue[] = "\n\n__doc__, PARAMS = 'strategy', {}\n"
                                   "try: __import__('inspect').signature(move).bind(None)\n"
                                   "except (NameError, TypeError): __doc__, move = '', print\n"
                                   "except ValueError: pass\n";
    outline script = interpreter_outline(&found->sources.files[0].text);
    result->is_strategy = script.move != MOVE_ABSENT;
    result->is_program = script.is_driver;
    result->borrows = script.move != MOVE_DEFINED;
    result->alters = script.alters;
    if (script.is_broken) {
        result->rejection = string_copy("it has a syntax error");
    } else if (result->is_strategy && result->borrows) {
        found->data = data_files_gather(&found->sources, request->other_folders);
        desc_bytes packed = pack(found, request, epilogue);
        char *summary = interpreter_summarise(&packed, &result->rejection);
        result->is_strategy = !summary || *summary;
        free(summary);
        free(packed.data);
    }
    outline_free(&script);
}

bool python_pack(const compile_request *request, compiled *result, desc_error *error) {
    if (!*interpreter_identity()) {
        return desc_fail(error, "this desc was built without Python; " PYTHON_REMEDY);
    }
    if (request->kind == BUILD_SANITIZED) {
        return desc_fail(error, "--sanitize is for compiled strategies; in Python an exception "
                                "already names its line, and --debug lets breakpoint() work");
    }
    gathering found = {0};
    bool ok =
        gather(&found, request, error) && keep_sources(&found.sources, &result->sources, error);
    if (ok && request->only_survey) {
        survey(&found, request, result);
    } else if (ok) {
        found.data = data_files_gather(&found.sources, request->other_folders);
        keep_data(&found.data, &result->sources);
        /* The files' names count, unlike those of C, because verdicts give them. */
        result->plugin = pack(&found, request, "");
        const digest parts[] = {digest_of_text(interpreter_identity()),
                                digest_of(result->plugin.data, result->plugin.size)};
        result->identity = digest_of(parts, sizeof parts);
    }
    data_files_free(&found.data);
    string_list_free(&found.unfound);
    snapshot_free(&found.sources);
    return ok;
}
