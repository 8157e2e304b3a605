/* Whatever a match process leaves on its sheet, the referee's result is one that `desc verify`
 * accepts. The input is a few bytes of settings, then the log, the moves and the commentary. */
#include <string.h>
#include <sys/param.h>

#include "arena/base/memory.h"
#include "arena/inputs/replays/replay_file.h"
#include "arena/match/description.h"
#include "arena/match/referee.h"
#include "core/formats/grid_file.h"
#include "tests/fuzz/fuzz.h"

typedef struct input {
    const uint8_t *data;
    size_t size;
} input;

static void take(input *in, void *to, size_t size) {
    size = MIN(size, in->size);
    memcpy(to, in->data, size);
    *in = (input){in->data + size, in->size - size};
}

static void insist_on_valid_replay(const replay *match) {
    desc_text saved = {.name = "saved"};
    desc_error error;
    replay again;
    FILE *out = open_memstream(&saved.data, &saved.size);
    replay_write(out, match);
    fclose(out);
    INSIST(replay_parse(&saved, &again, &error) == REPLAY_VALID);
    replay_free(&again);
    desc_text_free(&saved);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const double params[MAX_PARAMS];
    static char cells[] = "..*.\n.#**\n*...";
    input in = {data, size};
    uint8_t choice[4] = {0};
    take(&in, choice, sizeof choice);

    desc_error error;
    replay match = {string_copy(""), string_copy(""),
                    .rules = {desc_rules_default(), choice[0] & 1}};
    match.rules.game.follow_tail = choice[0] >> 1 & 1;
    match.rules.game.max_steps = choice[1] % 32;
    INSIST(desc_grid_parse(&(desc_text){"", cells, sizeof cells - 1}, DESC_GRID_FOR_GAME,
                           &match.grid, &error));
    match_limits limits = {.cpu_us = 100000, .memory_bytes = 32 << 20};
    match_order order = {
        .params = params, .grid = &match.grid, .rules = &match.rules, .limits = &limits};
    worker_report report = {.status = choice[2] & 0x80 ? choice[2] << 8 : choice[2] % 65,
                            .cpu_us = choice[3] * 1000,
                            .over_wall = choice[3] % 16 > 12,
                            .low_limits = choice[0] >> 2,
                            .peak_bytes = choice[3] << 18};

    match_brief brief = order_brief(&order);
    sheet_layout at = sheet_layout_of(&brief);
    match_sheet *sheet = allocate(1, at.size);
    take(&in, &sheet->log, offsetof(match_log, load_error));
    take(&in, (char *)sheet + at.moves, at.commentary - at.moves);
    memcpy(sheet->log.load_error, in.data, MIN(in.size, sizeof sheet->log.load_error));
    /* No remark starts with this byte. Zeros would be a megabyte of marks, and slow to check. */
    memset((char *)sheet + at.commentary + in.size, -1, NOTE_MAX_BYTES + 16);
    take(&in, (char *)sheet + at.commentary, in.size);

    referee_judge(&order, sheet, &report, &match.result);
    insist_on_valid_replay(&match);
    free(description_check((plugin_description *)((char *)sheet + at.commentary)).text);
    free(sheet);
    replay_free(&match);
    return 0;
}
