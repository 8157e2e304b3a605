#include "arena/base/console.h"
#include "arena/base/path.h"
#include "arena/base/value.h"
#include "arena/cli/commands/commands.h"
#include "arena/cli/flags/contest_flags.h"
#include "arena/inputs/bundled.h"
#include "arena/views/report/run_list.h"

typedef enum topic { STRATEGIES, GRIDS, RUNS, TOPIC_COUNT } topic;
static const char *const topic_names[] = {"strategies", "grids", "runs", NULL};

static const flag names_flag = {.name = "names",
                                .help = "print only the bundled names, one to a line"};

static bool list_names(topic which, desc_error *error) {
    if (which == RUNS) {
        return desc_fail(error, "--names is for strategies and grids");
    }
    string_list names = {0};
    bool ok = bundled_names(which == GRIDS ? BUNDLED_GRIDS : BUNDLED_STRATEGIES, &names, error);
    for (size_t i = 0; i < names.count; i++) {
        console_print(stdout, "%s\n", names.items[i]);
    }
    string_list_free(&names);
    return ok;
}

static void explain_params(const entrant *each, output_format format) {
    for (uint32_t i = 0; i < each->description->param_count; i++) {
        const param_description *param = &each->description->params[i];
        table_remark(stdout, format, "%s:%s=%s (%s to %s)", each->name, param->name,
                     format_real(each->params[i]).text, format_real(param->min).text,
                     format_real(param->max).text);
        table_remark(stdout, format, "    %s", param->help);
    }
}

static void print_strategies(const roster *all, output_format format) {
    static const column columns[] = {
        {"strategy", COLUMN_TEXT}, {"summary", COLUMN_TEXT}, {"params", COLUMN_TEXT}};
    bool is_data = format_is_data(format);
    table *rows = table_start(stdout, format, columns, is_data ? 3 : 2);
    for (size_t i = 0; i < all->count; i++) {
        const entrant *each = &all->items[i];
        table_add_text(rows, each->name);
        table_add(rows, "%s%s", each->rejection.kind ? "rejected: " : "",
                  each->rejection.kind ? each->rejection.text : each->description->summary);
        if (is_data) {
            table_add_text(rows, each->rejection.kind ? "" : each->params_text);
        }
    }
    table_finish(rows);
    table_remark(stdout, format, "%s", "");
    for (size_t i = 0; i < all->accepted; i++) {
        explain_params(&all->items[i], format);
    }
}

/* The bundled ones, and those that the configuration lists or defines. */
static bool list_strategies(contest *games, output_format format, desc_error *error) {
    mention_list *wanted = &games->config.strategies;
    string_list names = {0};
    bool ok = bundled_names(BUNDLED_STRATEGIES, &names, error);
    for (size_t i = 0; i < names.count; i++) {
        mention_list_add(wanted, names.items[i], ".", NULL);
    }
    string_list_free(&names);
    for (size_t i = 0; i < games->config.named_count; i++) {
        mention_list_add(wanted, games->config.named[i].name, ".", NULL);
    }
    ok = ok && contest_enter(games, NULL, 0, FIND_MANY_IN_FOLDERS, error);
    if (ok) {
        print_strategies(&games->entrants, format);
    }
    return ok;
}

static bool list_grids(contest *games, output_format format, desc_error *error) {
    static const column columns[] = {{"grid", COLUMN_TEXT},
                                     {"rows", COLUMN_NUMBER},
                                     {"cols", COLUMN_NUMBER},
                                     {"spam", COLUMN_NUMBER},
                                     {"walls", COLUMN_NUMBER}};
    if (!contest_load_grids(games, error)) {
        return false;
    }
    table *rows = table_start(stdout, format, columns, COUNT_OF(columns));
    for (size_t i = 0; i < games->grids.count; i++) {
        const named_grid *each = &games->grids.items[i];
        table_add_text(rows, each->name);
        table_add_integer(rows, each->grid.rows);
        table_add_integer(rows, each->grid.cols);
        table_add_integer(rows, desc_grid_count(&each->grid, DESC_SPAM));
        table_add_integer(rows, desc_grid_count(&each->grid, DESC_WALL));
    }
    table_finish(rows);
    return true;
}

static bool list_runs(contest *games, output_format format, desc_error *error) {
    dispatcher *matches = &games->dispatcher;
    matches->options.access = STORE_READ;
    return (!path_exists(matches->options.db_path) || dispatcher_open_store(matches, error)) &&
           run_list_print(matches->db, format, error);
}

/* Without a topic: what can be named on a command line. */
static bool list_both(contest *games, output_format format, desc_error *error) {
    bool is_json = format == FORMAT_JSON;
    if (format == FORMAT_CSV) {
        return desc_fail(error, "CSV holds one table; say which: strategies, grids or runs");
    }
    fputs(is_json ? "{\"strategies\": " : "", stdout);
    if (!list_strategies(games, format, error)) {
        return false;
    }
    fputs(is_json ? ", \"grids\": " : "\n", stdout);
    bool ok = list_grids(games, format, error);
    fputs(is_json ? "}\n" : "", stdout);
    return ok;
}

static exit_status list(const arguments *given, desc_error *error) {
    static bool (*const listers[])(contest *, output_format, desc_error *) = {
        list_strategies, list_grids, list_runs, list_both};
    int which = TOPIC_COUNT;
    if (given->operand_count > 0 && !parse_choice(given->operands[0], topic_names, &which, error)) {
        return STATUS_ERROR;
    }
    if (flag_given(given, &names_flag)) {
        output_format format;
        return status_of(flag_format(given, &format, error) &&
                         (format == FORMAT_TABLE ||
                          desc_fail(error, "--names prints plain text; leave out --format")) &&
                         list_names((topic)which, error));
    }
    contest games;
    output_format format;
    bool ok = contest_from_flags(given, &games, error) && flag_format(given, &format, error) &&
              listers[which](&games, format, error);
    contest_free(&games);
    return status_of(ok);
}

const command list_command = {
    .name = "list",
    .operands = "[strategies|grids|runs]",
    .summary = "list strategies, grids or stored runs",
    .description = "Lists the strategies with their parameters, the grids, or the tournaments and "
                   "comparisons in the results database. With -c it takes in the strategies and "
                   "grids of that configuration.",
    .examples = "desc list\n"
                "desc list grids -g my-grids/\n"
                "desc list runs\n",
    .max_operands = 1,
    .words = topic_names,
    .flags = FLAGS(&grids_flag, &config_flag, &set_flag, &names_flag, &format_flag, &db_flag),
    .run = list,
};
