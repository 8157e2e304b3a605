#include "core/planner/lines.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/numbers.h"

bool desc_lines_init(desc_lines *lines, desc_game *game) {
    *lines = (desc_lines){.game = game,
                          .count = 1,
                          .length = (int32_t)desc_game_played(game),
                          .items = malloc(sizeof(desc_line)),
                          .moves = malloc(1)};
    if (!lines->items || !lines->moves) {
        return false;
    }
    lines->items[0] = (desc_line){.shared = lines->length};
    return true;
}

void desc_lines_free(desc_lines *lines) {
    free(lines->items);
    free(lines->moves);
    *lines = (desc_lines){0};
}

int32_t desc_lines_visit(const desc_lines *lines, int32_t line) {
    desc_line item = lines->items[line];
    int32_t count = lines->length - item.shared;
    desc_game_rewind(lines->game, item.shared);
    for (int32_t i = 0; i < count; i++) {
        if (!desc_game_play(lines->game, lines->moves[item.rest + i])) {
            return -1;
        }
    }
    return count;
}

/* Sets where each branch parts from the one before, and returns how many moves that leaves to
 * store. The first parts from the game, which stands on some line, and so on what all share. */
static size_t find_prefixes(const desc_lines *lines, const desc_branch *branches,
                            desc_lines *grown) {
    int32_t shared = lines->length;
    for (int32_t line = 1; line < lines->count; line++) {
        shared = DESC_MIN(shared, lines->items[line].shared);
    }
    size_t stored = 0;
    for (int32_t i = 0, line = 0; i < grown->count; i++) {
        while (line < branches[i].line) {
            line++;
            shared = DESC_MIN(shared, lines->items[line].shared);
        }
        grown->items[i] = (desc_line){shared, (uint32_t)stored};
        stored += (size_t)(grown->length - shared);
        shared = lines->length;
    }
    return stored;
}

/* `buffer` has room for a line from the first fork on. */
static void store_moves(const desc_lines *lines, const desc_branch *branches, desc_lines *grown,
                        uint8_t *buffer) {
    int32_t base = lines->items[0].shared;
    for (int32_t i = 0, line = 0; i < grown->count; i++) {
        for (; line <= branches[i].line; line++) {
            desc_line old = lines->items[line];
            memcpy(buffer + (old.shared - base), lines->moves + old.rest,
                   (size_t)(lines->length - old.shared));
        }
        buffer[lines->length - base] = (uint8_t)branches[i].move;
        desc_line item = grown->items[i];
        memcpy(grown->moves + item.rest, buffer + (item.shared - base),
               (size_t)(grown->length - item.shared));
    }
}

bool desc_lines_branch(desc_lines *lines, const desc_branch *branches, int32_t count) {
    if (count == 0) {
        return false;
    }
    desc_lines grown = {.game = lines->game,
                        .count = count,
                        .length = lines->length + 1,
                        .items = malloc((size_t)count * sizeof(desc_line))};
    uint8_t *buffer = malloc((size_t)(grown.length - lines->items[0].shared));
    grown.moves = grown.items ? malloc(find_prefixes(lines, branches, &grown) + 1) : NULL;
    bool allocated = grown.moves && buffer;
    if (allocated) {
        store_moves(lines, branches, &grown, buffer);
    }
    free(buffer);
    desc_lines_free(lines);
    *lines = grown;
    return allocated;
}
