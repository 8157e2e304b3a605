#include "core/planner/transpositions.h"

#include <stdlib.h>

#include "core/base/numbers.h"

typedef struct desc_transposition {
    uint64_t hash[2]; /* the second is odd, or 0 in an empty entry */
    int64_t score;
} entry;

void desc_transpositions_free(desc_transpositions *seen) {
    free(seen->table);
}

static void mix_in(entry *key, int32_t value) {
    key->hash[0] = desc_scramble(key->hash[0] + (uint64_t)value);
    key->hash[1] = desc_random_derive(key->hash[1], (uint64_t)value);
}

/* The heads are alike but for which moved last. So the body is read from that one, or if changing
 * heads is free, from the one in the earlier cell. */
static bool is_read_from_b(const desc_view *view) {
    if (view->rules->switch_points != 0) {
        return view->last_head == DESC_HEAD_B;
    }
    return desc_cell_index(view, desc_head(view, DESC_HEAD_B)) <
           desc_cell_index(view, desc_head(view, DESC_HEAD_A));
}

static entry entry_for(const desc_view *view) {
    entry key = {{1, 2}, view->score};
    bool backwards = is_read_from_b(view);
    mix_in(&key, view->length);
    for (int32_t i = 0; i < view->length; i++) {
        mix_in(&key, desc_cell_index(view, view->body[backwards ? view->length - 1 - i : i]));
    }
    for (int32_t cell = 0, found = 0; found < view->spam_left; cell++) {
        if (view->cells[cell] == DESC_SPAM) {
            mix_in(&key, cell);
            found++;
        }
    }
    key.hash[1] |= 1;
    return key;
}

/* The entry for a key, or the empty one where it belongs. */
static entry *find(entry *table, size_t capacity, const entry *key) {
    for (size_t at = key->hash[0];; at++) {
        entry *found = &table[at & (capacity - 1)];
        if (!found->hash[1] || (found->hash[0] == key->hash[0] && found->hash[1] == key->hash[1])) {
            return found;
        }
    }
}

static bool grow(desc_transpositions *seen) {
    size_t capacity = seen->capacity ? 2 * seen->capacity : 1024;
    entry *table = calloc(capacity, sizeof *table);
    if (!table) {
        return false;
    }
    for (size_t i = 0; i < seen->capacity; i++) {
        if (seen->table[i].hash[1]) {
            *find(table, capacity, &seen->table[i]) = seen->table[i];
        }
    }
    free(seen->table);
    seen->table = table;
    seen->capacity = capacity;
    return true;
}

bool desc_transpositions_note(desc_transpositions *seen, const desc_view *view, bool *is_new) {
    bool crowded = seen->count >= seen->capacity / 4 * 3;
    if (seen->count >= seen->limit || (crowded && !grow(seen))) {
        return false;
    }
    entry key = entry_for(view);
    entry *known = find(seen->table, seen->capacity, &key);
    *is_new = !known->hash[1] || known->score < key.score;
    if (*is_new) {
        seen->count++;
        *known = key;
    }
    return true;
}
