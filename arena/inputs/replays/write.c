#include "arena/inputs/replays/replay_file.h"

#include "arena/base/json.h"
#include "arena/base/memory.h"
#include "arena/inputs/config/settings.h"
#include "arena/inputs/replays/remarks.h"
#include "core/formats/grid_file.h"

static json_t *grid_to_json(const desc_grid *grid) {
    char *text = must(desc_grid_format(grid));
    json_t *rows = must(json_array());
    for (size_t row = 0, cols = (size_t)grid->cols; row < (size_t)grid->rows; row++) {
        json_array_append_new(rows, must(json_stringn(text + row * (cols + 1), cols)));
    }
    free(text);
    return rows;
}

void replay_write(FILE *out, const replay *match) {
    const match_result *result = &match->result;
    json_t *root = must(json_pack("{sssi}", "format", "desc-replay", "version", REPLAY_VERSION));
    json_object_set_new(root, "strategy", json_text(match->strategy));
    json_object_set_new(root, "grid_name", json_text(match->grid_name));
    json_object_set_new(root, "repeat", json_integer(match->repeat));
    json_object_set_new(root, "grid", grid_to_json(&match->grid));
    json_object_set_new(root, "rules",
                        settings_section_to_json(&(settings){.rules = match->rules}, "rules"));
    json_object_set_new(root, "moves", must(json_string(result->moves)));
    json_object_set_new(root, "outcome", json_string(desc_outcome_names[result->outcome]));
    json_object_set_new(root, "score", json_integer(result->score));
    if (*result->detail) {
        json_object_set_new(root, "detail", json_text(result->detail));
    }
    if (result->refused_move != DESC_STOP) {
        json_object_set_new(root, "refused_move",
                            json_sprintf("%c", desc_move_letter(result->refused_move)));
    }
    remarks_to_json(&result->commentary, root);
    json_print(out, root);
}
