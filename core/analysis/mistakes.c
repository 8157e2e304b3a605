#include "core/analysis/mistakes.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <desc/path.h>

#include "core/base/numbers.h"

/* What a whole game's score is made of. */
typedef struct tally {
    int64_t crunched, steps, switches;
} tally;

/* What a move leaves open. */
typedef struct outlook {
    int32_t spam; /* crunched so far, or within reach of a head */
    uint32_t legal_moves;
    bool has_crunched; /* any other move can be taken back */
} outlook;

typedef struct reviewer {
    const desc_values *values;
    desc_game *game;
    const desc_view *view;
    desc_paths *paths;
} reviewer;

DESC_PRINTF(2, 3) static void say(desc_mistake *mistake, const char *format, ...) {
    size_t used = strlen(mistake->reason);
    va_list values;
    va_start(values, format);
    vsnprintf(mistake->reason + used, sizeof mistake->reason - used, format, values);
    va_end(values);
}

static char *letters_of(const desc_values *values, const desc_saved_game *line) {
    char *letters = calloc((size_t)(line->origin + line->count) + 1, 1);
    if (letters) {
        memcpy(letters, values->played.moves, (size_t)line->origin);
        for (int64_t i = 0; i < line->count; i++) {
            letters[line->origin + i] = desc_move_letter(line->moves[i]);
        }
    }
    return letters;
}

/* The game must stand on the played one, no further than the line's origin, and is left there. */
static tally tally_of(const reviewer *self, const desc_saved_game *line) {
    int64_t played = desc_game_played(self->game);
    desc_values_seek(self->values, self->game, played, line->origin);
    desc_saved_replay(line, self->game, 0, line->count);
    tally sum = {.crunched = self->view->length - 2, .steps = self->view->steps};
    for (int64_t i = played > 0 ? played : 1; i < sum.steps; i++) {
        sum.switches += desc_move_head(desc_game_move(self->game, i)) !=
                        desc_move_head(desc_game_move(self->game, i - 1));
    }
    desc_game_rewind(self->game, played);
    return sum;
}

static outlook outlook_after(const reviewer *self, desc_move move) {
    int64_t played = desc_game_played(self->game);
    int32_t length = self->view->length;
    desc_game_play(self->game, move);
    outlook open = {self->view->length - 2, self->view->legal_moves, self->view->length > length};
    desc_paths_start(self->paths, self->view, DESC_FROM_BOTH | DESC_THROUGH_TAIL);
    for (desc_pos spam; desc_paths_next_spam(self->paths, &spam);) {
        open.spam++;
    }
    desc_game_rewind(self->game, played);
    return open;
}

/* Names what the move shuts. The better game crunches `spam`, and the best finish after the move
 * `lost` less: what that still gets to does not count as cut off. */
static void say_move(const reviewer *self, desc_move move, desc_move better, int64_t spam,
                     int64_t lost, desc_mistake *mistake) {
    int32_t head = desc_move_head(move);
    say(mistake, "%c went %s", "AB"[head], desc_direction_name(desc_move_direction(move)));
    if (better == DESC_STOP) {
        return;
    }
    outlook after = outlook_after(self, move), instead = outlook_after(self, better);
    int64_t cut_off = DESC_MIN(spam - after.spam, lost);
    uint32_t shut = 0; /* a bit for each head */
    for (int32_t each = DESC_HEAD_A; each <= DESC_HEAD_B; each++) {
        uint32_t own = desc_from_head(each);
        shut |= (uint32_t)(!(after.legal_moves & own) && instead.legal_moves & own &&
                           self->view->legal_moves & own)
                << each;
    }
    if (!after.legal_moves) {
        say(mistake, ", leaving no move");
    } else if (cut_off > 0) {
        say(mistake, ", leaving %" PRId64 " spam cut off", cut_off);
    } else if (shut && after.has_crunched) {
        say(mistake, ", shutting %c in", "AB"[shut >> 1]);
    }
}

static void say_ending(const reviewer *self, desc_mistake *mistake) {
    static const char *const endings[] = {[DESC_STOPPED] = "stopped",
                                          [DESC_ILLEGAL] = "made an illegal move",
                                          [DESC_CRASH] = "crashed",
                                          [DESC_TIMEOUT] = "ran out of time",
                                          [DESC_MEMORY] = "ran out of memory"};
    say(mistake, "%s", endings[self->values->played.outcome]);
    if (self->view->score > self->values->score) {
        say(mistake, ", forfeiting %" PRId64, self->view->score - self->values->score);
    } else {
        say(mistake, " with %d spam left", self->view->spam_left);
    }
}

