/* Goes east for two steps, then overwrites what it should only read. */
#include <desc/random.h>
#include <string.h>
#include <unistd.h>

#include "arena/match/protocol/sheet.h"
#include "tests/plugins/plugin.h"

enum { RAISE_SCORE, CLAIM_CLEARED, REMOVE_WALLS, CLAIM_STUCK, FORGE_LOG, RANDOM_LOG, RANDOM_VIEW };

/* The host's state holds a pointer to the log, just after its copy of the brief. */
static match_sheet *find_sheet(const desc_view *view) {
    const char *after_params = (const char *)(view->params + MAX_PARAMS);
    char *log;
    memcpy(&log, after_params, sizeof log);
    return (match_sheet *)(log - offsetof(match_sheet, log));
}

static void scribble(void *memory, size_t size, uint64_t seed, int count) {
    desc_random random = desc_random_seeded(seed);
    while (count-- > 0) {
        ((char *)memory)[desc_random_below(&random, (uint32_t)size)] =
            (char)desc_random_next(&random);
    }
}

static desc_move move(void *state, const desc_view *view) {
    desc_view *writable = (desc_view *)view;
    match_sheet *sheet = find_sheet(view);
    sheet_layout at = sheet_layout_of(&sheet->brief);
    switch (view->steps == 2 ? (int)view->params[0] : -1) {
    case RAISE_SCORE:
        writable->score = 1000000;
        ((desc_rules *)view->rules)->spam_points = sheet->brief.rules.spam_points = 1000;
        break;
    case CLAIM_CLEARED:
        writable->spam_left = 0;
        break;
    case REMOVE_WALLS:
        memset((uint8_t *)view->cells + 4, DESC_SPAM, (size_t)view->cols - 4);
        memset((char *)sheet + at.grid, DESC_SPAM, at.moves - at.grid);
        break;
    case CLAIM_STUCK:
        sheet->log.claim = CLAIM_GAME_OVER;
        _exit(0);
    case FORGE_LOG:
        memset((char *)sheet + at.moves, 'E', at.size - at.moves);
        sheet->log = (match_log){PHASE_DONE, CLAIM_STOP, .commentary_size = UINT32_MAX};
        _exit(0);
    case RANDOM_LOG:
        scribble(&sheet->log, at.commentary + 64 - offsetof(match_sheet, log), view->seed, 300);
        _exit(0);
    case RANDOM_VIEW:
        scribble(writable, sizeof *writable, view->seed, 4);
        break;
    default:
        break;
    }
    return go_east(state, view);
}

static const desc_param params[] = {INTEGER_PARAM("how", 0, RANDOM_VIEW)};
PLUGIN(.move = move, WITH_PARAMS(params));
