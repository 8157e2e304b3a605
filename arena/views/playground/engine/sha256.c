/* SHA-256 (FIPS 180-4) in place of libmd's, for a match's seed. The browser's own is withheld from
 * a page that is served over plain HTTP, as in a classroom. */
#include <inttypes.h>
#include <math.h>
#include <sha2.h>
#include <stdio.h>
#include <string.h>

enum { BLOCK_BYTES = 64, ROUNDS = 64, STATE_WORDS = 8, LENGTH_BYTES = 8 };

static uint32_t rotate(uint32_t word, int by) {
    return word >> by | word << (32 - by);
}

static uint32_t fraction_bits(double root) {
    return (uint32_t)ldexp(root - floor(root), 32);
}

/* They are the square roots and the cube roots of the first primes. */
static void find_constants(uint32_t *state, uint32_t *constants) {
    for (int number = 2, found = 0; found < ROUNDS; number++) {
        int divisor = 2;
        while (number % divisor != 0) {
            divisor++;
        }
        if (divisor == number && found < STATE_WORDS) {
            state[found] = fraction_bits(sqrt(number));
        }
        if (divisor == number) {
            constants[found++] = fraction_bits(cbrt(number));
        }
    }
}

/* A byte of the message, which is followed by a 1 bit, zeros and its length in bits. */
static uint8_t padded_byte(const uint8_t *bytes, size_t size, size_t padded_size, size_t at) {
    size_t to_end = padded_size - 1 - at;
    if (to_end < LENGTH_BYTES) {
        return (uint8_t)((uint64_t)size * 8 >> 8 * to_end);
    }
    return at < size ? bytes[at] : at == size ? 0x80 : 0;
}

/* `schedule` starts with the block's sixteen words. */
static void compress_block(uint32_t *state, const uint32_t *constants, uint32_t *schedule) {
    for (int i = 16; i < ROUNDS; i++) {
        uint32_t early = schedule[i - 15], late = schedule[i - 2];
        schedule[i] = schedule[i - 16] + (rotate(early, 7) ^ rotate(early, 18) ^ early >> 3) +
                      schedule[i - 7] + (rotate(late, 17) ^ rotate(late, 19) ^ late >> 10);
    }
    uint32_t v[STATE_WORDS];
    memcpy(v, state, sizeof v);
    for (int i = 0; i < ROUNDS; i++) {
        uint32_t first = v[7] + (rotate(v[4], 6) ^ rotate(v[4], 11) ^ rotate(v[4], 25)) +
                         ((v[4] & v[5]) ^ (~v[4] & v[6])) + constants[i] + schedule[i];
        uint32_t second = (rotate(v[0], 2) ^ rotate(v[0], 13) ^ rotate(v[0], 22)) +
                          ((v[0] & v[1]) ^ (v[0] & v[2]) ^ (v[1] & v[2]));
        memmove(v + 1, v, sizeof v - sizeof *v);
        v[4] += first;
        v[0] = first + second;
    }
    for (int i = 0; i < STATE_WORDS; i++) {
        state[i] += v[i];
    }
}

char *SHA256Data(const uint8_t *bytes, size_t size, char *hex) {
    uint32_t state[STATE_WORDS], constants[ROUNDS];
    find_constants(state, constants);
    size_t padded_size = (size + LENGTH_BYTES) / BLOCK_BYTES * BLOCK_BYTES + BLOCK_BYTES;
    for (size_t block = 0; block < padded_size; block += BLOCK_BYTES) {
        uint32_t schedule[ROUNDS] = {0};
        for (size_t i = 0; i < BLOCK_BYTES; i++) {
            schedule[i / 4] =
                schedule[i / 4] << 8 | padded_byte(bytes, size, padded_size, block + i);
        }
        compress_block(state, constants, schedule);
    }
    for (int i = 0; i < STATE_WORDS; i++) {
        sprintf(hex + 8 * i, "%08" PRIx32, state[i]);
    }
    return hex;
}
