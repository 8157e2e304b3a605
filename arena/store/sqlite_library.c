#include "arena/store/sqlite_library.h"

#include <sqlite3.h>

static bool has_json_functions(void) {
    enum { JSON_BY_DEFAULT_SINCE = 3038000 };
    return sqlite3_libversion_number() >= JSON_BY_DEFAULT_SINCE
               ? !sqlite3_compileoption_used("OMIT_JSON")
               : sqlite3_compileoption_used("ENABLE_JSON1");
}

bool sqlite_library_check(desc_error *error) {
    int found = sqlite3_libversion_number();
    if (found < MIN_SQLITE_VERSION) {
        return desc_fail(
            error,
            "SQLite 3.%d or later is needed, and this system has 3.%d; upgrade its libsqlite3",
            MIN_SQLITE_VERSION / 1000 % 1000, found / 1000 % 1000);
    }
    return has_json_functions() ||
           desc_fail(
               error,
               "this system's SQLite lacks the JSON functions; install a libsqlite3 that has them");
}
