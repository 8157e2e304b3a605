/* All text on the page is the program's own, or a number that it printed, so none is escaped. */
#include "arena/views/lab/study_page.h"

#include <inttypes.h>

#include "arena/base/embed.h"
#include "arena/base/value.h"
#include "arena/views/lab/svg_plot.h"

EMBED_TEXT(study_css, "arena/views/lab/study.css");

static void write_legend(FILE *out, const question *asked) {
    fputs("<figcaption>", out);
    for (const series *of = asked->series; of < asked->series + asked->series_count; of++) {
        if (of->symbol) {
            fprintf(out, "<span class=\"series%d\">%s</span> ", of->colour, of->name.label);
        }
    }
    fputs("<small>bars are 95% intervals</small></figcaption>\n", out);
}

static void write_heading(FILE *out, quantity of) {
    fprintf(out, "<th>%s <small>%s</small></th>", of.label, of.unit);
}

static void write_table(FILE *out, const finding *found) {
    const question *asked = found->asked;
    fputs("<div class=\"numbers\" tabindex=\"0\"><table>\n<thead><tr>", out);
    write_heading(out, asked->x);
    write_heading(out, (quantity){.label = "grids", .unit = "measured"});
    for (size_t s = 0; s < asked->series_count; s++) {
        write_heading(out, asked->series[s].name);
    }
    fputs("</tr></thead>\n<tbody>\n", out);
    for (const point *at = found->points; at < found->points + found->point_count; at++) {
        fprintf(out, "<tr><td>%.*f</td><td>%" PRId64 "</td>", asked->x_decimals, at->x, at->grids);
        for (size_t s = 0; s < asked->series_count; s++) {
            fprintf(out, "<td>%s</td>", question_format(asked, at->y[s], "±").text);
        }
        fputs("</tr>\n", out);
    }
    fputs("</tbody></table></div>\n", out);
}

static void write_finding(FILE *out, const finding *found) {
    const question *asked = found->asked;
    fprintf(out, "<section id=\"%s\">\n<h2><span>%d</span> %s</h2>\n<p class=\"summary\">%s</p>\n",
            asked->key, asked->number, asked->text,
            found->point_count > 0 ? found->summary : study_no_paths);
    if (found->point_count > 0) {
        fprintf(out, "<p>%s</p>\n", found->answer);
        fputs("<div class=\"evidence\">\n<figure>\n", out);
        write_legend(out, asked);
        svg_plot_write(out, found);
        fputs("</figure>\n", out);
        write_table(out, found);
        fputs("</div>\n", out);
    }
    fputs("</section>\n", out);
}

void study_page_write(FILE *out, const study *found) {
    const study_plan *plan = &found->plan;
    fprintf(out,
            "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<title>A study of grid searches</title>\n<style>\n%s</style>\n</head>\n<body>\n"
            "<header>\n<h1>A study of grid searches</h1>\n<p>%s</p>\n</header>\n<main>\n",
            study_css, found->method);
    for (int i = 0; i < STUDY_FINDINGS; i++) {
        write_finding(out, &found->findings[i]);
    }
    fprintf(out,
            "</main>\n<footer>Made by desc " DESC_VERSION ". To repeat it: <code>desc study --size "
            "%dx%d --chance %s --trials %d --seed %" PRIu64 "</code></footer>\n</body>\n</html>\n",
            plan->rows, plan->cols, format_real(plan->chance).text, plan->trials, plan->seed);
}
