#include "arena/contest/forgetting.h"

#include <fnmatch.h>
#include <string.h>

#include "arena/base/path.h"
#include "arena/inputs/compile/cache.h"
#include "arena/store/run_names.h"

/* The database first, and then the shards that `desc run --shard` left beside it. */
static void list_files(const char *db_path, string_list *files) {
    char *folder = path_folder(db_path);
    string_list beside = {0};
    desc_error unused;
    if (strcmp(path_name(folder), ".desc") == 0) {
        folder_list(folder, &beside, &unused);
    }
    for (size_t i = 0; i <= beside.count; i++) {
        const char *path = i == 0 ? db_path : beside.items[i - 1];
        if (i == 0 || (fnmatch("shard-*-of-*.db", path_name(path), 0) == 0 &&
                       !path_is_same_file(path, db_path))) {
            string_list_add(files, string_copy(path));
        }
    }
    string_list_free(&beside);
    free(folder);
}

static void add_file(forgetting *work, const store *db, const forgotten *gone) {
    if (gone->entries > 0) {
        *APPEND(work->files, work->file_count) = (forgotten_in){string_copy(store_path(db)), *gone};
    }
}

/* Every file is searched before any is changed, and all must agree on who is meant. */
static bool find_everywhere(store **dbs, size_t count, const char *name, entry_list *found,
                            desc_error *error) {
    strategy_query wanted = {name, ".", .strict = true};
    const char *location = NULL;
    for (size_t i = 0; i < count; i++) {
        if (!entries_find(dbs[i], &wanted, &found[i], error)) {
            return false;
        }
        const char *here =
            found[i].count > 0 ? found[i].items[found[i].count - 1].location : location;
        if (location && strcmp(here, location) != 0) {
            return desc_fail(error, "'%s' is %s in %s, but was also %s; give its path", name, here,
                             store_path(dbs[i]), location);
        }
        location = here;
    }
    desc_error_set(error, "%s holds no strategy '%s'", store_path(dbs[0]), name);
    return location || entries_suggest(dbs[0], name, error);
}

static bool forget_name(store **dbs, size_t count, forgetting *work, desc_error *error) {
    entry_list *found = allocate(count, sizeof *found);
    bool ok = find_everywhere(dbs, count, work->name, found, error);
    for (size_t i = 0; i < count; i++) {
        forgotten gone;
        ok = ok && forget_entries(dbs[i], &found[i], &gone, error);
        if (ok) {
            add_file(work, dbs[i], &gone);
        }
        entries_free(&found[i]);
    }
    free(found);
    return ok;
}

static bool forget_tournament(store **dbs, size_t count, forgetting *work, desc_error *error) {
    int64_t run = 0;
    bool ok = run_resolve(dbs[0], work->run, &run, error);
    digest merged = forget_merged_tournament(dbs[0], run);
    for (size_t i = 0; ok && i < count; i++) {
        forgotten gone;
        ok = i == 0 ? forget_run(dbs[i], run, &gone, error)
                    : forget_shards(dbs[i], &merged, &gone, error);
        if (ok) {
            add_file(work, dbs[i], &gone);
        }
    }
    return ok;
}

bool forget_everywhere(const char *db_path, forgetting *work, desc_error *error) {
    if (!path_exists(db_path)) {
        return desc_fail_at(error, db_path, 0, 0, "there are no results here to forget");
    }
    string_list files = {0};
    list_files(db_path, &files);
    store **dbs = allocate(files.count, sizeof(store *));
    bool ok = true;
    for (size_t i = 0; ok && i < files.count; i++) {
        dbs[i] = store_open(files.items[i], STORE_WRITE, error);
        ok = dbs[i] != NULL;
    }
    ok = ok && (work->name ? forget_name : forget_tournament)(dbs, files.count, work, error);
    if (work->file_count > 0) {
        cache_clear(); /* its builds and messages do not say whose they are */
    }
    for (size_t i = 0; i < files.count; i++) {
        store_close(dbs[i]);
    }
    free(dbs);
    string_list_free(&files);
    return ok;
}

void forgetting_free(forgetting *work) {
    for (size_t i = 0; i < work->file_count; i++) {
        free(work->files[i].file);
    }
    free(work->files);
}
