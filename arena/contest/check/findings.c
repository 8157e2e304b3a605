#include "arena/contest/check/findings.h"

#include <inttypes.h>
#include <string.h>

#include "arena/base/safe_text.h"
#include "arena/base/value.h"

/* Takes over `detail`. */
static void add(findings *found, const char *name, bool passed, char *detail,
                const trial *culprit) {
    check_line *line = APPEND(found->lines, found->count);
    *line = (check_line){.name = name, .passed = passed, .culprit = passed ? NULL : culprit};
    line->detail = detail;
}

void findings_on_loading(findings *found, const entrant *vetted) {
    const char *rejected = vetted->rejection.text;
    bool loads = !rejected || vetted->rejection.kind == REJECTED_DESCRIPTOR;
    add(found, "loads", loads, string_copy(loads ? "" : rejected), NULL);
    if (loads) {
        uint32_t params = vetted->description->param_count;
        add(found, "descriptor", !rejected,
            rejected ? string_copy(rejected)
                     : string_format("%u parameter%s", params, plural(params)),
            NULL);
    }
    if (!rejected && *vetted->description->near_misses) {
        add(found, "names", true, safe_line(vetted->description->near_misses), NULL);
        found->lines[found->count - 1].is_warning = true;
    }
}

static const char *grid_name(const trial_list *trials, const trial *of) {
    return trials->games->grids.items[of->grid].name;
}

/* Trouble that the machine caused after a good game, or during it, is not the strategy's. */
static bool went_wrong(const match_result *result) {
    return desc_outcome_is_fault(result->outcome) || (*result->warning && !result->by_chance);
}

/* The words open with when it happened, as in "move 3: ". */
static const char *cause_of(const match_result *result) {
    const char *words = *result->detail ? result->detail : result->warning;
    const char *colon = strstr(words, ": ");
    return colon ? colon + 2 : words;
}

/* Returns how many trials make up the check that starts at `first`. */
static size_t add_games(findings *found, const trial_list *trials, const trial *first) {
    const trial *worst = first;
    size_t count = 0;
    size_t wrong = 0;
    for (const trial *each = first;
         each < trials->items + trials->count && each->check == first->check; each++, count++) {
        worst = went_wrong(&each->first) && wrong++ == 0 ? each : worst;
    }
    const match_result *result = &worst->first;
    char *detail = NULL;
    if (count > 1 && wrong) {
        string_append(&detail, "%zu of %zu grids, first %s: ", wrong, count,
                      grid_name(trials, worst));
    } else if (count > 1) {
        string_append(&detail, "no fault on %zu grids", count);
    }
    if (wrong) {
        string_append(&detail, "%s, %s%s",
                      *result->warning ? "after the game" : desc_outcome_names[result->outcome],
                      result->detail, result->warning);
    } else if (count == 1) {
        string_append(&detail, "%s after %" PRId64 " step%s", desc_outcome_names[result->outcome],
                      result->steps, plural(result->steps));
    }
    add(found, first->check, wrong == 0, detail, worst);
    found->lines[found->count - 1].cause = wrong ? cause_of(result) : NULL;
    return count;
}

/* A format that takes the language's operator for a field of the view. */
#define COUNT_WORK                                                                                 \
    "count work instead, such as positions tried, and stop at a number in proportion to "          \
    "view%scpu_limit_us"

static void advise_on_difference(char **detail, bool read_clock, bool is_python) {
    const char *field = is_python ? "." : "->";
    if (read_clock) {
        string_append(detail, "it steers by the CPU clock, so " COUNT_WORK, field);
    } else {
        string_append(
            detail, "%s; if it reads a clock, " COUNT_WORK,
            is_python ? "take all randomness from `random`, and do not rely on the order of a set "
                        "of objects"
                      : "take all randomness from view->seed, and look for uninitialised memory",
            field);
    }
}

static void add_repeatable(findings *found, const trial_list *trials) {
    bool is_python =
        plugin_worker_kind(&trials->games->entrants.items[0].plugin.bytes) != WORKER_NATIVE;
    size_t compared = 0;
    bool read_clock = false;
    for (size_t i = 0; i < trials->count; i++) {
        const trial *each = &trials->items[i];
        const char *first = each->first.moves;
        const char *second = each->second.moves;
        compared += second != NULL;
        read_clock |= each->first.read_clock;
        if (second && (strcmp(first, second) != 0 || each->first.outcome != each->second.outcome)) {
            size_t same = 0;
            while (first[same] && first[same] == second[same]) {
                same++;
            }
            char *detail = string_format("two runs on %s differ from move %zu; ",
                                         grid_name(trials, each), same + 1);
            advise_on_difference(&detail, each->first.read_clock, is_python);
            add(found, "repeatable", false, detail, each);
            return;
        }
    }
    char *detail = string_format("the same moves in %zu matches played twice", compared);
    if (read_clock) {
        string_append(&detail,
                      "; but it reads the CPU clock, and if its moves depend on that, " COUNT_WORK,
                      is_python ? "." : "->");
    }
    add(found, "repeatable", true, detail, NULL);
}

/* Well inside means at most half, which leaves room for a slower machine or a harder grid. */
static void add_limits(findings *found, const trial_list *trials) {
    const match_limits *limits = &trials->games->config.settings.limits;
    const trial *slowest = trials->items;
    const trial *largest = trials->items;
    for (const trial *each = trials->items; each < trials->items + trials->count; each++) {
        slowest = each->first.cpu_us > slowest->first.cpu_us ? each : slowest;
        largest = each->first.peak_bytes > largest->first.peak_bytes ? each : largest;
    }
    bool quick = slowest->first.cpu_us <= limits->cpu_us / 2;
    bool small = largest->first.peak_bytes <= limits->memory_bytes / 2 + 2 * (int64_t)DESC_MIB;
    add(found, "CPU time", quick,
        string_format("at most %.1fms of %s, on %s%s", (double)slowest->first.cpu_us / US_PER_MS,
                      format_duration(limits->cpu_us).text, grid_name(trials, slowest),
                      quick ? "" : "; keep under half the limit"),
        slowest);
    add(found, "memory", small,
        string_format("at most %.1fM of %s%s", (double)largest->first.peak_bytes / DESC_MIB,
                      format_memory(limits->memory_bytes).text,
                      small ? "" : "; keep under half the limit"),
        largest);
}

void findings_on_trials(findings *found, const trial_list *trials) {
    for (size_t i = 0; i < trials->count;) {
        i += add_games(found, trials, &trials->items[i]);
    }
    add_repeatable(found, trials);
    add_limits(found, trials);
}

void findings_free(findings *found) {
    for (size_t i = 0; i < found->count; i++) {
        free(found->lines[i].detail);
    }
    free(found->lines);
}
