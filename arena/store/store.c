/* The database keeps SQLite's rollback journal, not a write-ahead log: that works on network file
 * systems, can be read in a read-only folder, and leaves one file. Matches are written in batches,
 * so it is no slower. */
#include "arena/store/store.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "arena/base/console.h"
#include "arena/base/interrupt.h"
#include "arena/base/path.h"
#include "arena/store/competitors.h"
#include "arena/store/migrate.h"
#include "arena/store/sql.h"
#include "arena/store/sqlite_library.h"

/* Checking every page takes about a millisecond for each megabyte. In a larger file damage is found
 * when it is met. */
enum { MAX_CHECKED_BYTES = 128 << 20 };

enum { BUSY_SLEEP_MS = 4, BUSY_LIMIT_MS = 600000, BUSY_AFTER_INTERRUPT_MS = 80 };

typedef struct file_facts {
    off_t size; /* 0 if it is not there */
    bool lacks_locks;
} file_facts;

static uint32_t big_endian(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

/* Read without SQLite, which would recover or checkpoint another program's database. */
static bool check_header(int file, desc_error *error) {
    enum { VERSION_AT = 60, APPLICATION_AT = 68 };
    uint8_t header[100];
    if (read(file, header, sizeof header) != sizeof header ||
        memcmp(header, "SQLite format 3", 16) != 0 ||
        big_endian(header + APPLICATION_AT) != APPLICATION_ID) {
        return desc_fail(error, "not a results database of desc, or a damaged one; it was left as "
                                "it is, so name another file with --db");
    }
    return migrate_check_version(big_endian(header + VERSION_AT), error);
}

static bool inspect(const char *path, file_facts *facts, desc_error *error) {
    *facts = (file_facts){0};
    struct stat status;
    if (stat(path, &status) != 0) {
        return true;
    }
    if (!S_ISREG(status.st_mode)) {
        return desc_fail_at(error, path, 0, 0, "not an ordinary file; --db takes a file's name");
    }
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return desc_fail_at(error, path, 0, 0, "cannot open it: %s", strerror(errno));
    }
    facts->size = status.st_size;
    facts->lacks_locks = fcntl(file, F_GETLK, &(struct flock){.l_type = F_RDLCK}) != 0;
    bool ok = status.st_size == 0 || check_header(file, error);
    close(file);
    return ok || desc_fail_at(error, path, 0, 0, "%s", error->message);
}

/* Returns 0, or the errno that stands in the way. The journal needs the folder to be writable. */
static int make_writable(const char *path) {
    char *folder = path_folder(path);
    desc_error unused;
    int file = -1;
    if (folder_create(folder, &unused) && access(folder, W_OK) == 0) {
        file = open(path, O_RDWR | O_CREAT | O_CLOEXEC | O_NONBLOCK, 0666);
    }
    int obstacle = file >= 0 ? 0 : errno == ENOENT ? EACCES : errno;
    if (file >= 0) {
        close(file);
    }
    free(folder);
    return obstacle;
}

/* A command keeps ids and positions of rows between its transactions, so nothing may be removed
 * while it runs. It shares a lock on the file's first byte, which SQLite does not use; `forget` has
 * it alone. Where there are no locks only that fails. Sets a descriptor to close, or -1. */
static bool take_lock(const char *path, store_access access, int *file, desc_error *error) {
    bool alone = access == STORE_EXCLUSIVE;
    struct flock lock = {.l_type = alone ? F_WRLCK : F_RDLCK, .l_len = 1};
    *file = path_is_plain_file(path) ? open(path, (alone ? O_RDWR : O_RDONLY) | O_CLOEXEC) : -1;
    if (*file < 0 || fcntl(*file, F_OFD_SETLK, &lock) == 0) {
        return true;
    }
    if (errno != EAGAIN && errno != EACCES) {
        return !alone || desc_fail_at(error, path, 0, 0,
                                      "this file system has no locks, so another command may be "
                                      "using the file; do this to a copy on a local disk");
    }
    console_note("desc: waiting for %s to finish with %s",
                 alone ? "another desc command" : "`desc forget`", path);
    return fcntl(*file, F_OFD_SETLKW, &lock) == 0 ||
           desc_fail_at(error, path, 0, 0, "cannot lock it: %s", strerror(errno));
}

static int wait_while_busy(void *unused, int tries) {
    (void)unused;
    sqlite3_sleep(BUSY_SLEEP_MS);
    return tries * BUSY_SLEEP_MS < (interrupted() ? BUSY_AFTER_INTERRUPT_MS : BUSY_LIMIT_MS);
}

