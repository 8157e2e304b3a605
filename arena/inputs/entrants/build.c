/* Getting each entrant's plugin from its file. */
#include "arena/inputs/entrants/roster.h"

#include <sys/stat.h>

#include "arena/base/console.h"
#include "arena/base/output_file.h"
#include "arena/base/parallel.h"
#include "arena/base/progress.h"
#include "arena/inputs/entrants/submissions.h"

typedef struct building {
    roster *all;
    const roster_loading *how;
    char **messages, **failures; /* for each entrant */
    progress bar;
} building;

static void read_library(entrant *each, const char *path) {
    struct stat status;
    desc_error error;
    output_protect(path);
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        each->rejection = (rejection){REJECTED_FILE, string_copy("not an ordinary file")};
    } else if (desc_file_read(path, PLUGIN_MAX_FILE, &each->plugin.bytes, &error)) {
        each->plugin.identity = digest_of(each->plugin.bytes.data, each->plugin.bytes.size);
    } else {
        each->rejection = (rejection){REJECTED_FILE, string_copy(error.message)};
    }
}

static void compile_source(building *work, size_t index) {
    entrant *each = &work->all->items[index];
    /* Nothing is confined under --debug, and valgrind would complain of Landlock's calls. */
    bool debug = build_is_in_process(work->how->build);
    compile_request request = {.path = each->source,
                               .kind = work->how->build,
                               .sandbox = debug ? SANDBOX_OFF : work->how->limits->sandbox};
    compiled result = {0};
    desc_error error;
    if (!compile_entrant(&request, &result, &error)) {
        work->failures[index] = string_copy(error.message);
    } else if (result.plugin.data) {
        each->plugin = (plugin_image){result.plugin, result.identity};
        result.plugin.data = NULL;
    } else {
        each->rejection = (rejection){REJECTED_BUILD, string_copy(result.reason)};
    }
    if (result.environment.count > 0 && !each->only_checked) {
        *work->how->environment = result.environment;
        result.environment = (string_list){0};
    }
    each->sources = result.sources;
    result.sources = (source_set){0};
    each->messages = string_copy(result.for_author);
    work->messages[index] = string_copy(result.messages);
    compiled_free(&result);
}

static void build_one(void *context, size_t index, int thread) {
    building *work = context;
    entrant *each = &work->all->items[index];
    if (each->origin != FROM_FILE) {
        return;
    }
    if (thread == 0) {
        progress_update(&work->bar, (int64_t)index);
    }
    const char *misfit = submission_misfit(each->source);
    char *library = submission_library(each->source);
    if (misfit) {
        each->rejection = (rejection){REJECTED_FILE, string_copy(misfit)};
    } else if (!library) {
        compile_source(work, index);
    } else if (work->how->build == BUILD_SANITIZED && !each->only_checked) {
        work->failures[index] = string_format(
            "--sanitize rebuilds a strategy, so it needs the source and not %s", each->source);
    } else {
        read_library(each, library);
    }
    free(library);
}

bool roster_build(roster *all, const roster_loading *how, desc_error *error) {
    building work = {all, how, allocate(all->count, sizeof(char *)),
                     allocate(all->count, sizeof(char *)),
                     progress_start("entrants", (int64_t)all->count)};
    parallel_for(all->count, how->jobs, build_one, &work);
    progress_clear(&work.bar);
    bool ok = true;
    for (size_t i = 0; i < all->count; i++) {
        if (work.messages[i]) {
            console_print(stderr, "%s", work.messages[i]);
        }
        ok = ok && (!work.failures[i] || desc_fail(error, "%s", work.failures[i]));
        free(work.messages[i]);
        free(work.failures[i]);
    }
    free(work.messages);
    free(work.failures);
    return ok;
}
