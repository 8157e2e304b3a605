#include "arena/views/terminal/match_view.h"

#include <inttypes.h>

#include "arena/base/memory.h"
#include "arena/base/safe_text.h"
#include "arena/match/printed.h"
#include "arena/match/protocol/commentary.h"

/* ---- Cells ---- */

static const tile cell_tiles[] = {
    [DESC_FREE] = {" ", ".", {INK_GREY, .back = INK_NIGHT}, .dot = INK_NIGHT},
    [DESC_SPAM] = {"■", "*", {INK_GREEN, .back = INK_NIGHT, .bold = true}, .dot = INK_GREEN},
    [DESC_WALL] = {" ", "##", {INK_BLUE, .back = INK_BLUE}, .dot = INK_BLUE},
    [DESC_BODY] = {NULL, NULL, {INK_MAGENTA, .back = INK_PLUM}, .dot = INK_MAGENTA},
};

static const tile head_tiles[] = {
    [DESC_HEAD_A] = {"A", "A", {INK_WHITE, .back = INK_RED, .bold = true}, .dot = INK_RED},
    [DESC_HEAD_B] = {"B", "B", {INK_WHITE, .back = INK_RED, .bold = true}, .dot = INK_RED},
};

static const tile mark_tiles[] = {
    [DESC_MARK_TARGET] = {" ", "@", {INK_BLACK, .back = INK_YELLOW}, .dot = INK_YELLOW},
    [DESC_MARK_PATH] = {"•", ":", {INK_YELLOW, .back = INK_NIGHT}, .dot = INK_OLIVE},
    [DESC_MARK_SEEN] = {"·", "~", {INK_WHITE, .back = INK_TEAL}, .dot = INK_TEAL},
    [DESC_MARK_AVOID] = {"×",
                         "x",
                         {INK_ORANGE, .back = INK_NIGHT, .bold = true},
                         .dot = INK_ORANGE},
};

static const tile refused_tile = {
    "><", "XX", {INK_BLACK, .back = INK_WHITE, .bold = true}, .dot = INK_WHITE};

/* The move that the referee refused at this frame, or DESC_STOP. */
static desc_move refused_move(const timeline *line) {
    return timeline_is_at_end(line) ? timeline_match(line)->result.refused_move : DESC_STOP;
}

/* The cell that a refused move aimed at, or the head itself if that cell is off the grid. */
static desc_pos refused_cell(const timeline *line, desc_move move) {
    desc_pos from = desc_head(timeline_view(line), desc_move_head(move));
    desc_pos to = desc_neighbor(from, desc_move_direction(move));
    return desc_grid_contains(&timeline_match(line)->grid, to) ? to : from;
}

static tile head_tile(const timeline *line, int32_t head) {
    static const char *const tries[][2] = {{"A↑", "A^"}, {"A→", "A>"}, {"A↓", "Av"}, {"A←", "A<"},
                                           {"B↑", "B^"}, {"B→", "B>"}, {"B↓", "Bv"}, {"B←", "B<"}};
    tile cell = head_tiles[head];
    desc_move refused = refused_move(line);
    if (refused != DESC_STOP && desc_move_head(refused) == head) {
        cell.symbol = tries[refused][0];
        cell.ascii = tries[refused][1];
    }
    return cell;
}

static tile body_tile(const timeline *line, desc_pos at) {
    /* Where there is no room for links, bands of shade show the body's course. */
    static const ink bands[] = {INK_PINK,   INK_MAGENTA, INK_ORCHID,
                                INK_PURPLE, INK_ORCHID,  INK_MAGENTA};
    tile cell = cell_tiles[DESC_BODY];
    cell.dot = bands[(uint32_t)(timeline_place(line, at) + DESC_MAX_STEPS) / 3 % COUNT_OF(bands)];
    for (int32_t head = DESC_HEAD_A; head <= DESC_HEAD_B; head++) {
        if (desc_same_cell(at, desc_head(timeline_view(line), head))) {
            cell = head_tile(line, head);
        }
    }
    cell.links = timeline_links(line, at);
    return cell;
}

/* A mark never hides what a cell holds: on anything but a free cell it only tints the ground. */
static tile marked(tile cell, uint8_t kind, int32_t mark) {
    const tile *over = &mark_tiles[mark];
    if (kind == DESC_FREE) {
        return *over;
    }
    if (kind == DESC_BODY && mark == DESC_MARK_SEEN && !cell.symbol) {
        cell.look.back = cell.dot = over->dot;
    } else if (kind == DESC_SPAM && mark == DESC_MARK_TARGET) {
        cell = (tile){cell.symbol, "*@", {INK_GREEN, .back = INK_YELLOW}, .dot = over->dot};
    } else if (kind != DESC_BODY) {
        cell.look.back = over->dot;
    }
    return cell;
}

