/* What is typed on a command line, a word to a line: flags, values, and strategies' names with
 * their versions, parameters and ranges. */
#include <string.h>
#include <sys/param.h>

#include "arena/base/value.h"
#include "arena/cli/commands/commands.h"
#include "arena/contest/tune/ranges.h"
#include "arena/intake/entrants/params.h"
#include "tests/fuzz/fuzz.h"

enum { MAX_WORDS = 16, MAX_BYTES = 200 };

static void check_values(const char *word, desc_error *error) {
    int64_t value, again;
    uint64_t seed;
    parse_seed(word, &seed, error);
    if (parse_duration(word, &value, error)) {
        INSIST(parse_duration(format_duration(value).text, &again, error) && again == value);
    }
    if (parse_memory(word, &value, error)) {
        INSIST(parse_memory(format_memory(value).text, &again, error) && again == value);
    }
}

/* The first word names a strategy, and the rest are its ranges. */
static void check_strategy(char *const *words, int count, desc_error *error) {
    static const plugin_description declared = {
        .param_count = 2,
        .params = {{"depth", .flags = DESC_PARAM_INTEGER, .fallback = 2, .min = 1, .max = 9},
                   {"width", .min = -1e9, .max = 1e9}}};
    entrant player = {.name = string_copy("mine"),
                      .typed = typed_name_parse(words[0], NULL, NULL),
                      .description = (void *)bytes_copy(&declared, sizeof declared)};
    char *whole = string_format("%s%s", player.typed.head, player.typed.params);
    INSIST(strcmp(whole, words[0]) == 0);
    params_assign(&player, player.typed.params, "");
    if (params_settle(&player, error)) {
        INSIST(player.params[0] >= 1 && player.params[0] <= 9);
        ranges tuned;
        ranges_parse(&player, words + 1, count - 1, &tuned, error);
    }
    free(whole);
    entrant_free(&player);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = bytes_copy(data, MIN(size, MAX_BYTES)), *words[MAX_WORDS + 1] = {NULL};
    int count = 0;
    desc_error error;
    char *rest = text;
    do {
        words[count] = must(strsep(&rest, "\n"));
        check_values(words[count++], &error);
    } while (rest && count < MAX_WORDS);
    check_strategy(words, count, &error);
    const command *chosen;
    if (command_find(words[0], &chosen, &error)) {
        arguments given;
        arguments_parse(chosen, count, words, &given, &error);
        arguments_free(&given);
    }
    free(text);
    return 0;
}
