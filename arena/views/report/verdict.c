#include "arena/views/report/verdict.h"

#include <math.h>
#include <sys/param.h>

#include "arena/base/json.h"
#include "arena/base/memory.h"
#include "arena/base/safe_text.h"
#include "arena/contest/until_clear.h"
#include "arena/views/report/hints.h"

void follow_up_free(follow_up *next) {
    string_list_free(&next->flags);
    string_list_free(&next->grid_flags);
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

/* ---- As JSON ---- */

/* The intervals are those of `shown`, and the rest is that of `deciding`. */
static json_t *answers_json(const answers *shown, const answers *deciding) {
    return must(json_pack(
        "{sf sf sf ss s{ss so so} so}", "mean_difference", shown->average.mean, "ci_low",
        shown->average.low, "ci_high", shown->average.high, "verdict",
        verdict_name(deciding->average.verdict), "typical", "verdict",
        verdict_name(deciding->typical.verdict), "ci_low", json_finite(shown->typical.low),
        "ci_high", json_finite(shown->typical.high), "grids_needed",
        deciding->grids_needed ? json_integer((json_int_t)deciding->grids_needed) : json_null()));
}

void verdict_add_json(json_t *object, const head_to_head *pair) {
    const comparison *tally = &pair->total.typical;
    const answers *share = &pair->share;
    json_object_set_new(object, "pairs", json_integer((json_int_t)tally->pairs));
    json_object_update_new(object, answers_json(&pair->total, head_to_head_decisive(pair)));
    json_object_update_new(
        object, must(json_pack("{sI sI sI ss so so}", "wins", (json_int_t)tally->wins, "ties",
                               (json_int_t)tally->ties, "losses", (json_int_t)tally->losses, "by",
                               measure_name(pair->all->settings.rank_by), "share",
                               share->typical.pairs > 0 ? answers_json(share, share) : json_null(),
                               "rare_loss", json_finite(head_to_head_decisive(pair)->rare_loss))));
}

json_t *verdict_json(const head_to_head *pair) {
    json_t *object = must(json_pack("{so so}", "a", json_text(pair->all->entrants[pair->a].name),
                                    "b", json_text(pair->all->entrants[pair->b].name)));
    verdict_add_json(object, pair);
    return object;
}

/* ---- What it would take ---- */

typedef struct speech {
    FILE *out;
    output_format format;
    const head_to_head *pair;
    const follow_up *next;
    const char *a, *b;
} speech;

#define SAY(to, ...) table_remark((to)->out, (to)->format, __VA_ARGS__)

static double mean_cells(const results *all) {
    double cells = 0;
    for (size_t i = 0; i < all->grid_count; i++) {
        cells += (double)all->grids[i].rows * all->grids[i].cols;
    }
    return cells / (double)all->grid_count;
}

/* " (2 s)", for playing on until there are this many grids. */
static value_text time_for(const speech *to, size_t grids) {
    /* What the arena itself spends: on a match's process, and on drawing and bounding a grid. */
    enum { US_A_MATCH = 500, US_A_CELL = 2 };
    const results *all = to->pair->all;
    value_text out = {""};
    if (!to->next) {
        return out;
    }
    double us = US_A_CELL * mean_cells(all);
    for (const entrant_totals *each = all->entrants; each < all->entrants + all->entrant_count;
         each++) {
        us += (double)(each->cpu_us + US_A_MATCH * each->matches) / (double)all->grid_count;
    }
    size_t reused = grids <= to->next->grid_supply && !to->next->is_fresh ? all->grid_count : 0;
    double seconds = ceil(us * (double)(grids - reused) / to->next->jobs / 1e6);
    double unit = seconds < 120 ? 1 : seconds < 7200 ? 60 : 3600;
    snprintf(out.text, sizeof out.text, " (%.0f %s)", seconds / unit,
             unit == 1    ? "s"
             : unit == 60 ? "min"
                          : "h");
    return out;
}

/* The estimate of `grids` is rough, so the cap leaves room. Grids that are drawn in the place of
 * files are of their mean size. */
static void print_command(const speech *to, ranking measure, size_t grids) {
    enum { ROOM = 3, MIN_SIDE = 10 };
    const follow_up *next = to->next;
    char *flags = string_format(" --until-clear --by %s", measure_name(measure));
    if (grids <= next->grid_supply) {
        hint_add_all(&flags, &next->grid_flags);
    } else {
        int side = MAX(MIN_SIDE, (int)sqrt(mean_cells(to->pair->all)));
        string_append(&flags, " --gen mixed --size %dx%d", side, side);
    }
    size_t cap = MIN(MAX(ROOM * grids, DEFAULT_MAX_GRIDS), MAX_GRIDS);
    if (cap > DEFAULT_MAX_GRIDS || next->is_fresh) { /* a build against itself has a lower one */
        string_append(&flags, " --max-grids %zu", cap);
    }
    hint_add_all(&flags, &next->flags);
    char *hint = hint_start("compare");
    hint_add_operands(&hint, next->a, next->b, flags);
    SAY(to, "  %s", hint);
    free(hint);
    free(flags);
}

/* Ends a sentence with what the proof takes in this measure. */
static void print_proof(const speech *to, const char *opening, ranking measure) {
    size_t grids = head_to_head_by(to->pair, measure)->grids_needed;
    if (grids == 0) {
        SAY(to, "%s takes more than %d grids.", opening, MAX_GRIDS);
        return;
    }
    SAY(to, "%s takes about %zu grids%s%s", opening, grids, time_for(to, grids).text,
        to->next ? ":" : ".");
    if (to->next) {
        print_command(to, measure, grids);
    }
}

/* ---- The answers ---- */

/* "mine leads bfs, 20 wins to 1", for the caller to free. */
static char *lead_in_words(const speech *to, verdict lead) {
    const comparison *tally = &to->pair->total.typical;
    bool b_leads = lead == VERDICT_BETTER;
    size_t wins = b_leads ? tally->wins : tally->losses;
    return string_format("%s leads %s, %zu win%s to %zu", b_leads ? to->b : to->a,
                         b_leads ? to->a : to->b, wins, plural((long long)wins),
                         b_leads ? tally->losses : tally->wins);
}

static void print_unclear(const speech *to, ranking measure) {
    const results *all = to->pair->all;
    const comparison *tally = &to->pair->total.typical;
    const comparison *average = &head_to_head_by(to->pair, measure)->average;
    if (tally->pairs > 0 && tally->ties == tally->pairs) {
        SAY(to, "It is unclear whether %s leads %s: they score the same on every grid.", to->b,
            to->a);
    } else {
        SAY(to, "It is unclear whether %s leads %s, by %s: %zu win%s to %zu.", to->b, to->a,
            measure_name(measure), tally->wins, plural((long long)tally->wins), tally->losses);
    }
    if (all->max_grids > 0 && to->pair->a != to->pair->b) {
        SAY(to, "After %zu grids, a difference from %s to %s %s could still hide.", average->pairs,
            format_difference(average->low, measure).text,
            format_difference(average->high, measure).text,
            measure == RANK_BY_SHARE ? "in share" : "points a grid");
    } else if (to->next && tally->ties < tally->pairs) {
        SAY(to, "More grids may tell:");
        print_command(to, measure, all->grid_count + 1);
    }
}

static void print_answer(const speech *to, ranking measure) {
    const answers *found = head_to_head_by(to->pair, measure);
    char *lead = lead_in_words(to, found->typical.verdict);
    if (found->average.verdict != VERDICT_UNCLEAR) {
        SAY(to, "%s is %s than %s, by %s: on average, rare failures included.", to->b,
            verdict_name(found->average.verdict), to->a, measure_name(measure));
    } else if (found->typical.verdict != VERDICT_UNCLEAR) {
        string_append(&lead, ". To prove that no rare failure cancels it");
        print_proof(to, lead, measure);
    } else {
        print_unclear(to, measure);
    }
    free(lead);
}

static bool share_is_sooner(const head_to_head *pair) {
    const answers *share = &pair->share, *total = &pair->total;
    return total->average.verdict == VERDICT_UNCLEAR && share->grids_needed > 0 &&
           share->typical.pairs == total->typical.pairs &&
           (total->grids_needed == 0 || share->grids_needed < total->grids_needed);
}

/* What a reader of the first answer alone would miss. */
static void print_other_measure(const speech *to, ranking other) {
    const answers *first = head_to_head_decisive(to->pair);
    const answers *second = head_to_head_by(to->pair, other);
    const char *name = measure_name(other);
    verdict lead = second->typical.verdict;
    if (second->average.verdict != VERDICT_UNCLEAR) {
        if (second->average.verdict != first->average.verdict) {
            SAY(to, "By %s, though, %s is proved %s on average (--by %s).", name, to->b,
                verdict_name(second->average.verdict), name);
        }
        return;
    }
    if (lead != VERDICT_UNCLEAR && lead != first->typical.verdict) {
        SAY(to, "By %s, though, %s leads (--by %s).", name, lead == VERDICT_BETTER ? to->b : to->a,
            name);
    }
    if (other == RANK_BY_SHARE && share_is_sooner(to->pair)) {
        print_proof(to, "Share would settle it sooner than points; that", other);
    }
}

static void print_opposite_ways(const speech *to) {
    const comparison *test = &head_to_head_decisive(to->pair)->typical;
    if (test->wins != test->losses && test->mean != 0 &&
        (test->wins > test->losses) != (test->mean > 0)) {
        SAY(to, "The wins and the mean point opposite ways: %s wins more often, but loses by more.",
            test->mean < 0 ? to->b : to->a);
    }
}

/* ---- The figures ---- */

static void print_interval(const speech *to, const char *title, const comparison *test,
                           ranking measure, const char *word) {
    SAY(to, "          %-14s 95%% interval %s to %s: %s", title,
        format_difference(test->low, measure).text, format_difference(test->high, measure).text,
        word);
}

static void print_measure(const speech *to, ranking measure) {
    const answers *found = head_to_head_by(to->pair, measure);
    const comparison *typical = &found->typical;
    const char *name = measure_name(measure), *unit = measure == RANK_BY_SHARE ? "" : " points";
    value_text mean = format_difference(typical->mean, measure);
    if (typical->pairs == 0) {
        SAY(to, "  %s   unknown: %s", name,
            to->pair->total.typical.pairs > 0 ? "the grids are too large for bounds"
                                              : "no grid was finished by both");
        return;
    }
    if (typical->pairs < to->pair->total.typical.pairs) {
        SAY(to, "  %s   %s a grid, over the %zu with a bound", name, mean.text, typical->pairs);
    } else {
        SAY(to, "  %s   %s%s a grid", name, mean.text, unit);
    }
    if (typical->pairs < MIN_DECISIVE_PAIRS) {
        SAY(to, "          too few grids: it takes %d to rule out chance", MIN_DECISIVE_PAIRS);
        return;
    }
    print_interval(to, "typical grids:", typical, measure, typical_in_words(typical));
    print_interval(to, "on average:", &found->average, measure,
                   verdict_name(found->average.verdict));
}

void verdict_print(FILE *out, output_format format, const head_to_head *pair,
                   const follow_up *next) {
    const results *all = pair->all;
    const comparison *tally = &pair->total.typical;
    ranking measure = all->settings.rank_by;
    speech to = {out, format, pair, next, all->entrants[pair->a].name, all->entrants[pair->b].name};
    print_answer(&to, measure);
    print_other_measure(&to, measure == RANK_BY_SHARE ? RANK_BY_TOTAL : RANK_BY_SHARE);
    print_opposite_ways(&to);
    SAY(&to, "%s", "");
    SAY(&to, "%s less %s:", to.b, to.a);
    print_measure(&to, RANK_BY_TOTAL);
    print_measure(&to, RANK_BY_SHARE);
    SAY(&to, "  grids   %zu: %zu won, %zu tied, %zu lost", tally->pairs, tally->wins, tally->ties,
        tally->losses);
}
