#include "core/helpers/flood.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#if defined __x86_64__ && __has_include(<sys/platform/x86.h>)
#include <immintrin.h>
#include <sys/platform/x86.h>
#define HAS_AVX2_FORM
#endif

#define ALWAYS_INLINE static inline __attribute__((always_inline))

enum { WORD_BITS = 64 };

/* Words are laid out by rows, with an empty row above and below and an empty word after each row.
 */
struct desc_flood {
    int32_t (*count)(desc_flood *flood, uint32_t moves, int32_t enough);
    int32_t row_words;
    uint64_t *open;  /* the cells that may be entered and have not been */
    uint64_t *seeds; /* those of them that are next to one that has; not 0 while it is queued */
    int32_t *queue;  /* of words, in a ring */
    uint32_t ring_mask;
    desc_view view;
    desc_pos heads[2];
    uint8_t *cells; /* a copy with the ring of walls, and a word's worth to spare */
};

/* Bit i is set if cell i of these 64 is a wall or the body, which is what bit 1 of a kind means. */
typedef uint64_t cell_packer(const uint8_t *cells);

ALWAYS_INLINE uint64_t pack_portably(const uint8_t *cells) {
    uint64_t blocked = 0;
    for (int byte = 0; byte < WORD_BITS; byte += 8) {
        uint64_t eight;
        memcpy(&eight, cells + byte, sizeof eight);
        eight = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(eight) : eight;
        blocked |= (eight >> 1 & 0x0101010101010101U) * 0x0102040810204080U >> 56 << byte;
    }
    return blocked;
}

ALWAYS_INLINE void pack_rows(desc_flood *flood, cell_packer *pack) {
    const desc_view *view = &flood->view;
    int32_t row_words = flood->row_words;
    for (int32_t col = 0; col < view->cols; col += WORD_BITS) {
        uint64_t inside =
            view->cols - col < WORD_BITS ? ~(UINT64_MAX << (view->cols - col)) : UINT64_MAX;
        uint64_t *open = flood->open + row_words + col / WORD_BITS;
        const uint8_t *cells = view->cells + col;
        for (ptrdiff_t rows = view->rows, stride = view->stride; rows > 0; rows--) {
            *open = ~pack(cells) & inside;
            open += row_words;
            cells += stride;
        }
    }
}

/* The runs of `open` that hold a seed: upwards by the carry of an addition, and downwards by a
 * Kogge-Stone fill. */
ALWAYS_INLINE uint64_t fill_runs(uint64_t seeds, uint64_t open) {
    uint64_t upwards = open & ~(open + seeds);
#pragma GCC unroll 6
    for (int shift = 1; shift < WORD_BITS; shift *= 2) {
        seeds |= seeds >> shift & open;
        open &= open >> shift;
    }
    return seeds | upwards;
}

/* Returns the queue's new end. It has no branch, since that would be mispredicted. */
ALWAYS_INLINE uint32_t add_seeds(const desc_flood *flood, uint32_t end, int32_t word,
                                 uint64_t bits) {
    uint64_t before = flood->seeds[word], added = bits & flood->open[word];
    flood->seeds[word] = before | added;
    flood->queue[end & flood->ring_mask] = word;
    return end + ((before == 0) & (added != 0));
}

ALWAYS_INLINE int32_t count_with(desc_flood *shared, uint32_t moves, int32_t enough,
                                 cell_packer *pack) {
    pack_rows(shared, pack);
    const desc_flood own = *shared, *flood = &own; /* so that no store can change its fields */
    uint32_t next = 0, end = 0;
    for (moves &= 0xFF; moves; moves &= moves - 1) {
        desc_move move = __builtin_ctz(moves);
        desc_pos to = desc_neighbor(shared->heads[desc_move_head(move)], desc_move_direction(move));
        if (to.col >= 0) {
            end = add_seeds(flood, end, (to.row + 1) * flood->row_words + to.col / WORD_BITS,
                            (uint64_t)1 << to.col % WORD_BITS);
        }
    }
    int32_t count = 0;
    while (next != end && count < enough) {
        int32_t word = flood->queue[next++ & flood->ring_mask];
        uint64_t runs = fill_runs(flood->seeds[word], flood->open[word]);
        flood->seeds[word] = 0;
        flood->open[word] ^= runs;
        count += __builtin_popcountll(runs);
        end = add_seeds(flood, end, word - flood->row_words, runs);
        end = add_seeds(flood, end, word + flood->row_words, runs);
        if (flood->row_words > 2) {
            end = add_seeds(flood, end, word - 1, runs << (WORD_BITS - 1));
            end = add_seeds(flood, end, word + 1, runs >> (WORD_BITS - 1));
        }
    }
    while (next != end) {
        flood->seeds[flood->queue[next++ & flood->ring_mask]] = 0;
    }
    return count;
}

