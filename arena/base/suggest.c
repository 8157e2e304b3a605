#include "arena/base/suggest.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>

enum { LONGEST_COMPARED = 64 };

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Letters added, dropped, changed or swapped with their neighbour. */
static size_t edit_distance(const char *a, const char *b) {
    size_t a_length = strnlen(a, LONGEST_COMPARED);
    size_t b_length = strnlen(b, LONGEST_COMPARED);
    size_t edits[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                best = MIN(edits[i - 1][j], edits[i][j - 1]) + 1;
                best = MIN(best, edits[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                best = MIN(best, edits[i - 2][j - 2] + 1);
            }
            edits[i][j] = best;
        }
    }
    return edits[a_length][b_length];
}

void suggestion_offer(suggestion *hint, const char *word) {
    const char *prefix = hint->prefix ? hint->prefix : "";
    size_t typed = strlen(hint->typed);
    size_t distance = edit_distance(hint->typed, word);
    bool near = (typed > 1 && distance <= 1 + typed / 5) ||
                (typed >= 3 && !strncmp(word, hint->typed, typed));
    if (near && (!hint->nearest[0] || distance < hint->distance)) {
        snprintf(hint->nearest, sizeof hint->nearest, "%s%s", prefix, word);
        hint->distance = distance;
    }
    size_t used = strlen(hint->all);
    size_t room = sizeof hint->all - used;
    if (strlen(prefix) + strlen(word) + sizeof ", , ..." <= room) {
        snprintf(hint->all + used, room, "%s%s%s", used ? ", " : "", prefix, word);
    } else if (!strstr(hint->all, "...")) {
        snprintf(hint->all + used, room, ", ...");
    }
}

void suggestion_append(const suggestion *hint, const char *lead, desc_error *error) {
    if (hint->nearest[0]) {
        desc_error_set(error, "%s; did you mean '%s'?", error->message, hint->nearest);
    } else if (hint->all[0]) {
        desc_error_set(error, "%s; %s %s", error->message, lead, hint->all);
    }
}
