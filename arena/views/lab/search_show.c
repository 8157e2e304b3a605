#include "arena/views/lab/search_show.h"

#include "arena/base/memory.h"
#include "arena/views/terminal/cast.h"

static void draw(void *context, playback *play, canvas *page, area room) {
    search_show *shown = context;
    for (int i = 0; i < shown->runners->count; i++) {
        search_view_seek(&shown->views[i], &shown->panes[i], play->frame);
    }
    panes_draw(page, room, shown->panes, shown->runners->count, &play->framing);
}

void search_show_init(search_show *shown, const puzzle *task, const lineup *runners,
                      const char *map_name, int64_t delay_ms) {
    *shown = (search_show){.runners = runners,
                           .subtitle = string_format("on %s", map_name),
                           .film = {.context = shown, .draw = draw},
                           .play = {.delay_ms = delay_ms}};
    for (int i = 0; i < runners->count; i++) {
        search_view_init(&shown->views[i], &shown->panes[i], task, runners->searches[i]);
        shown->panes[i].title = lineup_name(runners, i);
        shown->panes[i].subtitle = i == 0 ? shown->subtitle : NULL;
        shown->play.last = greatest((int)shown->play.last, shown->views[i].last_step);
    }
}

void search_show_free(search_show *shown) {
    for (int i = 0; i < shown->runners->count; i++) {
        search_view_free(&shown->views[i]);
    }
    free(shown->subtitle);
}

bool search_show_record(search_show *shown, const char *path, desc_error *error) {
    char *title = NULL;
    for (int i = 0; i < shown->runners->count; i++) {
        string_append(&title, "%s%s", i > 0 ? " vs " : "", shown->panes[i].title);
    }
    string_append(&title, " %s", shown->subtitle);
    cast_setup setup = {path, title, panes_extent(&shown->panes[0].cells, shown->runners->count)};
    bool ok = cast_write(&setup, &shown->film, &shown->play, error);
    free(title);
    return ok;
}

/* A row at a time, so that the largest board needs no canvas of its size. */
static void print_board(FILE *out, const board *cells) {
    canvas line = {0};
    area place = {.rows = 1, .cols = board_extent(&line, cells, ZOOM_SQUARE).cols};
    for (int32_t row = 0; row < cells->rows; row++) {
        canvas_reset(&line, place.rows, place.cols);
        board_draw(&line, place, cells, ZOOM_SQUARE, &(viewport){{row, 0}, 1, cells->cols});
        char *text = canvas_text(&line);
        fputs(text, out);
        free(text);
    }
    canvas_free(&line);
}

void search_show_print(search_show *shown, FILE *out, int64_t step) {
    for (int i = 0; i < shown->runners->count; i++) {
        const search_view *view = &shown->views[i];
        search_view_seek(&shown->views[i], &shown->panes[i], step);
        fprintf(out, "%s, step %d of %d: %d visited\n", shown->panes[i].title,
                desc_search_steps(view->search), view->last_step,
                desc_search_visited(view->search));
        print_board(out, &shown->panes[i].cells);
        putc('\n', out);
    }
}
