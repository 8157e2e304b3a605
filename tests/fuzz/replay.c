/* A replay that is valid is still valid, with the same score, once it has been saved. */
#include "arena/inputs/replays/replay_file.h"

#include "tests/fuzz/fuzz.h"

static void check(const desc_text *text, desc_error *error) {
    replay match;
    if (replay_parse(text, &match, error) == REPLAY_VALID) {
        desc_text saved = {.name = "saved"};
        FILE *out = open_memstream(&saved.data, &saved.size);
        replay_write(out, &match);
        fclose(out);
        replay again;
        INSIST(replay_parse(&saved, &again, error) == REPLAY_VALID);
        INSIST(again.result.score == match.result.score);
        replay_free(&again);
        desc_text_free(&saved);
    }
    replay_free(&match);
}

FUZZ_TEXT(check)
