#include "arena/contest/forgetting.h"

#include <fnmatch.h>
#include <string.h>

#include "arena/base/path.h"
#include "arena/compile/cache.h"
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

/* The files, open. Whatever step is interrupted, the same request must find what is left to do. So
 * the build cache goes first, then the rows of the shards, then those of the database, by which a
 * run is found; and a file is purged only when all rows have gone. */
typedef struct file_set {
    store **dbs;
    size_t count;
    char *request;
    forgotten *gone; /* from each */
} file_set;

static bool fail_to_agree(const char *name, const competitor *one, const competitor *other,
                          const store *db, desc_error *error) {
    char *here = competitor_key(one), *before = competitor_key(other);
    desc_error_set(error, "'%s' is %s in %s, but was also %s; give one of those", name, here,
                   store_path(db), before);
    free(before);
    free(here);
    return false;
}

/* All files must agree on who is meant. The id stays 0 if none knows the name. */
static bool find_everywhere(const file_set *all, const char *name, competitor *who,
                            desc_error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < all->count; i++) {
        competitor here;
        ok = competitor_resolve(all->dbs[i], name, &(name_scope){.folder = ".", .strict = true},
                                &here, error) &&
             (!here.id || !who->id || competitor_is_same(&here, who) ||
              fail_to_agree(name, &here, who, all->dbs[i], error));
        if (here.id && !who->id) {
            *who = competitor_copy(&here);
        }
        competitor_free(&here);
    }
    return ok;
}

static bool forget_name(const file_set *all, const forgetting *work, desc_error *error) {
    competitor who = {0};
    bool ok = find_everywhere(all, work->name, &who, error);
    if (ok && !who.id && !work->was_resumed) {
        desc_error_set(error, "%s holds no strategy '%s'", store_path(all->dbs[0]), work->name);
        ok = competitors_suggest(all->dbs[0], work->name, error);
    }
    if (ok) {
        cache_clear(); /* its builds and messages do not say whose they are */
    }
    for (size_t i = all->count; ok && who.id && i-- > 0;) {
        ok = forget_competitor(all->dbs[i], competitor_find(all->dbs[i], &who), all->request,
                               &all->gone[i], error);
    }
    competitor_free(&who);
    return ok;
}

static bool forget_tournament(const file_set *all, const forgetting *work, desc_error *error) {
    if (forget_is_unfinished(all->dbs[0], all->request)) {
        return true; /* a tag may stand for an earlier run by now */
    }
    int64_t run;
    if (!run_resolve(all->dbs[0], work->run, &run, error)) {
        return false;
    }
    cache_clear();
    digest merged = forget_merged_tournament(all->dbs[0], run);
    bool ok = true;
    for (size_t i = 1; ok && i < all->count; i++) {
        ok = forget_shards(all->dbs[i], &merged, all->request, &all->gone[i], error);
    }
    return ok && forget_run(all->dbs[0], run, all->request, &all->gone[0], error);
}

static bool forget_and_purge(const file_set *all, forgetting *work, desc_error *error) {
    for (size_t i = 0; i < all->count; i++) {
        work->was_resumed |= forget_is_unfinished(all->dbs[i], all->request);
    }
    bool ok = (work->name ? forget_name : forget_tournament)(all, work, error);
    for (size_t i = all->count; ok && i-- > 0;) {
        ok = forget_purge(all->dbs[i], error);
    }
    for (size_t i = 0; ok && i < all->count; i++) {
        if (all->gone[i].entrants > 0) {
            *APPEND(work->files, work->file_count) =
                (forgotten_in){string_copy(store_path(all->dbs[i])), all->gone[i]};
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
    file_set all = {allocate(files.count, sizeof(store *)), files.count,
                    work->name ? string_format("name %s", work->name)
                               : string_format("run %s", work->run),
                    allocate(files.count, sizeof(forgotten))};
    bool ok = true;
    for (size_t i = 0; ok && i < files.count; i++) {
        all.dbs[i] = store_open(files.items[i], STORE_EXCLUSIVE, error);
        ok = all.dbs[i] != NULL;
    }
    ok = ok && forget_and_purge(&all, work, error);
    for (size_t i = 0; i < files.count; i++) {
        store_close(all.dbs[i]);
    }
    free(all.dbs);
    free(all.request);
    free(all.gone);
    string_list_free(&files);
    return ok;
}

void forgetting_free(forgetting *work) {
    for (size_t i = 0; i < work->file_count; i++) {
        free(work->files[i].file);
    }
    free(work->files);
}
