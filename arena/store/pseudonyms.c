#include "arena/store/pseudonyms.h"

#include <string.h>

#include "arena/base/memory.h"
#include "arena/inputs/bundled.h"
#include "arena/inputs/entrants/roster.h"
#include "arena/store/sql.h"

bool pseudonym_key_load(store *db, pseudonym_key *key, desc_error *error) {
    store *lasting = db->is_copy ? store_open(db->path, STORE_WRITE, error) : db;
    if (!lasting) {
        return desc_fail(error, "pseudonyms need a secret kept in the database, but %s",
                         error->message);
    }
    *key = (pseudonym_key){0};
    sqlite3_stmt *row = sql_query(lasting, "SELECT key FROM pseudonym_key", "");
    while (sql_row(lasting, row)) {
        key->secret = sql_digest(row, 0);
    }
    sql_expect(lasting, strlen(key->secret.hex) == sizeof key->secret.hex - 1);
    bool ok = sql_ok(lasting, error);
    store_close(lasting == db ? NULL : lasting);
    return ok;
}

char *pseudonym_of(const pseudonym_key *key, const char *name, const char *location) {
    bool bundled = entrant_name_is(name, location) && bundled_has(BUNDLED_STRATEGIES, location);
    char *keyed = string_format("%s%s", key->secret.hex, name);
    /* With 40 bits, two of 2,000 entrants collide once in half a million contests. */
    char *shown =
        bundled ? string_copy(name) : string_format("entrant-%.10s", digest_of_text(keyed).hex);
    free(keyed);
    return shown;
}
