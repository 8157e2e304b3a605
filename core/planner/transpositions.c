#include "core/planner/transpositions.h"

#include <stdlib.h>

#include "core/base/numbers.h"

typedef struct desc_met_position {
    uint64_t hash[2]; /* the second is odd, or 0 in an empty entry */
    int64_t score;
} entry;

void desc_positions_free(desc_positions *positions) {
    free(positions->table);
    *positions = (desc_positions){0};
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

static bool grow(desc_positions *positions) {
    size_t capacity = positions->capacity ? 2 * positions->capacity : 1024;
    entry *table = calloc(capacity, sizeof *table);
    if (!table) {
        return false;
    }
    for (size_t i = 0; i < positions->capacity; i++) {
        if (positions->table[i].hash[1]) {
            *find(table, capacity, &positions->table[i]) = positions->table[i];
        }
    }
    free(positions->table);
    positions->table = table;
    positions->capacity = capacity;
    return true;
}

bool desc_positions_note(desc_positions *positions, const desc_view *view, bool *is_new) {
    bool crowded = positions->count >= positions->capacity / 4 * 3;
    if (positions->count >= positions->limit || (crowded && !grow(positions))) {
        return false;
    }
    entry key = entry_for(view);
    entry *known = find(positions->table, positions->capacity, &key);
    *is_new = !known->hash[1] || known->score < key.score;
    if (*is_new) {
        positions->count++;
        *known = key;
    }
    return true;
}
