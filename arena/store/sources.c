#include "arena/store/sources.h"

#include <stdlib.h>
#include <string.h>

#include "arena/store/sql.h"

digest sources_record(store *db, const source_set *files) {
    digest hash = files->count > 0 ? source_set_digest(files) : (digest){""};
    for (size_t i = 0; i < files->count; i++) {
        sql_run(db, "INSERT OR IGNORE INTO sources (hash, name, text) VALUES (?, ?, ?)", "ttb",
                hash.hex, files->items[i].name, &files->items[i].text);
    }
    return hash;
}

bool sources_recall(store *db, const digest *hash, source_set *files, desc_error *error) {
    sqlite3_stmt *row =
        sql_query(db, "SELECT name, text FROM sources WHERE hash = ?", "t", hash->hex);
    while (sql_row(db, row)) {
        desc_bytes text = sql_bytes(row, 1);
        source_set_add(files, sql_text(row, 0), &text);
        free(text.data);
    }
    sql_expect(db, !*hash->hex || strcmp(source_set_digest(files).hex, hash->hex) == 0);
    return sql_ok(db, error);
}
