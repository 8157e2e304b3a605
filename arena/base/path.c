#include "arena/base/path.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

char *path_join(const char *folder, const char *name) {
    size_t length = strlen(folder);
    if (name[0] == '/' || length == 0 || strcmp(folder, ".") == 0) {
        return string_copy(name);
    }
    return string_format("%s%s%s", folder, folder[length - 1] == '/' ? "" : "/", name);
}

char *path_literal(const char *path) {
    return string_format("%s%s", path[0] == '/' ? "" : "./", path);
}

const char *path_without_dot(const char *path) {
    while (strncmp(path, "./", 2) == 0) {
        path += 2;
    }
    return path;
}

char *path_folder(const char *path) {
    char *scratch = string_copy(path);
    char *folder = string_copy(dirname(scratch));
    free(scratch);
    return folder;
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_stem(const char *path) {
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? bytes_copy(name, (size_t)(dot - name)) : string_copy(name);
}

bool path_has_ending(const char *path, const char *ending) {
    size_t length = strlen(path);
    return length > strlen(ending) && strcasecmp(path + length - strlen(ending), ending) == 0;
}

bool path_has_any_ending(const char *path, const char *const *endings) {
    while (endings && *endings && !path_has_ending(path, *endings)) {
        endings++;
    }
    return endings && *endings;
}

bool path_exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0;
}

bool path_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_is_plain_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool path_is_link(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

bool path_is_same_file(const char *path, const char *other) {
    struct stat a;
    struct stat b;
    return stat(path, &a) == 0 && stat(other, &b) == 0 && S_ISREG(a.st_mode) &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

char *path_full(const char *path) {
    if (path_is_folder(path)) {
        char *resolved = realpath(path, NULL);
        return resolved ? resolved : string_copy(path);
    }
    char *folder = path_folder(path);
    char *resolved = realpath(folder, NULL);
    char *full = path_join(resolved ? resolved : folder, path_name(path));
    free(resolved);
    free(folder);
    return full;
}

bool path_is_same_place(const char *path, const char *other) {
    char *a = path_full(path), *b = path_full(other);
    bool same = path_is_same_file(path, other) || (!path_exists(path) && strcmp(a, b) == 0);
    free(a);
    free(b);
    return same;
}

bool folder_create(const char *path, desc_error *error) {
    char *part = string_format("%s/", path);
    int failure = 0;
    for (char *slash = part; !failure && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        failure = mkdir(part, 0777) == 0 ? 0 : errno;
        failure = path_is_folder(part) ? 0 : failure;
        *slash = '/';
    }
    free(part);
    return !failure ||
           desc_fail_at(error, path, 0, 0, "cannot make this folder: %s", strerror(failure));
}

bool folder_is_of_tool(const char *path) {
    const char *name = path_name(path);
    char *marker = path_join(path, "pyvenv.cfg");
    bool found = strcmp(name, "CMakeFiles") == 0 || strcmp(name, "node_modules") == 0 ||
                 strcmp(name, "__pycache__") == 0 || path_exists(marker);
    free(marker);
    return found;
}

bool name_is_clutter(const char *name) {
    const char *last = name + strlen(name) - (*name != '\0');
    return name[0] == '.' || *last == '~' || (name[0] == '#' && *last == '#') ||
           strncmp(name, "~$", 2) == 0 || strcmp(name, "__MACOSX") == 0;
}

static int is_wanted(const struct dirent *entry) {
    return !name_is_clutter(entry->d_name);
}

static int is_within(const struct dirent *entry) {
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

static bool list_entries(const char *path, int (*wanted)(const struct dirent *), string_list *paths,
                         desc_error *error) {
    struct dirent **entries;
    int count = scandir(path, &entries, wanted, versionsort);
    if (count < 0) {
        return desc_fail_at(error, path, 0, 0, "cannot read this folder: %s", strerror(errno));
    }
    for (int i = 0; i < count; i++) {
        string_list_add(paths, path_join(path, entries[i]->d_name));
        free(entries[i]);
    }
    free(entries);
    return true;
}

bool folder_list(const char *path, string_list *paths, desc_error *error) {
    return list_entries(path, is_wanted, paths, error);
}

bool folder_list_all(const char *path, string_list *paths, desc_error *error) {
    return list_entries(path, is_within, paths, error);
}

void tree_remove(int parent, const char *name) {
    if (unlinkat(parent, name, 0) == 0) {
        return;
    }
    int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
    _Alignas(struct dirent64) char entries[1024];
    for (ssize_t size; folder >= 0 && (size = getdents64(folder, entries, sizeof entries)) > 0;) {
        for (ssize_t at = 0; at < size;) {
            const struct dirent64 *entry = (const void *)(entries + at);
            if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
                tree_remove(folder, entry->d_name);
            }
            at += entry->d_reclen;
        }
    }
    if (folder >= 0) {
        close(folder);
    }
    unlinkat(parent, name, AT_REMOVEDIR);
}

char *temporary_path(const char *name) {
    const char *wanted = getenv("TMPDIR");
    char *folder = wanted ? realpath(wanted, NULL) : NULL;
    char *path = path_join(folder ? folder : "/tmp", name);
    free(folder);
    return path;
}

char *installed_path(const char *relative) {
    char *program = realpath("/proc/self/exe", NULL);
    char *path = path_join(program ? dirname(dirname(program)) : "/usr/local", relative);
    free(program);
    return path;
}
