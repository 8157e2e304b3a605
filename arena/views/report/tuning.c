#include "arena/views/report/tuning.h"

#include <math.h>

#include "arena/base/json.h"
#include "arena/base/safe_text.h"
#include "arena/base/value.h"
#include "arena/views/report/comparison.h"
#include "arena/views/report/fault_hints.h"
#include "arena/views/report/hints.h"
#include "arena/views/report/report.h"

typedef struct subject {
    const contest *games;
    const ranges *tuned;
    const tuning *found;
    const follow_up *next;
} subject;

static const char *name_of(const subject *of, size_t j) {
    return of->games->entrants.items[0].description->params[of->tuned->params[j]].name;
}

static json_t *json_value(const axis *line, double value) {
    return line->is_integer && fabs(value) < 0x1p62 ? json_integer((json_int_t)value)
                                                    : json_real(value);
}

/* For a tuning that had a fault. */
static char *fault_command(const subject *of) {
    const trial_faults *faults = &of->found->faults;
    const named_grid *grid = faults->grid.items;
    return hint_play(of->found->faulty_strategy, grid->path ? grid->path : grid->name,
                     faults->repeat, &of->games->config.settings, of->games->dispatcher.db);
}

static void print_json(const subject *of) {
    const tuning *found = of->found;
    json_t *best = must(json_object());
    json_t *parameters = must(json_array());
    for (size_t i = 0; i < of->tuned->count; i++) {
        const axis *line = &of->tuned->axes[i];
        const importance *effect = &found->best.importances[i];
        json_t *name = json_text(name_of(of, i));
        json_t *value = json_value(line, found->best.values.at[i]);
        json_object_set(best, json_string_value(name), value);
        json_array_append_new(
            parameters, json_pack("{so so so so so sf sb}", "name", name, "start",
                                  json_value(line, line->start), "best", value, "low",
                                  json_value(line, line->low), "high", json_value(line, line->high),
                                  "importance", effect->explained, "mattered", effect->matters));
    }
    char *fault = found->faults.count > 0 ? fault_command(of) : NULL;
    json_print(stdout, json_pack("{so so sI sI so so sb so}", "best", best, "strategy",
                                 json_text(found->strategy), "matches", (json_int_t)found->matches,
                                 "faults", (json_int_t)found->faults.count, "fault_command",
                                 fault ? json_text(fault) : json_null(), "parameters", parameters,
                                 "held_out", found->is_held_out, "check",
                                 found->is_unchanged
                                     ? json_null()
                                     : comparison_json(of->games->dispatcher.db, &found->check)));
    free(fault);
}

static void print_table(const subject *of, output_format format) {
    static const column columns[] = {{"parameter", COLUMN_TEXT},  {"start", COLUMN_NUMBER},
                                     {"best", COLUMN_NUMBER},     {"low", COLUMN_NUMBER},
                                     {"high", COLUMN_NUMBER},     {"importance", COLUMN_NUMBER},
                                     {"mattered", COLUMN_BOOLEAN}};
    const optimum *best = &of->found->best;
    table *rows = table_start(stdout, format, columns, COUNT_OF(columns));
    for (size_t i = 0; i < of->tuned->count; i++) {
        const axis *line = &of->tuned->axes[i];
        const double values[] = {line->start, best->values.at[i], line->low, line->high};
        table_add_text(rows, name_of(of, i));
        for (size_t k = 0; k < COUNT_OF(values); k++) {
            table_add_text(rows, format_real(values[k]).text);
        }
        table_add_real(rows, "%.2f", best->importances[i].explained);
        table_add_text(rows, best->importances[i].matters ? "true" : "false");
    }
    table_finish(rows);
}

#define SAY(...) table_remark(stdout, format, __VA_ARGS__)

static void print_faults(const subject *of, output_format format) {
    const trial_faults *faults = &of->found->faults;
    char *values = NULL;
    for (size_t i = 0; i < of->tuned->count; i++) {
        string_append(&values, "%s%s=%s", i ? ":" : "", name_of(of, i),
                      format_real(faults->values.at[i]).text);
    }
    SAY("%s ended in a fault, the first (%s) with %s.", count_of_matches(faults->count).text,
        desc_outcome_names[faults->outcome], values);
    char *command = fault_command(of);
    SAY("  to see it: %s", command);
    free(command);
    free(values);
}

static void print_what_mattered(const subject *of, output_format format) {
    char *names = NULL;
    for (size_t i = 0; i < of->tuned->count; i++) {
        if (of->found->best.importances[i].matters) {
            string_append(&names, "%s%s", names ? ", " : "", name_of(of, i));
        }
    }
    SAY("Parameters that clearly mattered: %s.", names ? names : "none");
    SAY("%s", "");
    free(names);
}

static void print_check(const subject *of, output_format format) {
    const tuning *found = of->found;
    if (found->is_unchanged) {
        SAY("It found nothing measurably better than the starting values.");
        return;
    }
    SAY(found->is_held_out ? "The check, on grids that it did not tune on:"
                           : "No grid could be held out, so this check flatters the tuned values:");
    comparison_print(of->games->dispatcher.db, &found->check, of->next, format);
}

static void print_command(const subject *of, output_format format) {
    const answers *check = head_to_head_decisive(&of->found->check);
    char *command = hint_start("run");
    hint_add(&command, of->found->strategy);
    hint_add_all(&command, &of->next->flags);
    SAY("%s", "");
    SAY(check->typical.verdict == VERDICT_WORSE || check->average.verdict == VERDICT_WORSE
            ? "The check speaks for the starting values. To play with these all the same:"
            : "To play with these values:");
    SAY("  %s", command);
    free(command);
}

static void print_text(const subject *of, output_format format) {
    const tuning *found = of->found;
    SAY("Tuned %s by %s, in %s on %zu grid%s.", of->games->entrants.items[0].name,
        measure_name(of->games->config.settings.rank_by), count_of_matches(found->matches).text,
        found->grids, plural((long long)found->grids));
    if (found->best.generations == 0) {
        SAY("That is too few to try other values; allow more with --matches or --time.");
    }
    if (found->faults.count > 0) {
        print_faults(of, format);
    }
    SAY("%s", "");
    print_table(of, format);
    SAY("%s", "");
    print_what_mattered(of, format);
    print_check(of, format);
    if (!found->is_unchanged) {
        print_command(of, format);
    }
}

void tuning_print(const contest *games, const tuning_plan *plan, const tuning *found,
                  const follow_up *next, output_format format) {
    subject of = {games, &plan->tuned, found, next};
    if (format == FORMAT_JSON) {
        print_json(&of);
    } else if (format == FORMAT_CSV) {
        print_table(&of, format);
        if (!found->is_unchanged) { /* a CSV holds one table */
            verdict_print(stderr, FORMAT_TABLE, &found->check, next);
        }
    } else {
        print_text(&of, format);
    }
}
