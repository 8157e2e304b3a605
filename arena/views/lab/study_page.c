/* All text on the page is the program's own, or a number that it printed, so none is escaped. */
#include "arena/views/lab/study_page.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "arena/base/embed.h"
#include "arena/base/value.h"
#include "arena/lab/study.h"
#include "arena/views/lab/axes.h"

/* ---- A finding's plot as SVG, which study.css styles ---- */

/* About a phone's width, so that text keeps its size there. */
enum { WIDTH = 360, HEIGHT = 290, LEFT = 48, RIGHT = WIDTH - 18, TOP = 30, BOTTOM = HEIGHT - 44 };

/* A circle, a square and a triangle round the current point, so that colour is not needed. */
static const char *const MARKS[] = {"m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0", "m-3-3h6v6h-6z",
                                    "m0-4l4 7h-8z"};

typedef struct plot {
    FILE *out;
    const finding *found;
    axis x, y;
} plot;

static double across(const plot *drawn, double value) {
    return LEFT + axis_place(&drawn->x, value) * (RIGHT - LEFT);
}

static double down(const plot *drawn, double value) {
    return BOTTOM - axis_place(&drawn->y, value) * (BOTTOM - TOP);
}

static void write_axes(const plot *drawn) {
    const question *asked = drawn->found->asked;
    for (int tick = 0; tick <= drawn->x.intervals; tick++) {
        double x = LEFT + (double)tick / drawn->x.intervals * (RIGHT - LEFT);
        fprintf(drawn->out,
                "<path class=\"rules\" d=\"M%.1f %dV%d\"/>"
                "<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">%s</text>\n",
                x, TOP, BOTTOM, x, BOTTOM + 18, axis_label(&drawn->x, tick).text);
    }
    for (int tick = 0; tick <= drawn->y.intervals; tick++) {
        double y = BOTTOM - (double)tick / drawn->y.intervals * (BOTTOM - TOP);
        fprintf(drawn->out,
                "<path class=\"rules\" d=\"M%d %.1fH%d\"/>"
                "<text x=\"%d\" y=\"%.1f\" text-anchor=\"end\">%s</text>\n",
                LEFT, y, RIGHT, LEFT - 8, y + 4, axis_label(&drawn->y, tick).text);
    }
    fprintf(drawn->out,
            "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">%s (%s)</text>\n"
            "<text x=\"0\" y=\"%d\">%s%s</text>\n",
            (LEFT + RIGHT) / 2, HEIGHT - 6, asked->x.label, asked->x.unit, TOP - 16, asked->y_label,
            asked->is_logarithmic ? ", log scale" : "");
}

static void write_point(const plot *drawn, const series *of, double at_x, estimate y) {
    const question *asked = drawn->found->asked;
    double x = across(drawn, at_x);
    if (!isnan(y.low)) {
        fprintf(drawn->out, "<path class=\"interval\" d=\"M%.1f %.1fh6m-3 0V%.1fm-3 0h6\"/>", x - 3,
                down(drawn, y.low), down(drawn, y.high));
    }
    fprintf(drawn->out,
            "<path class=\"mark\" d=\"M%.1f %.1f%s\"><title>%s at %.*f: %s</title></path>\n", x,
            down(drawn, y.value), MARKS[of->colour], of->name.label, asked->x_decimals, at_x,
            question_format(asked, y, "±").text);
}

static void write_series(const plot *drawn, size_t index) {
    const series *of = &drawn->found->asked->series[index];
    const point *points = drawn->found->points, *end = points + drawn->found->point_count;
    fprintf(drawn->out, "<g class=\"series%d\">\n<polyline points=\"", of->colour);
    for (const point *at = points; at < end; at++) {
        fprintf(drawn->out, " %.1f,%.1f", across(drawn, at->x), down(drawn, at->y[index].value));
    }
    fputs("\"/>\n", drawn->out);
    for (const point *at = points; at < end; at++) {
        write_point(drawn, of, at->x, at->y[index]);
    }
    fputs("</g>\n", drawn->out);
}

/* The finding has at least one point. */
static void svg_plot_write(FILE *out, const finding *found) {
    const question *asked = found->asked;
    plot drawn = {out, found, axis_of_x(found), axis_of_y(found)};
    fprintf(out, "<svg viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"%s, against %s\">\n", WIDTH,
            HEIGHT, asked->y_label, asked->x.label);
    write_axes(&drawn);
    for (size_t i = 0; i < asked->series_count; i++) {
        if (asked->series[i].symbol) {
            write_series(&drawn, i);
        }
    }
    fputs("</svg>\n", out);
}

/* ---- The page ---- */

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
