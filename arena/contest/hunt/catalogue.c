/* Faults are told apart by their symptoms:
 * - a failed assertion or a Python exception, by its file and line;
 * - another crash, by its message without any number but an exit status, and by the instruction
 *   that crashed or that called abort or exit;
 * - an illegal move, by what it met: the edge, a wall or the body;
 * - a timeout, by whether play had begun. The line at which it strikes is a matter of chance. */
#include "arena/contest/hunt/catalogue.h"

#include <ctype.h>
#include <string.h>

#include "arena/contest/hunt/variation.h"

/* ---- Symptoms ---- */

/* The end of the first "mine.c:12: " in `words`, or NULL. */
static const char *after_source_line(const char *words) {
    for (const char *colon = words; (colon = strchr(colon, ':')); colon++) {
        size_t digits = strspn(colon + 1, "0123456789");
        if (digits > 0 && strncmp(colon + 1 + digits, ": ", 2) == 0) {
            return colon + digits + 3;
        }
    }
    return NULL;
}

/* A number goes with its sign, and with its letters if it is hexadecimal. */
static char *without_numbers(const char *words) {
    char *rest = string_copy(words);
    char *next = rest;
    while (*words) {
        if (isdigit((unsigned char)words[*words == '-'])) {
            words += 1 + strspn(words + 1, "0123456789abcdefx.");
        } else {
            *next++ = *words++;
        }
    }
    *next = '\0';
    return rest;
}

/* A line of the source tells most. What follows the kind of error there may quote any value. */
static char *symptom_in(const char *words) {
    const char *error = after_source_line(words);
    if (error && strncmp(error, "RecursionError", strlen("RecursionError")) == 0) {
        return string_copy("RecursionError"); /* at whichever line was the deepest */
    }
    if (strncmp(words, "called exit(", strlen("called exit(")) == 0) {
        return bytes_copy(words, strcspn(words, ")")); /* the compiler may join calls into one */
    }
    if (!error) {
        return without_numbers(words);
    }
    const char *value = error + strcspn(error, ":`'\"([-0123456789");
    bool shows_type = *value && strchr("'\"([", *value); /* a string, a tuple or a list */
    return bytes_copy(words, (size_t)(value - words) + shows_type);
}

static const char *obstacle_in(const char *words) {
    return strstr(words, "off the grid") ? "edge" : strstr(words, "into a wall") ? "wall" : "body";
}

/* NULL if nothing went wrong, or the machine is to blame. */
static char *symptom_of(const example *seen) {
    const match_result *result = &seen->result;
    if (result->outcome == DESC_MEMORY) {
        return string_copy("memory"); /* it strikes at any line */
    }
    if (result->outcome == DESC_TIMEOUT) {
        bool is_in_play = strncmp(result->detail, "move ", strlen("move ")) == 0;
        return string_copy(is_in_play ? "timeout in play" : "timeout before play");
    }
    if (result->refused_move != DESC_STOP) {
        return string_copy(obstacle_in(result->public_detail));
    }
    bool is_fault = desc_outcome_is_fault(result->outcome);
    if (!is_fault && (!*result->warning || result->by_chance || seen->is_cut_off)) {
        return NULL;
    }
    const char *words = is_fault ? result->detail : result->warning;
    const char *after_when = strstr(words, ": ");
    char *symptom = symptom_in(after_when ? after_when + 2 : words);
    string_append(&symptom, "%s", is_fault ? "" : " (after the game)");
    return symptom;
}

static bool has_symptom(const finding *each, const char *symptom, const example *seen) {
    return symptom && each->symptom && strcmp(each->symptom, symptom) == 0 &&
           each->simplest.result.crash_site == seen->result.crash_site;
}

bool finding_shows_in(const finding *wanted, const example *seen) {
    if (wanted->kind == FINDING_LOSS) {
        return seen->loss > 0 && seen->loss >= seen->least_loss &&
               seen->is_shut_in == wanted->simplest.is_shut_in &&
               seen->result.outcome == wanted->simplest.result.outcome;
    }
    char *symptom = symptom_of(seen);
    bool shows = has_symptom(wanted, symptom, seen);
    free(symptom);
    return shows;
}

/* ---- Entering ---- */

static void keep_if_simpler(example *kept, const example *seen) {
    if (!kept->grid.cells || example_is_simpler(seen, kept)) {
        example_free(kept);
        *kept = example_copy(seen);
    }
}

static finding *add(catalogue *found, finding_kind kind, const example *seen) {
    finding *added = &found->items[found->count];
    *added = (finding){kind, example_copy(seen), .group = found->count++};
    return added;
}

