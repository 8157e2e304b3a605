#include "arena/inputs/replays/replay_file.h"

#include <inttypes.h>
#include <string.h>

#include "arena/base/json.h"
#include "arena/base/memory.h"
#include "arena/base/path.h"
#include "arena/base/value.h"
#include "arena/inputs/config/settings.h"
#include "arena/inputs/replays/analysis_json.h"
#include "arena/inputs/replays/remarks.h"
#include "arena/match/printed.h"
#include "core/formats/grid_file.h"

/* Jansson takes up to 100 bytes for a value and 300 for an object. The fullest commentary, 1 MiB of
 * marks that each stand alone, and 64 KiB of output with a step to each byte, count as fewer than
 * this. */
enum { MAX_JSON_VALUES = 3030000 };

typedef struct source {
    const desc_text *text;
    json_t *root;
} source;

/* Jansson keeps no positions, so a key's line is found by looking for it. */
static long line_of(const source *in, const char *key) {
    char quoted[32];
    snprintf(quoted, sizeof quoted, "\"%s\"", key);
    const char *found = strstr(in->text->data, quoted);
    long line = 1;
    for (const char *at = in->text->data; found && at < found; at++) {
        line += *at == '\n';
    }
    return line;
}

#define fail_key(in, key, error, ...)                                                              \
    desc_fail_at(error, (in)->text->name, line_of(in, key), 0, __VA_ARGS__)

/* A key that is null counts as absent. */
static json_t *member(const source *in, const char *key) {
    json_t *value = json_object_get(in->root, key);
    return json_is_null(value) ? NULL : value;
}

static const char *string_member(const source *in, const char *key) {
    return json_string_value(member(in, key));
}

/* What is past a limit is refused before Jansson spends time and memory on it. */
static bool check_limits(const source *in, desc_error *error) {
    size_t values = 0;
    for (const char *at = in->text->data; *at && values <= MAX_JSON_VALUES; at += *at != '\0') {
        size_t length = strcspn(at, ",[{");
        if (length > DESC_MAX_STEPS + 100) { /* the key and its quotes are part of the run */
            return fail_key(in, "moves", error, "too many moves; the limit is %d", DESC_MAX_STEPS);
        }
        at += length;
        values += *at == '{' ? 3 : 1;
    }
    return values <= MAX_JSON_VALUES ||
           desc_fail_at(error, in->text->name, 0, 0,
                        "too many values for a replay; is it the right file?");
}

static bool load(source *in, desc_error *error) {
    if (!check_limits(in, error)) {
        return false;
    }
    json_error_t problem;
    in->root = json_loadb(in->text->data, in->text->size, JSON_REJECT_DUPLICATES, &problem);
    return in->root || desc_fail_at(error, in->text->name, problem.line, problem.column,
                                    "not valid JSON: %s; a replay is a file such as `desc play "
                                    "-o` writes",
                                    problem.text);
}

static bool check_format(const source *in, desc_error *error) {
    const char *format = string_member(in, "format");
    if (!format || strcmp(format, "desc-replay") != 0) {
        return fail_key(in, "format", error, "not a replay; one has \"format\": \"desc-replay\"");
    }
    double version = json_number_value(member(in, "version"));
    if (version > REPLAY_VERSION) {
        return fail_key(in, "version", error,
                        "this replay is of version %g, newer than the %d that this release reads; "
                        "upgrade desc",
                        version, REPLAY_VERSION);
    }
    if (version != REPLAY_VERSION) {
        return fail_key(in, "version", error, "a replay needs \"version\": %d", REPLAY_VERSION);
    }
    return string_member(in, "moves") ||
           fail_key(in, "moves", error, "a replay needs \"moves\": a string such as \"EEs\"");
}

