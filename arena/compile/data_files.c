#include "arena/compile/data_files.h"

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>

#include "arena/base/output_file.h"
#include "arena/base/path.h"
#include "arena/compile/language.h"

/* Every match is told of each file that is withheld, so there must be an end to them. */
enum { MAX_LISTED_FILES = 2 * MAX_SOURCE_FILES };

typedef struct candidate {
    char *name, *path;
    const char *withheld; /* why, or NULL */
    int64_t size;
    bool is_named;
} candidate;

typedef struct search {
    const snapshot *code;
    owner within;       /* the folder that is being listed */
    const char *prefix; /* of the names of its files */
    candidate *candidates;
    size_t count;
} search;

/* ---- What the folder holds ---- */

static bool mentions(const snapshot *code, const char *word) {
    bool found = false;
    for (size_t i = 0; !found && i < code->file_count; i++) {
        found = strstr(code->files[i].text.data, word) != NULL;
    }
    return found;
}

static bool is_replay(const char *path) {
    char start[64] = "";
    FILE *file = path_has_ending(path, ".json") ? fopen(path, "re") : NULL;
    if (file) {
        start[fread(start, 1, sizeof start - 1, file)] = '\0';
        fclose(file);
    }
    return strstr(start, "\"format\": \"desc-replay\"") != NULL;
}

static bool is_project_file(const char *path) {
    static const char *const patterns[] = {"Makefile",          "GNUmakefile",    "CMakeLists.txt",
                                           "requirements*.txt", "pyproject.toml", "README",
                                           "README.txt",        "LICEN[CS]E",     "LICEN[CS]E.txt"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        if (fnmatch(patterns[i], path_name(path), FNM_CASEFOLD) == 0) {
            return true;
        }
    }
    return false;
}

/* What its author or desc has written about a strategy, a packed copy of it, or C left over. */
static bool is_by_product(const char *path) {
    static const char *const endings[] = {".pdf",    ".doc",    ".docx",       ".odt", ".md",
                                          ".html",   ".ipynb",  ".cast",       ".log", ".db",
                                          ".db-wal", ".db-shm", ".db-journal", ".zip", ".tar",
                                          ".tgz",    ".tar.gz", ".7z",         ".rar", NULL};
    return path_has_any_ending(path, endings) || is_header_name(path) || is_project_file(path) ||
           is_replay(path);
}

/* For a file from another folder. */
static bool is_taken(const search *all, const char *name) {
    char *own = path_join(all->code->owned.folder, name);
    bool found = path_exists(own);
    free(own);
    for (size_t i = 0; !found && i < all->count; i++) {
        found = strcmp(all->candidates[i].name, name) == 0;
    }
    return found;
}

static void add_candidate(search *all, const char *path, int64_t size, bool is_named) {
    char *name = string_format("%s%s", all->prefix, path_beneath(all->within.folder, path));
    char *real = realpath(path, NULL);
    if (all->within.folder == all->code->owned.folder || !is_taken(all, name)) {
        const char *why = real ? owner_why_foreign(&all->within, real) : "it cannot be read";
        *APPEND(all->candidates, all->count) =
            (candidate){string_copy(name), string_copy(real ? real : path), why, size, is_named};
    }
    free(real);
    free(name);
}

static void add_candidates(search *all, const char *folder, int depth) {
    bool is_folder_named = depth > 0 && mentions(all->code, path_name(folder));
    string_list paths = {0};
    desc_error unreadable;
    folder_list(folder, &paths, &unreadable);
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        struct stat status;
        if (stat(path, &status) != 0) {
            continue;
        }
        if (S_ISREG(status.st_mode) && !language_of(path)) {
            bool is_named = mentions(all->code, path_name(path));
            if (is_named) {
                output_protect(path); /* the others may well be earlier outputs */
            }
            if (is_named || is_folder_named || !is_by_product(path)) {
                add_candidate(all, path, status.st_size, is_named);
            }
        } else if (S_ISDIR(status.st_mode) && !path_is_link(path) && depth < MAX_FOLDER_DEPTH &&
                   !folder_is_of_tool(path)) {
            add_candidates(all, path, depth + 1);
        }
    }
    string_list_free(&paths);
}

/* What was uploaded beside the code's archive, or in another, seems to lie beside the main file. */
static void add_other_folders(search *all, const string_list *folders) {
    const char *main = all->code->files[0].name;
    char *home = bytes_copy(main, (size_t)(path_name(main) - main));
    all->prefix = home;
    for (size_t i = 0; i < folders->count; i++) {
        all->within.folder = realpath(folders->items[i], NULL);
        if (all->within.folder) {
            add_candidates(all, all->within.folder, 0);
        }
        free(all->within.folder);
    }
    free(home);
}

/* ---- Reading them ---- */

/* NULL, or why it is withheld. */
static const char *read_candidate(const snapshot *code, const candidate *wanted,
                                  const data_files *data, desc_bytes *bytes) {
    size_t room = MAX_SOURCE_MIB * DESC_MIB - code->total_size - data->size;
    desc_error unused;
    _Static_assert(MAX_SOURCE_FILES == 1000 && MAX_SOURCE_MIB == 16, "as the words below say");
    if (wanted->withheld) {
        return wanted->withheld;
    }
    if ((size_t)wanted->size > room || code->file_count + data->read >= MAX_SOURCE_FILES) {
        return "with it the code and data would pass the limit of 1000 files or 16 MiB";
    }
    return desc_file_read(wanted->path, room, bytes, &unused) ? NULL : "it cannot be read";
}

/* Where not all fit, those that the code names come first, and then the smallest. */
static int by_priority(const void *left, const void *right) {
    const candidate *a = left, *b = right;
    if (a->is_named != b->is_named) {
        return b->is_named - a->is_named;
    }
    return a->size != b->size ? (a->size > b->size) - (a->size < b->size)
                              : strcmp(a->name, b->name);
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const data_file *)a)->name, ((const data_file *)b)->name);
}

static void read_candidates(search *all, data_files *data) {
    qsort(all->candidates, all->count, sizeof *all->candidates, by_priority);
    for (size_t i = 0; i < MIN(all->count, MAX_LISTED_FILES); i++) {
        data_file added = {.name = string_copy(all->candidates[i].name)};
        added.withheld = read_candidate(all->code, &all->candidates[i], data, &added.bytes);
        data->read += !added.withheld;
        data->size += added.bytes.size;
        *APPEND(data->items, data->count) = added;
    }
    qsort(data->items, data->count, sizeof *data->items, by_name);
}

data_files data_files_gather(const snapshot *code, const string_list *other_folders) {
    search all = {.code = code, .within = code->owned, .prefix = ""};
    data_files data = {0};
    if (!code->owned.file) {
        add_candidates(&all, code->owned.folder, 0);
    }
    if (other_folders) {
        add_other_folders(&all, other_folders);
    }
    if (all.count > 0) {
        read_candidates(&all, &data);
    }
    for (size_t i = 0; i < all.count; i++) {
        free(all.candidates[i].name);
        free(all.candidates[i].path);
    }
    free(all.candidates);
    return data;
}

void data_files_free(data_files *data) {
    for (size_t i = 0; i < data->count; i++) {
        free(data->items[i].name);
        free(data->items[i].bytes.data);
    }
    free(data->items);
    *data = (data_files){0};
}
