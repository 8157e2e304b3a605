#include "arena/store/figures.h"

#include <math.h>

#include "arena/store/sql.h"

#define FIGURES_OF_RUN                                                                             \
    " FROM run_matches r JOIN matches m ON m.id = r.match, json_each(m.data) WHERE r.run = ?"

bool figures_list(store *db, const results *all, string_list *names, desc_error *error) {
    sqlite3_stmt *row =
        sql_query(db, "SELECT DISTINCT key" FIGURES_OF_RUN " ORDER BY key", "i", all->run);
    while (sql_row(db, row)) {
        string_list_add(names, string_copy(sql_text(row, 0)));
    }
    return sql_ok(db, error);
}

bool figures_by_grid(store *db, const results *all, const char *name, double *means,
                     desc_error *error) {
    for (size_t grid = 0; grid < all->grid_count; grid++) {
        means[grid] = NAN;
    }
    /* The mean of equal reals need not equal them, which would split their group. */
    sqlite3_stmt *row = sql_query(
        db,
        "SELECT r.grid, iif(min(value) = max(value), min(value), avg(value))" FIGURES_OF_RUN
        " AND key = ? GROUP BY r.grid",
        "it", all->run, name);
    while (sql_row(db, row)) {
        size_t grid = (size_t)sqlite3_column_int64(row, 0);
        if (sql_expect(db, grid < all->grid_count)) {
            means[grid] = sqlite3_column_double(row, 1);
        }
    }
    return sql_ok(db, error);
}
