#include "arena/views/lab/study_print.h"

#include <inttypes.h>
#include <math.h>

#include "arena/base/json.h"
#include "arena/base/memory.h"
#include "arena/views/lab/text_plot.h"
#include "arena/views/text/paragraphs.h"

/* ---- For people ---- */

static void print_paragraph(FILE *out, const char *text) {
    paragraphs_print(out, text, 0);
    putc('\n', out);
}

static void print_table(FILE *out, output_format format, const finding *found, bool unicode) {
    const question *asked = found->asked;
    column columns[2 + MAX_SERIES] = {{asked->x.label, COLUMN_FIGURE}, {"grids", COLUMN_FIGURE}};
    for (size_t s = 0; s < asked->series_count; s++) {
        columns[2 + s] = (column){asked->series[s].name.label, COLUMN_FIGURE};
    }
    table *rows = table_start(out, format, columns, 2 + asked->series_count);
    for (const point *at = found->points; at < found->points + found->point_count; at++) {
        table_add(rows, "%.*f", asked->x_decimals, at->x);
        table_add_integer(rows, at->grids);
        for (size_t s = 0; s < asked->series_count; s++) {
            table_add_text(rows, question_format(asked, at->y[s], unicode ? "±" : "+-").text);
        }
    }
    table_finish(rows);
}

static void print_finding(FILE *out, output_format format, const finding *found) {
    bool markdown = format == FORMAT_MARKDOWN;
    plot_style style = markdown ? (plot_style){0} : plot_style_for(out);
    const char *opening = style.colour ? "\033[1m" : "", *closing = style.colour ? "\033[m" : "";
    fprintf(out, "%s%d. %s%s\n\n", markdown ? "## " : opening, found->asked->number,
            found->asked->text, closing);
    if (found->point_count == 0) {
        print_paragraph(out, study_no_paths);
        return;
    }
    print_paragraph(out, found->summary);
    print_paragraph(out, found->answer);
    fputs(markdown ? "```\n" : "", out);
    text_plot_print(out, found, style);
    fputs(markdown ? "```\n\n" : "\n", out);
    print_table(out, format, found, style.unicode);
}

static void print_findings(FILE *out, output_format format, const study *found) {
    print_paragraph(out, found->method);
    for (int i = 0; i < STUDY_FINDINGS; i++) {
        print_finding(out, format, &found->findings[i]);
        fputs(i + 1 < STUDY_FINDINGS ? "\n" : "", out);
    }
}

/* ---- CSV ---- */

static const column CSV_COLUMNS[] = {
    {"question", COLUMN_NUMBER}, {"experiment", COLUMN_TEXT}, {"series", COLUMN_TEXT},
    {"x", COLUMN_NUMBER},        {"grids", COLUMN_NUMBER},    {"value", COLUMN_NUMBER},
    {"ci_low", COLUMN_NUMBER},   {"ci_high", COLUMN_NUMBER},
};

#define CSV_REAL "%.10g"

/* `at` is NULL for a figure, which has neither x nor a count of its own. */
static void add_row(table *rows, const question *asked, const char *key, const point *at,
                    estimate y) {
    table_add_integer(rows, asked->number);
    table_add_text(rows, asked->key);
    table_add_text(rows, key);
    table_add_real(rows, CSV_REAL, at ? at->x : NAN);
    table_add_real(rows, CSV_REAL, at ? (double)at->grids : NAN);
    table_add_real(rows, CSV_REAL, y.value);
    table_add_real(rows, CSV_REAL, y.low);
    table_add_real(rows, CSV_REAL, y.high);
}

static void print_csv(FILE *out, const study *all) {
    table *rows = table_start(out, FORMAT_CSV, CSV_COLUMNS, COUNT_OF(CSV_COLUMNS));
    for (const finding *found = all->findings; found < all->findings + STUDY_FINDINGS; found++) {
        const question *asked = found->asked;
        for (size_t s = 0; s < asked->series_count; s++) {
            for (const point *at = found->points; at < found->points + found->point_count; at++) {
                add_row(rows, asked, asked->series[s].name.key, at, at->y[s]);
            }
        }
        for (size_t i = 0; i < found->figure_count; i++) {
            add_row(rows, asked, found->figures[i].key, NULL, found->figures[i].is);
        }
    }
    table_finish(rows);
}

/* ---- JSON ---- */

static json_t *json_estimate(estimate is) {
    return json_pack("{so so so}", "value", json_finite(is.value), "ci_low", json_finite(is.low),
                     "ci_high", json_finite(is.high));
}

static json_t *json_point(const question *asked, const point *at) {
    json_t *object =
        must(json_pack("{sf sI}", asked->x.key, at->x, "grids", (json_int_t)at->grids));
    for (size_t s = 0; s < asked->series_count; s++) {
        json_object_set_new(object, asked->series[s].name.key, json_estimate(at->y[s]));
    }
    return object;
}

static json_t *json_finding(const finding *found) {
    json_t *figures = must(json_object()), *points = must(json_array());
    for (size_t i = 0; i < found->figure_count; i++) {
        json_object_set_new(figures, found->figures[i].key, json_estimate(found->figures[i].is));
    }
    for (size_t i = 0; i < found->point_count; i++) {
        json_array_append_new(points, json_point(found->asked, &found->points[i]));
    }
    return json_pack("{si ss ss ss so so}", "question", found->asked->number, "experiment",
                     found->asked->key, "title", found->asked->text, "answer",
                     found->point_count > 0 ? found->answer : study_no_paths, "figures", figures,
                     "points", points);
}

static void print_json(FILE *out, const study *found) {
    const study_plan *plan = &found->plan;
    json_t *findings = must(json_array());
    for (int i = 0; i < STUDY_FINDINGS; i++) {
        json_array_append_new(findings, json_finding(&found->findings[i]));
    }
    char seed[24]; /* as text, because many readers of JSON lose the digits past 2^53 */
    snprintf(seed, sizeof seed, "%" PRIu64, plan->seed);
    json_print(out, json_pack("{ss si si si sf so}", "seed", seed, "trials", plan->trials, "rows",
                              plan->rows, "cols", plan->cols, "chance", plan->chance, "findings",
                              findings));
}

void study_print(FILE *out, output_format format, const study *found) {
    if (format == FORMAT_JSON) {
        print_json(out, found);
    } else if (format == FORMAT_CSV) {
        print_csv(out, found);
    } else {
        print_findings(out, format, found);
    }
}
