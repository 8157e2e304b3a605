/* ccache is passed over. A confined compiler cannot reach its cache, and a submission's identity
 * must follow the real compiler. */
#include "arena/compile/program.h"

#include <paths.h>
#include <string.h>
#include <unistd.h>
#include <wordexp.h>

#include "arena/base/path.h"

static bool is_ccache(const char *path) {
    char *real = realpath(path, NULL);
    bool found = strcmp(path_name(real ? real : path), "ccache") == 0;
    free(real);
    return found;
}

static char *runnable(const char *path) {
    if (access(path, X_OK) != 0 || path_is_folder(path) || is_ccache(path)) {
        return NULL;
    }
    /* Not realpath: clang goes by the name that it is called by. */
    char *here = getcwd(NULL, 0);
    char *absolute = path_join(here ? here : ".", path);
    free(here);
    return absolute;
}

char *program_find(const char *name) {
    if (strchr(name, '/') && !is_ccache(name)) {
        return runnable(name);
    }
    const char *search = getenv("PATH");
    char *found = NULL;
    for (const char *at = search ? search : _PATH_DEFPATH; *at && !found; at += *at == ':') {
        int length = (int)strcspn(at, ":");
        char *path = string_format("%.*s/%s", length, at, path_name(name));
        found = runnable(path);
        free(path);
        at += length;
    }
    return found;
}

void program_split_command(const char *command, string_list *words) {
    wordexp_t parts;
    if (path_exists(command) || wordexp(command, &parts, WRDE_NOCMD) != 0) {
        string_list_add(words, string_copy(command));
        return;
    }
    for (size_t i = 0; i < parts.we_wordc; i++) {
        if (strcmp(path_name(parts.we_wordv[i]), "ccache") != 0) {
            string_list_add(words, string_copy(parts.we_wordv[i]));
        }
    }
    wordfree(&parts);
}
