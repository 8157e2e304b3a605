#include "tests/support/arena.h"

#include <sqlite3.h>

const char *test_plugin(const char *name_and_params) {
    int length = (int)strcspn(name_and_params, ":");
    return build_path(
        text_of("tests/plugins/%.*s.so%s", length, name_and_params, name_and_params + length));
}

const char *copy_plugin(const char *name, const char *as) {
    succeeded(RUN("install", "-D", "--", test_plugin(name), as));
    return as;
}

const char *line_grid(void) {
    scratch_file("line.grid", "..**.*#*\n");
    return "line.grid";
}

const char *timeless_matches(json_t *run) {
    json_t *matches = json_at(run, "matches");
    for (size_t i = 0; i < json_array_size(matches); i++) {
        json_object_del(json_array_get(matches, i), "cpu_ms");
    }
    return text_of("%s\n%s", (char *)until_test_ends(json_dumps(json_at(run, "standings"), 0)),
                   (char *)until_test_ends(json_dumps(matches, 0)));
}

static int keep_value(void *kept, int count, char **values, char **names) {
    (void)names;
    *(const char **)kept = text_of("%s", values[count - 1] ? values[count - 1] : "NULL");
    return 0;
}

const char *sql_value(const char *database, const char *sql) {
    sqlite3 *connection;
    const char *value = "";
    sqlite3_open(scratch_path(database), &connection);
    sqlite3_busy_timeout(connection, 60000);
    if (sqlite3_exec(connection, sql, keep_value, &value, NULL) != SQLITE_OK) {
        value = text_of("error: %s", sqlite3_errmsg(connection));
    }
    sqlite3_close(connection);
    return value;
}

void need_unsanitized_build(void) {
    if (strstr(file_text(build_path("settings")), "-fsanitize")) {
        cr_skip_test("the sanitizers cannot start under a memory limit");
    }
}