static int32_t count_portably(desc_flood *flood, uint32_t moves, int32_t enough) {
    return count_with(flood, moves, enough, pack_portably);
}

#ifdef HAS_AVX2_FORM
#define AVX2 __attribute__((target("avx2,popcnt")))

AVX2 ALWAYS_INLINE uint64_t pack_with_avx2(const uint8_t *cells) {
    uint32_t low = (uint32_t)_mm256_movemask_epi8(
        _mm256_slli_epi16(_mm256_loadu_si256((const void *)cells), 6));
    uint32_t high = (uint32_t)_mm256_movemask_epi8(
        _mm256_slli_epi16(_mm256_loadu_si256((const void *)(cells + 32)), 6));
    return (uint64_t)high << 32 | low;
}

AVX2 static int32_t count_with_avx2(desc_flood *flood, uint32_t moves, int32_t enough) {
    return count_with(flood, moves, enough, pack_with_avx2);
}
#endif

desc_flood *desc_flood_create(const desc_view *view, bool portable) {
    desc_flood *flood = malloc(sizeof *flood);
    if (!flood) {
        return NULL;
    }
    int32_t row_words = (view->cols + WORD_BITS - 1) / WORD_BITS + 1;
    size_t rows = (size_t)view->rows + 2, words = rows * (size_t)row_words, ring = 1;
    while (ring < words) {
        ring *= 2;
    }
    *flood = (desc_flood){.count = count_portably,
                          .row_words = row_words,
                          .open = calloc(words, sizeof(uint64_t)),
                          .seeds = calloc(words, sizeof(uint64_t)),
                          .queue = malloc(ring * sizeof(int32_t)),
                          .ring_mask = (uint32_t)ring - 1,
                          .view = {.rows = view->rows,
                                   .cols = view->cols,
                                   .stride = view->stride,
                                   .body = flood->heads,
                                   .length = 2},
                          .cells = calloc(rows * (size_t)view->stride + WORD_BITS, 1)};
    if (!flood->open || !flood->seeds || !flood->queue || !flood->cells) {
        desc_flood_free(flood);
        return NULL;
    }
    flood->view.cells = flood->cells + view->stride + 1;
    (void)portable;
#ifdef HAS_AVX2_FORM
    if (!portable && CPU_FEATURE_ACTIVE(AVX2) && CPU_FEATURE_ACTIVE(POPCNT)) {
        flood->count = count_with_avx2;
    }
#endif
    return flood;
}

void desc_flood_free(desc_flood *flood) {
    if (flood) {
        free(flood->open);
        free(flood->seeds);
        free(flood->queue);
        free(flood->cells);
        free(flood);
    }
}

int32_t desc_flood_count(desc_flood *flood, const desc_view *view, uint32_t moves, int32_t enough) {
    memcpy(flood->cells, view->cells - view->stride - 1,
           (size_t)(view->rows + 1) * (size_t)view->stride + (size_t)view->cols + 2);
    flood->heads[DESC_HEAD_A] = desc_head(view, DESC_HEAD_A);
    flood->heads[DESC_HEAD_B] = desc_head(view, DESC_HEAD_B);
    return flood->count(flood, moves, enough);
}

const desc_view *desc_flood_view(const desc_flood *flood) {
    return &flood->view;
}