static tile tile_at(const void *context, desc_pos at) {
    const match_view *view = context;
    uint8_t kind = desc_cell(timeline_view(view->line), at);
    tile cell = kind == DESC_BODY ? body_tile(view->line, at) : cell_tiles[kind];
    if (view->is_live &&
        desc_same_cell(at, desc_head(timeline_view(view->line), !view->active_head))) {
        cell.symbol = cell.ascii = view->active_head == DESC_HEAD_A ? "b" : "a";
        cell.look = (style){INK_WHITE, .back = INK_PLUM};
        cell.dot = INK_WHITE;
    }
    int32_t mark = view->hides_marks ? NO_MARK : timeline_mark(view->line, at);
    if (mark != NO_MARK) {
        cell = marked(cell, kind, mark);
    }
    if (cell.look.back == INK_NIGHT && (at.row + at.col) % 2) {
        cell.look.back = INK_DUSK;
    }
    desc_move refused = refused_move(view->line);
    if (refused != DESC_STOP && desc_same_cell(at, refused_cell(view->line, refused))) {
        bool is_head = kind == DESC_BODY && cell.symbol;
        cell = is_head ? (tile){cell.symbol, cell.ascii, refused_tile.look, refused_tile.dot, 0}
                       : refused_tile;
    }
    return cell;
}

/* ---- The panel ---- */

enum { FIGURE_COLS = 23 };

/* The working is left out if it would push the points off the panel. */
static void write_part(panel *words, const char *label, int64_t count, int32_t points) {
    char *working =
        string_format("%7" PRId64 " %s %d", count, canvas_pick(words->page, "×", "x"), points);
    char *product = string_format(" %" PRId64, count * points);
    if (text_width(working) + text_width(product) > FIGURE_COLS) {
        working[0] = '\0';
    }
    panel_field(words, label, STYLE_PLAIN, "%s%*s", working, FIGURE_COLS - text_width(working),
                product);
    free(working);
    free(product);
}

static void write_score_parts(panel *words, const timeline *line) {
    const desc_view *game = timeline_view(line);
    const desc_rules *rules = game->rules;
    int64_t crunched = game->length - 2;
    write_part(words, "crunched", crunched, rules->spam_points);
    write_part(words, "leftover", game->spam_left, rules->leftover_points);
    write_part(words, "steps", game->steps, rules->step_points);
    if (rules->switch_points) {
        /* The rules keep no count of switches, but they are all that the score still lacks. */
        int64_t rest = game->score - crunched * rules->spam_points -
                       (int64_t)game->spam_left * rules->leftover_points -
                       game->steps * rules->step_points;
        write_part(words, "switches", rest / rules->switch_points, rules->switch_points);
    }
    if (timeline_score(line) != game->score) {
        panel_field(words, "forfeit", STYLE_PLAIN, "%*" PRId64, FIGURE_COLS,
                    timeline_score(line) - game->score);
    }
}

static void write_move(panel *words, const timeline *line) {
    desc_move move = timeline_move(line);
    if (move == DESC_STOP) {
        panel_field(words, "move", STYLE_FAINT, "none");
        return;
    }
    desc_pos to = desc_head(timeline_view(line), desc_move_head(move));
    bool crunched = timeline_has_crunched(line);
    char *text = string_format("%c %s", "AB"[desc_move_head(move)],
                               desc_direction_name(desc_move_direction(move)));
    if (panel_is_roomy(words)) {
        string_append(&text, " to %d,%d%s", to.row, to.col, crunched ? " crunch" : "");
    }
    panel_field(words, "move", (style){.fore = crunched ? INK_GREEN : INK_DEFAULT}, "%s", text);
    free(text);
}

static void write_outcome(panel *words, const match_result *result) {
    style look = {.bold = true};
    look.fore = desc_outcome_is_fault(result->outcome) ? INK_RED
                : result->outcome == DESC_CLEARED      ? INK_GREEN
                                                       : INK_ORANGE;
    if (panel_is_roomy(words)) {
        panel_gap(words);
    }
    panel_field(words, "outcome", look, "%s", desc_outcome_names[result->outcome]);
    panel_end_line(words);
    panel_text(words, (style){.fore = look.fore}, "%s", result->detail);
}

static void write_legend(panel *words, const match_view *view) {
    static const char *const mark_names[] = {"target", "path", "seen", "avoid"};
    tile body = cell_tiles[DESC_BODY];
    body.links = 1U << DESC_EAST | 1U << DESC_WEST;
    legend_entry entries[4 + COUNT_OF(mark_tiles)] = {{head_tiles[DESC_HEAD_A], "head"},
                                                      {body, "body"},
                                                      {cell_tiles[DESC_SPAM], "spam"},
                                                      {cell_tiles[DESC_WALL], "wall"}};
    int count = 4;
    for (size_t kind = 0; kind < COUNT_OF(mark_tiles) && !view->hides_marks; kind++) {
        if (view->kinds_marked >> kind & 1) {
            entries[count++] = (legend_entry){mark_tiles[kind], mark_names[kind]};
        }
    }
    panel_legend(words, entries, count);
}

