#include "arena/cli/flags/common_flags.h"

#include "arena/base/parallel.h"
#include "arena/base/value.h"

const flag format_flag = {.name = "format",
                          .value = "FORMAT",
                          .help = "how to print the results (default: table)",
                          .choices = WORDS("table", "json", "csv", "markdown")};
const flag jobs_flag = {.name = "jobs",
                        .letter = 'j',
                        .value = "N",
                        .help = "work on N cores (default: all that may be used)"};
const flag seed_flag = {
    .name = "seed", .value = "N", .help = "the seed of all randomness, 64 bits (default: 1)"};

bool flag_format(const arguments *given, output_format *format, desc_error *error) {
    int index = FORMAT_TABLE;
    bool ok = flag_choice(given, &format_flag, &index, error);
    *format = (output_format)index;
    return ok;
}

bool flag_jobs(const arguments *given, int *jobs, desc_error *error) {
    int64_t count = usable_cores();
    bool ok = flag_integer(given, &jobs_flag, 1, MAX_THREADS, &count, error);
    *jobs = (int)count;
    return ok;
}

bool flag_seed(const arguments *given, uint64_t *seed, desc_error *error) {
    const char *text = flag_text(given, &seed_flag);
    *seed = 1;
    return !text || parse_seed(text, seed, error) || flag_fail(&seed_flag, error);
}
