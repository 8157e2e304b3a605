#include "arena/views/report/placing.h"

#include <inttypes.h>
#include <math.h>

#include "arena/views/text/table.h"

void placing_print(const placing *found) {
    static const column columns[] = {{"rank", COLUMN_NUMBER},
                                     {"player", COLUMN_TEXT},
                                     {"score", COLUMN_NUMBER},
                                     {"share", COLUMN_NUMBER},
                                     {"", COLUMN_TEXT}};
    table *rows = table_start(stdout, FORMAT_TABLE, columns, COUNT_OF(columns));
    bool is_best_possible = false;
    for (const placed_score *each = found->scores; each < found->scores + found->count; each++) {
        table_add_integer(rows, each->rank);
        table_add_text(rows, each->name);
        table_add_integer(rows, each->score);
        table_add_real(rows, "%.3f",
                       found->has_bound ? desc_share((double)each->score, found->idle, found->bound)
                                        : NAN);
        table_add_text(rows, each->is_own ? "<- you" : "");
        is_best_possible |= each->is_own && each->score == found->bound;
    }
    table_finish(rows);
    if (found->has_bound) {
        table_remark(stdout, FORMAT_TABLE, "The bound is %" PRId64 ": no game scores more%s.",
                     found->bound, is_best_possible ? ", so yours is perfect" : "");
    }
}
