#include "arena/store/run_grading.h"

#include "arena/base/path.h"
#include "arena/base/value.h"
#include "arena/store/sql.h"

bool run_grading_record(store *db, int64_t run, const config *given, desc_error *error) {
    const string_list *files = &given->decisions.files;
    const char *folder = given->submissions.provided;
    if (given->late_penalty == 0 && files->count == 0 && !folder) {
        return true;
    }
    char *provided = folder ? path_full(folder) : NULL;
    sql_begin(db);
    sql_run(db, "UPDATE runs SET late_penalty = ?, provided = ? WHERE id = ?", "tti",
            format_real(given->late_penalty).text, provided, run);
    for (size_t i = 0; i < files->count; i++) {
        sql_run(
            db,
            "UPDATE runs SET decision_files = json_insert(ifnull(decision_files, '[]'), '$[#]', ?)"
            " WHERE id = ?",
            "ti", files->items[i], run);
    }
    free(provided);
    return sql_commit(db, error);
}

bool run_grading_recall(store *db, int64_t run, run_grading *found, desc_error *error) {
    *found = (run_grading){0};
    sqlite3_stmt *row =
        sql_query(db, "SELECT scale, late_penalty, provided FROM runs WHERE id = ?", "i", run);
    while (sql_row(db, row)) {
        sql_expect(db, scale_from_lines(&found->scale, sql_text(row, 0), error));
        found->late_penalty = sqlite3_column_double(row, 1);
        found->provided = sql_copy_or_null(row, 2);
    }
    row = sql_query(db, "SELECT value FROM runs, json_each(decision_files) WHERE runs.id = ?", "i",
                    run);
    while (sql_row(db, row)) {
        string_list_add(&found->decision_files, string_copy(sql_text(row, 0)));
    }
    return sql_ok(db, error);
}

void run_grading_free(run_grading *kept) {
    scale_free(&kept->scale);
    string_list_free(&kept->decision_files);
    free(kept->provided);
}
