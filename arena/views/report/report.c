#include "arena/views/report/report.h"

#include <inttypes.h>
#include <math.h>

#include "arena/base/console.h"
#include "arena/base/memory.h"
#include "arena/base/safe_text.h"
#include "arena/views/report/parts.h"

bool report_print(FILE *out, store *db, const results *all, const report_style *style,
                  desc_error *error) {
    standing *standings = standings_of(all);
    report whole = {out, db, all, standings, .style = *style};
    bool ok =
        grouping_of(db, all, style->group_by, &whole.groups, error) &&
        (format_is_data(style->format) ? report_print_data : report_print_text)(&whole, error);
    grouping_free(&whole.groups);
    free(standings);
    return ok;
}

void report_warn(const results *all) {
    for (size_t i = 0; i < all->entrant_count; i++) {
        const entrant_totals *each = &all->entrants[i];
        if (each->near_limit.count > 0) {
            console_warn("%s came within 20%% of the CPU limit of %s in %s, first on %s; on a "
                         "slower machine it may time out",
                         each->name, format_duration(all->settings.limits.cpu_us).text,
                         count_of_matches(each->near_limit.count).text,
                         all->grids[each->near_limit.first.grid].name);
        }
        if (each->warnings.count > 0) {
            console_warn("%s failed after the game's end in %s; the results stand. First on %s, %s",
                         each->name, count_of_matches(each->warnings.count).text,
                         all->grids[each->warnings.first.grid].name, each->warnings.words);
        }
    }
}

value_text format_difference(double value, ranking measure) {
    enum { MAX_DECIMALS = 9 };
    int decimals = measure == RANK_BY_SHARE ? 4 : 1;
    while (value != 0 && fabs(value) < pow(10, -decimals) && decimals < MAX_DECIMALS) {
        decimals++;
    }
    value_text out;
    snprintf(out.text, sizeof out.text, "%+.*f", decimals, value);
    return out;
}

value_text count_of_matches(int64_t count) {
    value_text out;
    snprintf(out.text, sizeof out.text, "%" PRId64 " match%s", count, count == 1 ? "" : "es");
    return out;
}

char *report_tally(const results *all) {
    char *text =
        string_format("%s: %" PRId64 " played, %" PRId64 " reused.",
                      count_of_matches(all->played + all->reused).text, all->played, all->reused);
    if (all->reused_timeouts > 0) {
        string_append(&text, " Reused: %" PRId64 " CPU timeout%s; --fresh plays all again.",
                      all->reused_timeouts, plural(all->reused_timeouts));
    }
    return text;
}

char *report_gap(const results *all) {
    if (all->missing == 0) {
        return NULL;
    }
    if (all->shard.index > 0 && all->shard.count > 1) {
        return string_format("This is shard %" PRId64 " of %" PRId64
                             "; `desc merge` joins shards into the whole standings.",
                             all->shard.index, all->shard.count);
    }
    return string_format("These standings are incomplete, with %s missing.",
                         count_of_matches(all->missing).text);
}