/* An empty `file` is SQLite's name for a temporary database. */
static store *connect_to(const char *path, const char *file, bool lacks_locks) {
    store *db = allocate(1, sizeof *db);
    db->path = string_copy(path);
    db->is_copy = !*file;
    db->lock = -1;
    char *plain = *file ? path_literal(file) : string_copy("");
    int code = sqlite3_open_v2(plain, &db->connection, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX,
                               lacks_locks ? "unix-none" : NULL);
    free(plain);
    if (code != SQLITE_OK) {
        db->failed = true;
        desc_error_set(&db->failure, "%s: cannot open it: %s", path, sqlite3_errstr(code));
        return db;
    }
    sqlite3_busy_handler(db->connection, wait_while_busy, NULL);
    competitors_define_functions(db);
    sqlite3_db_config(db->connection, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    sql_script(db, "PRAGMA trusted_schema = OFF; PRAGMA synchronous = NORMAL");
    return db;
}

static void check_pages(store *db) {
    sqlite3_stmt *query = sql_query(db, "PRAGMA quick_check(1)", "");
    while (sql_row(db, query)) {
        sql_expect(db, strcmp(sql_text(query, 0), "ok") == 0);
    }
}

/* Closes `original`, which may be NULL. */
static store *temporary_copy(const char *path, store *original) {
    store *copy = connect_to(path, "", false);
    if (original) {
        sql_copy_database(copy, "main", original);
    }
    store_close(original);
    return copy;
}

/* If the file cannot even be copied, its matches are played again. */
static store *substitute_for(const char *path, store *original) {
    store *copy = temporary_copy(path, original);
    if (copy->failed) {
        store_close(copy);
        copy = temporary_copy(path, NULL);
    }
    copy->temporary = true;
    return copy;
}

/* `obstacle` is the errno that keeps it from being written, or 0. */
static store *connect_as_allowed(const char *path, store_access access, int obstacle,
                                 desc_error *error) {
    file_facts facts;
    if (!inspect(path, &facts, error)) {
        return NULL;
    }
    if (access == STORE_READ && facts.size == 0) {
        desc_error_set(error, "%s: there are no results here; `desc run` makes some", path);
        return NULL;
    }
    if (access != STORE_WRITE_IF_CAN && obstacle) {
        desc_error_set(error, "%s: cannot write it: %s", path, strerror(obstacle));
        return NULL;
    }
    if (facts.lacks_locks && access != STORE_READ) {
        console_warn("%s: this file system has no locks; let only one arena use the file", path);
    }
    store *db = obstacle && facts.size == 0 ? NULL : connect_to(path, path, facts.lacks_locks);
    if (db && facts.size > 0 && facts.size <= MAX_CHECKED_BYTES) {
        check_pages(db);
    }
    if (obstacle && !(db && db->failed)) {
        console_warn("%s cannot be written (%s), so new results will not be kept; --db names "
                     "another file",
                     path, strerror(obstacle));
        return substitute_for(path, db);
    }
    if (db && access == STORE_READ && migrate_is_needed(db) && !db->failed) {
        return temporary_copy(path, db);
    }
    return db;
}

store *store_open(const char *path, store_access access, desc_error *error) {
    if (!*path) {
        desc_error_set(error, "--db needs a file's name");
        return NULL;
    }
    if (!sqlite_library_check(error)) {
        return NULL;
    }
    int obstacle = access == STORE_READ || path_is_folder(path) ? 0 : make_writable(path), lock;
    store *db = take_lock(path, access, &lock, error)
                    ? connect_as_allowed(path, access, obstacle, error)
                    : NULL;
    if (db) {
        db->lock = lock;
    } else if (lock >= 0) {
        close(lock);
    }
    if (db && !migrate(db, error)) {
        store_close(db);
        return NULL;
    }
    return db;
}

bool store_keep_pseudonyms(store *db, desc_error *error) {
    if (!db->is_copy || !db->has_new_secret) {
        return true;
    }
    store *lasting = store_open(db->path, STORE_WRITE, error);
    if (!lasting) {
        return desc_fail(error, "pseudonyms need a secret kept in the database, but %s",
                         error->message);
    }
    sql_copy_database(db, "main", lasting);
    store_close(lasting);
    db->has_new_secret = false;
    return sql_ok(db, error);
}

bool store_attach_shard(store *db, const char *path, desc_error *error) {
    store *shard = store_open(path, STORE_READ, error);
    if (!shard) {
        return false;
    }
    /* A temporary database has no name to attach it by, so it is copied into another. */
    char *file = shard->is_copy ? string_copy("") : path_literal(path);
    sql_run(db, "ATTACH ? AS shard", "t", file);
    if (shard->is_copy) {
        sql_copy_database(db, "shard", shard);
    }
    free(file);
    store_close(shard);
    return sql_ok(db, error);
}

void store_close(store *db) {
    if (!db) {
        return;
    }
    for (size_t i = 0; i < db->cache_count; i++) {
        sqlite3_finalize(db->cache[i].statement);
    }
    sqlite3_close(db->connection);
    if (db->lock >= 0) {
        close(db->lock);
    }
    free(db->cache);
    free(db->path);
    free(db);
}

const char *store_path(const store *db) {
    return db->path;
}

bool store_is_temporary(const store *db) {
    return db->temporary;
}
