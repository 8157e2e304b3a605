/* What a plugin prints: its separators between steps and its [DATA] lines. How the pipe cuts it
 * into pieces makes no difference. */
#include <fcntl.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "arena/match/capture.h"
#include "arena/match/printed.h"
#include "tests/fuzz/fuzz.h"

enum { STEPS = 100 };

static match_result captured(const uint8_t *data, size_t size, size_t piece) {
    static capture kept;
    int ends[2];
    INSIST(pipe2(ends, O_NONBLOCK) == 0);
    for (size_t at = 0; at < size; at += piece) {
        INSIST(write(ends[1], data + at, MIN(piece, size - at)) > 0 &&
               capture_read(&kept, ends[0]));
    }
    close(ends[0]);
    close(ends[1]);
    match_result result = {.steps = STEPS};
    result.output = capture_take_by_step(&kept, STEPS, &result.output_steps);
    return result;
}

static bool are_same(const desc_bytes *a, const desc_bytes *b) {
    return a->size == b->size && memcmp(a->data, b->data, a->size) == 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    match_result whole = captured(data, size, 4096), cut = captured(data, size, size / 8 + 1);
    INSIST(are_same(&whole.output, &cut.output));
    INSIST(are_same(&whole.output_steps, &cut.output_steps));

    char *figures = data_of_output(&whole.output);
    json_t *object = figures ? json_loads(figures, 0, NULL) : NULL;
    INSIST(!figures || json_object_size(object) > 0);
    json_decref(object);
    free(figures);

    /* A database may hold any bytes as the steps. */
    free(cut.output_steps.data);
    cut.output_steps = (desc_bytes){bytes_copy(data, size), size};
    json_decref(printed_to_json(&cut));
    result_free(&cut);
    result_free(&whole);
    return 0;
}