finding *catalogue_note(catalogue *found, const example *seen) {
    char *symptom = symptom_of(seen);
    if (!symptom) {
        return NULL;
    }
    finding *same = found->items;
    while (same < found->items + found->count && !has_symptom(same, symptom, seen)) {
        same++;
    }
    if (same < found->items + found->count) {
        free(symptom);
    } else if (found->count < MAX_FINDINGS - 1) { /* the last place is the loss's */
        bool is_fault = desc_outcome_is_fault(seen->result.outcome);
        add(found, is_fault ? FINDING_FAULT : FINDING_WARNING, seen)->symptom = symptom;
    } else {
        free(symptom);
        found->is_full = true;
        return NULL;
    }
    same->is_shrunk &= !example_is_simpler(seen, &same->simplest);
    keep_if_simpler(&same->simplest, seen);
    if (seen->result.outcome == DESC_TIMEOUT && !seen->is_cut_off) {
        keep_if_simpler(&same->proved, seen);
    }
    if (seen->result.refused_move != DESC_STOP) {
        same->directions |= 1U << desc_move_direction(seen->result.refused_move);
    }
    return same;
}

void catalogue_add_loss(catalogue *found, const example *worst) {
    add(found, FINDING_LOSS, worst);
}

/* ---- One fault with several symptoms ---- */

static void join(catalogue *found, const finding *one, const finding *other) {
    size_t old = other->group, new = one->group;
    for (finding *each = found->items; each < found->items + found->count; each++) {
        each->group = each->group == old ? new : each->group;
    }
}

void catalogue_relate(catalogue *found, const example *original, const example *variant) {
    const match_result *before = &original->result, *after = &variant->result;
    if (before->refused_move != DESC_STOP && before->refused_move == after->refused_move &&
        strcmp(before->moves, after->moves) == 0) {
        const finding *one = catalogue_note(found, original);
        const finding *other = catalogue_note(found, variant);
        if (one && other) {
            join(found, one, other);
        }
    }
}

static bool is_overflow(const finding *each) {
    enum { LARGE_CELLS = 100 };
    return each->symptom && strstr(each->symptom, "(SIG") && !after_source_line(each->symptom) &&
           cell_count(&each->simplest.grid) > LARGE_CELLS;
}

/* A move that always goes one way is a default, made blindly. And an array that overflows from some
 * size on crashes whatever uses its neighbours next, with any signal. */
static bool look_alike(const finding *one, const finding *other) {
    if (one->directions) {
        return one->directions == other->directions && !(one->directions & (one->directions - 1));
    }
    int32_t cells = cell_count(&one->simplest.grid), others = cell_count(&other->simplest.grid);
    return is_overflow(one) && is_overflow(other) && cells <= 2 * others && others <= 2 * cells;
}

bool catalogue_has_shrunk_alike(const catalogue *found, const finding *one) {
    for (const finding *other = found->items; other < found->items + found->count; other++) {
        if (other->is_shrunk && other->kind <= one->kind && look_alike(one, other)) {
            return true;
        }
    }
    return false;
}

static void finding_free(finding *each) {
    example_free(&each->simplest);
    example_free(&each->proved);
    free(each->symptom);
    free(each->path);
}

static int by_kind_and_simplicity(const void *left, const void *right) {
    const finding *one = left, *other = right;
    if (one->kind != other->kind) {
        return (int)one->kind - (int)other->kind;
    }
    int sign = example_is_simpler(&other->simplest, &one->simplest) -
               example_is_simpler(&one->simplest, &other->simplest);
    return sign ? sign : strcmp(one->symptom, other->symptom);
}

void catalogue_merge(catalogue *found) {
    finding *end = found->items + found->count;
    for (finding *one = found->items; one < end; one++) {
        for (finding *other = one + 1; other < end; other++) {
            if (look_alike(one, other)) {
                join(found, one, other);
            }
        }
    }
    qsort(found->items, found->count, sizeof *found->items, by_kind_and_simplicity);
    bool is_kept[MAX_FINDINGS] = {false};
    found->count = 0;
    for (finding *each = found->items; each < end; each++) {
        if (is_kept[each->group]) {
            finding_free(each);
        } else {
            is_kept[each->group] = true;
            found->items[found->count++] = *each;
        }
    }
}

void catalogue_remove(catalogue *found, size_t index) {
    finding *gone = &found->items[index];
    finding_free(gone);
    memmove(gone, gone + 1, (--found->count - index) * sizeof *gone);
}

void catalogue_free(catalogue *found) {
    for (size_t i = 0; i < found->count; i++) {
        finding_free(&found->items[i]);
    }
    found->count = 0;
}