/* As in " and 2 fewer steps". Returns whether there was anything to say. */
static bool say_difference(desc_mistake *mistake, const char *joint, int64_t more, const char *one,
                           const char *many) {
    if (more != 0) {
        say(mistake, "%s %" PRId64 " %s %s", joint, imaxabs(more), more > 0 ? "more" : "fewer",
            imaxabs(more) == 1 ? one : many);
    }
    return more != 0;
}

/* `more` is the better game less the best one after the mistake, so it accounts for the cost. */
static void say_better(const reviewer *self, desc_move better, tally more, desc_mistake *mistake) {
    if (better == DESC_STOP) {
        say(mistake, "; stopping");
    } else {
        say(mistake, "; %c %s", "AB"[desc_move_head(better)],
            desc_direction_name(desc_move_direction(better)));
    }
    bool spam = say_difference(mistake, " gets", more.crunched, "spam", "spam");
    bool steps = say_difference(mistake, spam ? " in" : " takes", more.steps, "step", "steps");
    const char *joint = spam ? " with" : " takes";
    joint = steps ? " and" : joint;
    bool switches = self->view->rules->switch_points != 0 &&
                    say_difference(mistake, joint, more.switches, "switch", "switches");
    if (!spam && !steps && !switches) {
        say(mistake, " keeps the points");
    }
}

/* The game must stand before the mistake. */
static void explain(const reviewer *self, desc_mistake *mistake) {
    const desc_values *values = self->values;
    int64_t before = mistake->move - 1, after = mistake->last_move;
    const desc_saved_game *line = &values->at[before].line;
    desc_saved_game ended = desc_saved_start(self->game);
    tally good = tally_of(self, line);
    tally bad = tally_of(self, after > values->moves ? &ended : desc_best_line(values, after));
    tally more = {good.crunched - bad.crunched, good.steps - bad.steps,
                  good.switches - bad.switches};
    desc_move better = line->count > 0 ? line->moves[0] : DESC_STOP;
    if (after > values->moves) {
        say_ending(self, mistake);
    } else if (after > mistake->move) {
        int32_t spam = values->at[before].spam - values->at[after].spam;
        say(mistake, "%" PRId64 " moves crunched ", after - before);
        if (spam > 0) {
            say(mistake, "%d spam", spam);
        } else {
            say(mistake, "no spam");
        }
    } else {
        say_move(self, desc_move_from_letter(values->played.moves[before]), better, good.crunched,
                 more.crunched, mistake);
    }
    say_better(self, better, more, mistake);
}

static bool list(const reviewer *self, desc_analysis *analysis) {
    const desc_values *values = self->values;
    for (int64_t from = 0, to; from <= values->moves; from = to) {
        to = desc_next_valued(values, from);
        int64_t value = desc_value_of(values, from), cost = value - desc_value_of(values, to);
        if (cost == 0) {
            continue;
        }
        desc_mistake *mistake = &analysis->mistakes[analysis->count++];
        *mistake =
            (desc_mistake){.move = from + 1,
                           .last_move = to,
                           .cost = cost,
                           .better = letters_of(values, &values->at[from].line),
                           .better_score = value,
                           .is_proved = desc_is_proved(values, from) && desc_is_proved(values, to)};
        if (!mistake->better || !desc_values_seek(values, self->game, from, from)) {
            return false;
        }
        explain(self, mistake);
    }
    return true;
}

bool desc_list_mistakes(const desc_values *values, desc_analysis *analysis) {
    size_t count = 0;
    for (int64_t i = 0; i <= values->moves; i++) {
        count += desc_value_of(values, i) > desc_value_of(values, i + 1);
    }
    *analysis = (desc_analysis){.score = values->score,
                                .best = desc_value_of(values, 0),
                                .is_best_proved = desc_is_proved(values, 0),
                                .mistakes = calloc(count + 1, sizeof(desc_mistake))};
    desc_game_rewind(values->game, 0);
    reviewer self = {.values = values, .game = values->game, .view = desc_game_view(values->game)};
    self.paths = desc_paths_create(self.view);
    bool ok = analysis->mistakes && self.paths && list(&self, analysis);
    desc_paths_free(self.paths);
    return ok;
}
