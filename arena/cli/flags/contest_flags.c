#include "arena/cli/flags/contest_flags.h"

#include "arena/base/memory.h"
#include "arena/store/run_names.h"

const flag db_flag = {
    .name = "db", .value = "FILE", .help = "the results database (default: " DEFAULT_DATABASE ")"};
const flag fresh_flag = {.name = "fresh", .help = "play every match again, reusing no result"};
const flag tag_flag = {.name = "tag",
                       .value = "TEXT",
                       .help = "label the run; TEXT then stands for it, also in NAME@TEXT"};
const flag repeat_flag = {
    .name = "repeat", .value = "N", .help = "which repeat of the match, counting from 0"};
const flag moves_flag = {.name = "moves", .help = "list every match with its moves"};
const flag by_grid_flag = {.name = "by-grid", .help = "break the scores down by grid"};
const flag group_by_flag = {
    .name = "group-by",
    .value = "WHAT",
    .help = "break the results down by family, size, spam, or the name of a [DATA] figure"};
const flag by_flag = {.name = "by",
                      .value = "MEASURE",
                      .help =
                          "judge by points, or by share of the possible gain (default: rank_by)",
                      .choices = WORDS("total", "share")};

const char *flag_database(const arguments *given) {
    return flag_given(given, &db_flag) ? flag_text(given, &db_flag) : DEFAULT_DATABASE;
}

batch_mode flag_mode(const arguments *given) {
    return flag_given(given, &fresh_flag) ? PLAY_FRESH : PLAY_NEW;
}

bool flag_repeat(const arguments *given, int64_t *repeat, desc_error *error) {
    *repeat = 0;
    return flag_integer(given, &repeat_flag, 0, MAX_REPEATS - 1, repeat, error);
}

static bool flag_measure(const arguments *given, ranking *measure, desc_error *error) {
    int index = (int)*measure;
    bool ok = flag_choice(given, &by_flag, &index, error);
    *measure = (ranking)index;
    return ok;
}

bool contest_from_flags(const arguments *given, contest *games, desc_error *error) {
    *games = (contest){.grids_db = flag_database(given), .tag = flag_text(given, &tag_flag)};
    dispatcher_init(&games->dispatcher, (dispatcher_options){.settings = &games->config.settings,
                                                             .db_path = flag_database(given),
                                                             .access = STORE_WRITE_IF_CAN});
    return (!games->tag || tag_check(games->tag, error) || flag_fail(&tag_flag, error)) &&
           config_from_flags(given, &games->config, error) &&
           flag_measure(given, &games->config.settings.rank_by, error) &&
           suite_from_flags(given, &games->config, &games->drawn, error) &&
           flag_jobs(given, &games->dispatcher.options.jobs, error);
}

/* Those of the given flags that are among `wanted`, in their order. */
static string_list flag_words(const arguments *given, const flag *const *wanted) {
    string_list words = {0};
    for (const given_flag *each = given->flags; each < given->flags + given->flag_count; each++) {
        for (const flag *const *which = wanted; *which; which++) {
            if (each->which != *which) {
                continue;
            }
            string_list_add(&words, (*which)->letter ? string_format("-%c", (*which)->letter)
                                                     : string_format("--%s", (*which)->name));
            if ((*which)->value) {
                string_list_add(&words, string_copy(each->value));
            }
        }
    }
    return words;
}

follow_up follow_up_from_flags(const arguments *given, const contest *games, const char *a,
                               const char *b) {
    return (follow_up){
        .a = a,
        .b = b,
        .flags = flag_words(given, FLAGS(&config_flag, &set_flag, &seed_flag, &repeats_flag,
                                         &jobs_flag, &fresh_flag, &db_flag)),
        .grid_flags = flag_words(given, FLAGS(&grids_flag, &gen_flag, &size_flag)),
        .grid_supply = games->drawn.count > 0 ? MAX_GRIDS : 0,
        .is_fresh = flag_mode(given) == PLAY_FRESH,
        .jobs = games->dispatcher.options.jobs};
}

bool report_style_from_flags(const arguments *given, report_style *style, desc_error *error) {
    *style = (report_style){.with_moves = flag_given(given, &moves_flag),
                            .by_grid = flag_given(given, &by_grid_flag),
                            .group_by = flag_text(given, &group_by_flag)};
    return flag_format(given, &style->format, error) &&
           (style->format != FORMAT_CSV || !style->by_grid || !style->group_by ||
            desc_fail(error, "a CSV holds one table; give either --by-grid or --group-by"));
}