static void write_value(panel *words, const timeline *line) {
    const desc_analysis *analysis = timeline_match(line)->analysis;
    int64_t frame = timeline_view(line)->steps;
    if (analysis) {
        bool is_roomy = panel_is_roomy(words);
        const char *proof = is_roomy && desc_is_value_proved(analysis, frame) ? "proved" : "";
        panel_field(words, "value", (style){.fore = INK_YELLOW}, "%s%*" PRId64, proof,
                    is_roomy ? FIGURE_COLS - text_width(proof) : 0,
                    desc_value_after(analysis, frame));
    }
}

static void write_mistake(panel *words, const timeline *line) {
    const desc_analysis *analysis = timeline_match(line)->analysis;
    const desc_mistake *mistake =
        analysis ? desc_mistake_at(analysis, timeline_view(line)->steps) : NULL;
    if (mistake) {
        panel_text(words, (style){.fore = INK_YELLOW}, "%s, %" PRId64 ": %s",
                   desc_label_of(mistake).text, -mistake->cost, mistake->reason);
        panel_end_line(words);
    }
}

static void write_figures(panel *words, const timeline *line) {
    const desc_view *game = timeline_view(line);
    if (panel_is_roomy(words)) {
        panel_field(words, "step", STYLE_PLAIN, "%" PRId64 " of %" PRId64, game->steps,
                    timeline_match(line)->result.steps);
        write_move(words, line);
        panel_gap(words);
        write_score_parts(words, line);
        panel_field(words, "score", STYLE_BOLD, "%*" PRId64, FIGURE_COLS, timeline_score(line));
        write_value(words, line);
    } else {
        panel_field(words, "step", STYLE_PLAIN, "%" PRId64, game->steps);
        panel_field(words, "score", STYLE_BOLD, "%" PRId64, timeline_score(line));
        write_value(words, line);
        if (!timeline_is_at_end(line)) {
            write_move(words, line);
        }
    }
}

static void write_output(panel *words, const timeline *line) {
    char *text = printed_at(&timeline_match(line)->result, timeline_view(line)->steps);
    if (text) {
        panel_lines(words, "printed", text);
    }
    free(text);
}

static void write_panel(const void *context, panel *words) {
    const match_view *view = context;
    write_figures(words, view->line);
    if (view->is_live && desc_is_open(timeline_view(view->line))) {
        panel_field(words, "head", STYLE_BOLD, "%c", "AB"[view->active_head]);
    } else if (timeline_is_at_end(view->line)) {
        write_outcome(words, &timeline_match(view->line)->result);
    }
    panel_gap(words);
    write_mistake(words, view->line);
    panel_text(words, (style){.fore = INK_CYAN}, "%s", timeline_note(view->line));
    if (timeline_dropped_from(view->line) > 0) {
        panel_text(words, STYLE_PLAIN, "(Notes and marks were dropped from move %" PRId64 " on.)",
                   timeline_dropped_from(view->line));
    }
    write_output(words, view->line);
    write_legend(words, view);
}

/* ---- The view ---- */

void match_view_init(match_view *view, pane *shown, const replay *match) {
    *view =
        (match_view){timeline_create(match), .subtitle = string_format("on %s", match->grid_name)};
    if (match->repeat > 0) {
        string_append(&view->subtitle, ", repeat %" PRId64, match->repeat);
    }
    const desc_bytes *remarks = &match->result.commentary;
    commentary_cursor at = {0};
    for (remark next; commentary_read(remarks->data, remarks->size, &at, &next);) {
        view->kinds_marked |= 1U << next.kind;
    }
    *shown = (pane){.title = match->strategy,
                    .subtitle = view->subtitle,
                    .cells = {match->grid.rows, match->grid.cols, tile_at, view},
                    .write_panel = write_panel};
}

void match_view_free(match_view *view) {
    timeline_free(view->line);
    free(view->subtitle);
    *view = (match_view){0};
}

void match_view_seek(match_view *view, pane *shown, int64_t frame) {
    timeline_seek(view->line, frame);
    const desc_view *game = timeline_view(view->line);
    desc_move refused = refused_move(view->line);
    int32_t head = view->is_live ? view->active_head : greatest(game->last_head, DESC_HEAD_A);
    shown->focus = refused != DESC_STOP ? refused_cell(view->line, refused) : desc_head(game, head);
}
