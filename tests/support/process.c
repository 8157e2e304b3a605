#include "tests/support/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

running process_start(const char *const *words) {
    static int started;
    if (started++ == 0) {
        setenv("PATH", text_of("%s:%s", build_path("bin"), getenv("PATH")), 1);
        setenv("XDG_CACHE_HOME", scratch_path(".cache"), 1);
        /* These would make a `make` under test take itself for part of ours. */
        unsetenv("MAKEFLAGS");
        unsetenv("MAKELEVEL");
    }
    running process = {.out_path = scratch_path(text_of(".out-%d", started)),
                       .err_path = scratch_path(text_of(".err-%d", started))};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 0, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, 1, process.out_path, O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addopen(&actions, 2, process.err_path, O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addchdir_np(&actions, scratch_path(""));
    int failure = posix_spawnp(&process.pid, words[0], &actions, NULL, (char **)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    cr_assert_eq(failure, 0, "cannot start %s: %s", words[0], strerror(failure));
    return process;
}

ran process_wait(running process) {
    int status = 0;
    while (waitpid(process.pid, &status, 0) < 0) {
        cr_assert_eq(errno, EINTR);
    }
    return (ran){WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status),
                 file_text(process.out_path), file_text(process.err_path)};
}

char process_state(pid_t pid) {
    char state, path[32];
    snprintf(path, sizeof path, "/proc/%d/stat", pid);
    FILE *file = fopen(path, "r");
    if (!file || fscanf(file, "%*s (%*[^)]) %c", &state) != 1) {
        state = 'X';
    }
    if (file) {
        fclose(file);
    }
    return state;
}

bool process_has_ended(pid_t pid) {
    return strchr("XZ", process_state(pid)) != NULL;
}

ran succeeded(ran result) {
    cr_assert_eq(result.status, 0, "status %d\n%.2000s%.4000s", result.status, result.out,
                 result.err);
    return result;
}

json_t *json_of(const char *text) {
    json_error_t error;
    json_t *root = json_loads(text, 0, &error);
    cr_assert_not_null(root, "not JSON (%s): %.2000s", error.text, text);
    json_t **holder = until_test_ends(malloc(sizeof(json_t *)));
    return *holder = root;
}

json_t *json_at(json_t *root, const char *path) {
    json_t *value = root;
    for (const char *part = path; value && *part; part += *part == '.') {
        size_t length = strcspn(part, ".");
        value = json_is_array(value) ? json_array_get(value, strtoul(part, NULL, 10))
                                     : json_object_getn(value, part, length);
        part += length;
    }
    cr_assert_not_null(value, "no %s in %.2000s", path,
                       (char *)until_test_ends(json_dumps(root, 0)));
    return value;
}

static json_t *of_type(json_t *root, const char *path, json_type type) {
    json_t *value = json_at(root, path);
    cr_assert(value && json_typeof(value) == type, "%s is of another kind", path);
    return value;
}

long long integer_at(json_t *root, const char *path) {
    return json_integer_value(of_type(root, path, JSON_INTEGER));
}

double number_at(json_t *root, const char *path) {
    json_t *value = json_at(root, path);
    cr_assert(json_is_number(value), "%s is not a number", path);
    return json_number_value(value);
}

const char *string_at(json_t *root, const char *path) {
    return json_string_value(of_type(root, path, JSON_STRING));
}

size_t count_at(json_t *root, const char *path) {
    return json_array_size(of_type(root, path, JSON_ARRAY));
}

int count_of(const char *text, const char *part) {
    int count = 0;
    for (; (text = strstr(text, part)); text++) {
        count++;
    }
    return count;
}

void expect_has(const char *text, const char *part, const char *file, int line) {
    cr_expect(strstr(text, part), "%s:%d: no \"%s\" in:\n%.4000s", file, line, part, text);
}

void expect_refused(ran result, const char *part, const char *file, int line) {
    cr_expect(result.status == 2 && !*result.out, "%s:%d: status %d\n%.2000s%.2000s", file, line,
              result.status, result.out, result.err);
    expect_has(result.err, part, file, line);
}
