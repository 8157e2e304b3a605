#include "arena/views/terminal/by_hand.h"

#include <desc/planner.h>
#include <unistd.h>

#include "arena/base/clock.h"
#include "arena/base/memory.h"
#include "arena/match/protocol/commentary.h"
#include "arena/views/terminal/screen.h"

/* The planner takes up to a third of the limit that it is given. */
enum { HINT_EFFORT = 1, HINT_CPU_US = 2 * US_PER_SECOND, HINT_MEMORY_MIB = 512 };

static const key_help keys[] = {
    {"arrows", "move the active head"},    {"Tab", "change heads"},
    {"u", "undo a move (also Backspace)"}, {"p", "ask the planner for a hint"},
    {"Enter", "play the hint's move"},     {0}};

static const desc_view *position_of(const hand_game *game) {
    return timeline_view(game->view.line);
}

/* Marks the way that the hint's head goes, as far as its first spam. */
static void mark_hint(hand_game *game) {
    const desc_view *view = position_of(game);
    desc_bytes *marks = &game->match->result.commentary;
    commentary_cursor written = {0};
    marks->data = must(realloc(marks->data, COMMENTARY_MAX_BYTES));
    int32_t head = desc_move_head(*game->hint);
    remark mark = {view->steps, DESC_MARK_PATH, .cell = desc_head(view, head)};
    for (const desc_move *move = game->hint;
         *move != DESC_STOP && desc_move_head(*move) == head && mark.kind == DESC_MARK_PATH;
         move++) {
        mark.cell = desc_neighbor(mark.cell, desc_move_direction(*move));
        mark.kind = desc_cell(view, mark.cell) == DESC_SPAM ? DESC_MARK_TARGET : DESC_MARK_PATH;
        commentary_write(marks->data, &written, &mark);
    }
    marks->size = written.offset;
}

/* After the match or its marks have changed. */
static void look_again(hand_game *game, int32_t active_head) {
    viewport sight = game->pane.sight;
    match_view_free(&game->view);
    match_view_init(&game->view, &game->pane, game->match);
    game->view.is_live = true;
    game->view.active_head = active_head;
    game->pane.sight = sight;
    game->play.framing.roaming = false;
    match_view_seek(&game->view, &game->pane, game->match->result.steps);
}

/* Keeps that many moves, and adds `move` unless it is DESC_STOP. */
static void set_moves(hand_game *game, int64_t kept, desc_move move, int32_t active_head) {
    char *moves = string_format("%.*s%c", (int)kept, game->match->result.moves,
                                move == DESC_STOP ? '\0' : desc_move_letter(move));
    desc_error unused;
    replay_rescore(game->match, moves, NULL, &unused);
    free(moves);
    game->hint = game->hint && move != DESC_STOP && *game->hint == move ? game->hint + 1 : NULL;
    game->match->result.commentary.size = 0;
    look_again(game, active_head);
}

static bool say_if_over(hand_game *game) {
    bool is_over = !desc_is_open(position_of(game));
    if (is_over) {
        playback_say(&game->play, "the game is over (%s): q sees how you did, u undoes",
                     desc_outcome_names[game->match->result.outcome]);
    }
    return is_over;
}

static void make_move(hand_game *game, desc_move move) {
    const desc_view *view = position_of(game);
    if (say_if_over(game)) {
        return;
    }
    if (!desc_is_legal(view, move)) {
        int32_t head = desc_move_head(move);
        playback_say(&game->play, "head %c cannot go %s, %s%s", "AB"[head],
                     desc_direction_name(desc_move_direction(move)), desc_obstacle_of(view, move),
                     view -> legal_moves >> desc_move_of(head, 0) & 0xF ? ""
                                                                        : "; Tab changes heads");
        return;
    }
    set_moves(game, view->steps, move, desc_move_head(move));
    say_if_over(game);
}

static void undo(hand_game *game) {
    const desc_view *view = position_of(game);
    if (view->steps == 0) {
        playback_say(&game->play, "there is no move to undo");
    } else {
        set_moves(game, view->steps - 1, DESC_STOP, view->last_head);
    }
}

static void give_hint(hand_game *game) {
    if (say_if_over(game)) {
        return;
    }
    if (!game->hint) {
        desc_view limited = *position_of(game);
        limited.cpu_limit_us = HINT_CPU_US;
        limited.memory_limit_bytes = HINT_MEMORY_MIB * DESC_MIB;
        free(game->plan);
        game->hint = game->plan = must(desc_planner_moves(&limited, HINT_EFFORT));
    }
    desc_move move = *game->hint;
    if (move == DESC_STOP) {
        playback_say(&game->play, "hint: stop here, with q; the planner finds no more to gain");
        return;
    }
    mark_hint(game);
    look_again(game, desc_move_head(move));
    playback_say(&game->play, "hint: head %c %s (Enter plays it)", "AB"[desc_move_head(move)],
                 desc_direction_name(desc_move_direction(move)));
}

static bool press(void *context, playback *play, int key) {
    (void)play;
    hand_game *game = context;
    _Static_assert(PRESS_RIGHT - PRESS_UP == DESC_EAST && PRESS_LEFT - PRESS_UP == DESC_WEST,
                   "the arrows are in the order of the directions");
    if (key >= PRESS_UP && key <= PRESS_LEFT) {
        make_move(game, desc_move_of(game->view.active_head, key - PRESS_UP));
    } else if (key == '\t') {
        look_again(game, !game->view.active_head);
    } else if (key == 'u' || key == PRESS_BACKSPACE) {
        undo(game);
    } else if (key == 'p' || key == PRESS_ENTER) {
        if (key == PRESS_ENTER && game->hint && *game->hint != DESC_STOP) {
            make_move(game, *game->hint);
        }
        give_hint(game);
    } else {
        return false;
    }
    return true;
}

static void draw(void *context, playback *play, canvas *page, area room) {
    hand_game *game = context;
    panes_draw(page, room, &game->pane, 1, &play->framing);
}

void hand_game_init(hand_game *game, replay *match) {
    *game = (hand_game){.film = {game, draw, press, keys,
                                 "arrows move  Tab other head  u undo  p hint  q stop  ? help"},
                        .match = match};
    const char *last = match->result.moves + match->result.steps;
    look_again(game, match->result.steps > 0 ? desc_move_head(desc_move_from_letter(last[-1]))
                                             : DESC_HEAD_A);
    say_if_over(game);
}

void hand_game_free(hand_game *game) {
    game->match->result.commentary.size = 0;
    match_view_free(&game->view);
    free(game->plan);
}

bool play_by_hand(replay *match) {
    hand_game game;
    hand_game_init(&game, match);
    bool played = isatty(STDIN_FILENO) && playback_run(&game.film, &game.play);
    hand_game_free(&game);
    return played;
}
