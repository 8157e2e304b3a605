#include "arena/store/merge.h"

#include <inttypes.h>

#include "arena/base/console.h"
#include "arena/cli/commands/commands.h"
#include "arena/cli/flags/contest_flags.h"
#include "arena/views/report/hints.h"
#include "arena/views/report/notice.h"
#include "arena/views/report/report.h"

static void print_row(const results *all, const char *missing, output_format format) {
    static const column columns[] = {{"run", COLUMN_NUMBER},
                                     {"matches", COLUMN_NUMBER},
                                     {"missing", COLUMN_NUMBER},
                                     {"missing_shards", COLUMN_TEXT},
                                     {"notice", COLUMN_TEXT}};
    char *notice = format_is_data(format) ? notice_text(all, true) : NULL;
    table *rows = table_start(stdout, format, columns, COUNT_OF(columns) - !notice);
    table_add_integer(rows, all->run);
    table_add_integer(rows, all->played + all->reused);
    table_add_integer(rows, all->missing);
    table_add_text(rows, missing);
    if (notice) {
        table_add_text(rows, notice);
    }
    table_finish(rows);
    free(notice);
}

static void print_summary(const store *db, const results *all, const char *missing) {
    console_print(stdout, "Run %" PRId64 " in %s has %" PRId64 " of its %s.\n", all->run,
                  store_path(db), all->played + all->reused,
                  count_of_matches(all->played + all->reused + all->missing).text);
    if (!*missing) {
        char *hint = hint_start("report");
        hint_add_database(&hint, db);
        console_print(stdout, "See the standings: %s\n", hint);
        free(hint);
    }
}

static exit_status merge(const arguments *given, desc_error *error) {
    output_format format;
    results all = {0};
    int64_t run = 0;
    char *missing = NULL;
    store *db = flag_format(given, &format, error)
                    ? store_open(flag_database(given), STORE_WRITE, error)
                    : NULL;
    bool ok = db && merge_shards(db, given->operands, (size_t)given->operand_count, &run, error) &&
              results_load(db, run, &all, error) && merge_missing_shards(db, &all, &missing, error);
    if (ok && format == FORMAT_TABLE) {
        print_summary(db, &all, missing);
    } else if (ok) {
        print_row(&all, missing, format);
    }
    if (ok) {
        notice_print(stdout, format, &all, true);
    }
    if (ok && *missing) {
        console_warn("missing or unfinished shards: %s (of %" PRId64 "); run and merge those too",
                     missing, all.shard.count);
    }
    free(missing);
    results_free(&all);
    store_close(db);
    return status_of(ok);
}

const command merge_command = {
    .name = "merge",
    .operands = "FILE.db...",
    .summary = "add shards' results to the database",
    .description =
        "Joins the databases of `desc run --shard`, in any order and as often as you "
        "like, and says which shards are still missing. Shards of another tournament are "
        "refused. Of two results for one match the first is kept.",
    .examples = "desc merge .desc/shard-*.db && desc report\n"
                "desc merge shards/*.db --db contest.db\n",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .flags = FLAGS(&db_flag, &format_flag),
    .run = merge,
};
