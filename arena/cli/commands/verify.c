#include "arena/base/console.h"
#include "arena/base/memory.h"
#include "arena/cli/commands/commands.h"
#include "arena/cli/flags/common_flags.h"
#include "arena/inputs/replays/replay_file.h"

static const column columns[] = {
    {"file", COLUMN_TEXT},       {"valid", COLUMN_BOOLEAN},   {"score", COLUMN_NUMBER},
    {"crunched", COLUMN_NUMBER}, {"leftover", COLUMN_NUMBER}, {"steps", COLUMN_NUMBER},
    {"detail", COLUMN_TEXT},
};

static replay_verdict verify_file(const char *path, table *rows) {
    replay match;
    desc_error problem;
    replay_verdict verdict = replay_read(path, &match, &problem);
    const match_result *result = &match.result;
    const int64_t figures[] = {result->score, result->crunched, result->leftover, result->steps};
    table_add_text(rows, path);
    table_add_text(rows, verdict == REPLAY_VALID ? "true" : "false");
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        if (verdict == REPLAY_UNREADABLE) {
            table_add_text(rows, "");
        } else {
            table_add_integer(rows, figures[i]);
        }
    }
    table_add_text(rows, verdict == REPLAY_VALID ? "" : problem.message);
    if (verdict == REPLAY_UNREADABLE) {
        console_error(&problem);
    }
    replay_free(&match);
    return verdict;
}

static exit_status verify(const arguments *given, desc_error *error) {
    output_format format;
    if (!flag_format(given, &format, error)) {
        return STATUS_ERROR;
    }
    int verdicts[REPLAY_UNREADABLE + 1] = {0};
    table *rows = table_start(stdout, format, columns, COUNT_OF(columns));
    for (int i = 0; i < given->operand_count; i++) {
        verdicts[verify_file(given->operands[i], rows)]++;
    }
    table_finish(rows);
    if (verdicts[REPLAY_UNREADABLE] > 0) {
        return status_of(desc_fail(error, "%d of %d could not be read as a replay",
                                   verdicts[REPLAY_UNREADABLE], given->operand_count));
    }
    return verdicts[REPLAY_WRONG] > 0 ? STATUS_NO : STATUS_DONE;
}

const command verify_command = {
    .name = "verify",
    .operands = "FILE...",
    .summary = "re-score replays without their plugins",
    .description = "Plays each replay's moves under its rules, and checks its outcome and score. "
                   "The exit status is 1 if a replay is wrong, and 2 if a file is no replay.",
    .examples = "desc verify best.json\n"
                "desc verify replays/*.json --format csv\n",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .flags = FLAGS(&format_flag),
    .run = verify,
};