static bool read_grid(const source *in, desc_grid *grid, desc_error *error) {
    const json_t *rows = member(in, "grid");
    desc_text drawn = {.name = "\"grid\""};
    FILE *stream = must(open_memstream(&drawn.data, &drawn.size));
    bool ok = json_is_array(rows);
    for (size_t i = 0; ok && i < json_array_size(rows); i++) {
        const char *row = json_string_value(json_array_get(rows, i));
        /* Just enough of a grid that is too large for the parser to say so. */
        ok = row &&
             (i > DESC_GRID_MAX_SIDE || fprintf(stream, "%.*s\n", 2 * DESC_GRID_MAX_SIDE, row) > 0);
    }
    fclose(stream);
    ok = ok ? desc_grid_parse(&drawn, DESC_GRID_FOR_GAME, grid, error)
            : desc_fail(error, "a replay needs \"grid\": a list of rows, such as [\"...*\"]");
    desc_text_free(&drawn);
    return ok || fail_key(in, "grid", error, "%s", error->message);
}

static bool read_rules(const source *in, desc_rule_set *rules, desc_error *error) {
    settings all = settings_default();
    json_t *given = member(in, "rules");
    bool ok = !given || settings_section_from_json(&all, "rules", given, error);
    *rules = all.rules;
    return ok || fail_key(in, "rules", error, "%s", error->message);
}

static bool read_claims(const source *in, int *claimed, desc_error *error) {
    const char *name = string_member(in, "outcome");
    if (member(in, "outcome") &&
        !parse_choice(name ? name : "", desc_outcome_names, claimed, error)) {
        return fail_key(in, "outcome", error, "\"outcome\": %s", error->message);
    }
    return !member(in, "score") || json_is_number(member(in, "score")) ||
           fail_key(in, "score", error, "\"score\" must be a number, without quotes");
}

static void read_labels(const source *in, replay *match) {
    const char *strategy = string_member(in, "strategy");
    const char *grid_name = string_member(in, "grid_name");
    const char *refused = string_member(in, "refused_move");
    match->strategy = strategy ? string_copy(strategy) : path_stem(in->text->name);
    match->grid_name = string_copy(grid_name ? grid_name : "its grid");
    json_int_t repeat = json_integer_value(member(in, "repeat"));
    match->repeat = repeat >= 0 && repeat < MAX_REPEATS ? repeat : 0;
    match->result.detail = string_copy(string_member(in, "detail"));
    match->result.refused_move = refused ? desc_move_from_letter(*refused) : DESC_STOP;
}

static bool check_game(const source *in, int claimed, replay *match, desc_error *error) {
    desc_outcome as_claimed = (desc_outcome)claimed;
    if (!replay_rescore(match, string_member(in, "moves"), claimed < 0 ? NULL : &as_claimed,
                        error)) {
        return fail_key(in, "moves", error, "%s", error->message);
    }
    const json_t *score = member(in, "score");
    if (score && json_number_value(score) != (double)match->result.score) {
        return fail_key(in, "score", error,
                        "the score is given as %s, but the moves score %" PRId64,
                        format_real(json_number_value(score)).text, match->result.score);
    }
    remarks_from_json(in->root, match);
    analysis_from_json(member(in, "analysis"), match);
    printed_from_json(member(in, "output"), &match->result);
    return true;
}

replay_verdict replay_parse(const desc_text *text, replay *match, desc_error *error) {
    source in = {.text = text};
    int claimed = -1;
    replay_verdict verdict = REPLAY_UNREADABLE;
    *match = (replay){0};
    if (load(&in, error) && check_format(&in, error) && read_grid(&in, &match->grid, error) &&
        read_rules(&in, &match->rules, error) && read_claims(&in, &claimed, error)) {
        read_labels(&in, match);
        verdict = check_game(&in, claimed, match, error) ? REPLAY_VALID : REPLAY_WRONG;
    }
    json_decref(in.root);
    return verdict;
}

replay_verdict replay_read(const char *path, replay *match, desc_error *error) {
    desc_text text;
    *match = (replay){0};
    replay_verdict verdict = desc_text_read(path, REPLAY_MAX_FILE, &text, error)
                                 ? replay_parse(&text, match, error)
                                 : REPLAY_UNREADABLE;
    desc_text_free(&text);
    return verdict;
}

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
    if (result->output.size > 0) {
        json_object_set_new(root, "output", printed_to_json(result));
    }
    if (match->analysis) {
        json_object_set_new(root, "analysis", analysis_to_json(match->analysis));
    }
    json_print(out, root);
}
