#include "arena/views/web/pack.h"

#include <resolv.h>
#include <string.h>
#include <zlib.h>

#include "arena/base/json.h"
#include "arena/base/memory.h"
#include "arena/base/safe_text.h"
#include "arena/inputs/replays/analysis_json.h"
#include "arena/match/printed.h"
#include "arena/match/protocol/commentary.h"
#include "arena/match/replay_analysis.h"

char *base64_of(const uint8_t *bytes, size_t size) {
    size_t room = (size + 2) / 3 * 4 + 1;
    char *text = allocate(room, 1);
    b64_ntop(bytes, size, text, room);
    return text;
}

static json_t *pack_bytes(const void *bytes, size_t size) {
    uLongf deflated_size = compressBound(size);
    uint8_t *deflated = must(malloc(deflated_size));
    if (compress(deflated, &deflated_size, bytes, size) != Z_OK) {
        out_of_memory();
    }
    char *text = base64_of(deflated, deflated_size);
    json_t *packed = must(json_string_nocheck(text));
    free(text);
    free(deflated);
    return packed;
}

/* Releases `value`. */
static json_t *pack_json(json_t *value) {
    char *text = must(json_dumps(value, JSON_COMPACT));
    json_t *packed = pack_bytes(text, strlen(text));
    free(text);
    json_decref(value);
    return packed;
}

json_t *pack_cells(const desc_grid *grid) {
    size_t cols = (size_t)grid->cols;
    uint8_t *cells = allocate((size_t)grid->rows, cols);
    for (int32_t row = 0; row < grid->rows; row++) {
        memcpy(cells + row * cols, desc_grid_at(grid, row, 0), cols);
    }
    json_t *packed = pack_bytes(cells, grid->rows * cols);
    free(cells);
    return packed;
}

/* ---- Moves ---- */

static json_t *gains_of(const step_record *game) {
    json_t *gains = must(json_array());
    for (size_t i = 0; i < COUNT_OF(game->gains); i++) {
        json_array_append_new(gains, json_integer(game->gains[i]));
    }
    return gains;
}

/* Its steps are those from the mistake on, in base64. */
static json_t *better_to_json(const replay *match, const desc_mistake *mistake) {
    replay better = replay_of_better(match, mistake);
    int64_t shared = mistake->move - 1;
    char *steps = base64_of(better.record.steps + shared, (size_t)(better.result.steps - shared));
    json_t *game =
        must(json_pack("{ss so ss}", "outcome", desc_outcome_names[better.result.outcome], "gains",
                       gains_of(&better.record), "steps", steps));
    free(steps);
    replay_free(&better);
    return game;
}

static json_t *pack_analysis(const replay *match) {
    json_t *analysis = analysis_to_json(match->analysis);
    for (size_t i = 0; i < match->analysis->count; i++) {
        json_object_set_new(json_array_get(json_object_get(analysis, "mistakes"), i), "better",
                            better_to_json(match, &match->analysis->mistakes[i]));
    }
    return pack_json(analysis);
}

json_t *pack_match(const replay *match, size_t entrant, size_t grid) {
    const match_result *result = &match->result;
    replay scored = {0};
    desc_error unused;
    if (!match->record.steps) {
        replay_of_moves(&scored, "", "", &match->grid, &match->rules, result->moves, &unused);
    }
    step_record game = match->record.steps ? match->record : scored.record;
    json_t *packed = must(json_object());
    json_object_set_new(packed, "entrant", json_integer((json_int_t)entrant));
    json_object_set_new(packed, "grid", json_integer((json_int_t)grid));
    json_object_set_new(packed, "repeat", json_integer(match->repeat));
    json_object_set_new(packed, "outcome", json_string(desc_outcome_names[result->outcome]));
    json_object_set_new(packed, "score", json_integer(result->score));
    json_object_set_new(packed, "firstScore", json_integer(game.first_score));
    json_object_set_new(packed, "gains", gains_of(&game));
    json_object_set_new(packed, "steps", pack_bytes(game.steps, (size_t)result->steps));
    if (desc_outcome_is_fault(result->outcome)) {
        json_object_set_new(packed, "fault", json_text(result->detail));
    }
    if (*result->warning) {
        json_object_set_new(packed, "warning", json_text(result->warning));
    }
    if (result->refused_move != DESC_STOP) {
        json_object_set_new(packed, "refused", json_integer(result->refused_move));
    }
    if (match->analysis) {
        json_object_set_new(packed, "analysis", pack_analysis(match));
    }
    replay_free(&scored);
    return packed;
}

/* ---- Notes, marks and output ---- */

bool has_remarks(const replay *match) {
    return match->result.commentary.size > 0 || match->result.output_steps.size > 0;
}

json_t *pack_remarks(const replay *match) {
    const desc_bytes *all = &match->result.commentary;
    if (!has_remarks(match)) {
        return NULL;
    }
    char *cues = must(malloc(COMMENTARY_MAX_BYTES));
    desc_bytes notes;
    FILE *stream = must(open_memstream(&notes.data, &notes.size));
    commentary_cursor from = {0}, to = {0};
    for (remark next; commentary_read(all->data, all->size, &from, &next);) {
        if (next.kind == REMARK_NOTE) {
            char *text = safe_lines(next.text, next.length);
            fwrite(text, 1, strlen(text) + 1, stream);
            free(text);
            next.length = 0;
        }
        commentary_write(cues, &to, &next);
    }
    if (fclose(stream) != 0) {
        out_of_memory();
    }
    json_t *packed = must(json_pack("{so so}", "cues", pack_bytes(cues, to.offset), "notes",
                                    pack_bytes(notes.data, notes.size)));
    if (match->result.output_steps.size > 0) {
        json_object_set_new(packed, "output", pack_json(printed_to_json(&match->result)));
    }
    free(notes.data);
    free(cues);
    return packed;
}
