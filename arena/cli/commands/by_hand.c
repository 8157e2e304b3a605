#include "arena/cli/commands/by_hand.h"

#include "arena/base/console.h"
#include "arena/base/interrupt.h"
#include "arena/base/path.h"
#include "arena/cli/flags/contest_flags.h"
#include "arena/views/report/placing.h"
#include "arena/views/terminal/by_hand.h"
#include "arena/views/terminal/frame.h"

#define KEPT_FOLDER ".desc"

/* A game is kept even if nobody asked, since it cannot be played again by a command. */
static void keep_unasked(const replay *match) {
    output to = {.path = KEPT_FOLDER "/" HUMAN ".json", .kind = FILE_JSON};
    desc_error error;
    if (folder_create(KEPT_FOLDER, &error) && output_replay(&to, match, &error)) {
        console_note("To watch it: desc replay %s", to.path);
        console_note("To find the moves that lost points: desc analyse %s", to.path);
    } else {
        console_warn("the game is not saved: %s", error.message);
    }
}

static bool place(const arguments *given, const replay *match, desc_error *error) {
    contest rivals;
    placing found = {0};
    bool ok =
        contest_from_flags(given, &rivals, error) && placing_find(&rivals, match, &found, error);
    if (ok) {
        putchar('\n');
        placing_print(&found);
    }
    free(found.scores);
    contest_free(&rivals);
    return ok;
}

bool play_on_by_hand(const arguments *given, replay *match, const output *to, desc_error *error) {
    free(match->strategy);
    match->strategy = string_copy(HUMAN);
    if (!play_by_hand(match)) {
        return desc_fail(error, "playing by hand needs a terminal, for both input and output");
    }
    frame_print_summary(stdout, match);
    if (!to->path && match->result.steps > 0) {
        keep_unasked(match);
    }
    return output_replay(to, match, error) && (interrupted() || place(given, match, error));
}

bool show_or_take_over(const arguments *given, showing what, const show_options *options,
                       desc_error *error) {
    replay own = {0};
    what.taken_over = &own;
    bool ok = show(&what, options, error) &&
              (!own.strategy || play_on_by_hand(given, &own, &(output){0}, error));
    replay_free(&own);
    return ok;
}
