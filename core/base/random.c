#include <desc/random.h>

desc_random desc_random_seeded(uint64_t seed) {
    return (desc_random){seed};
}

uint64_t desc_random_next(desc_random *random) {
    uint64_t bits = random->state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

uint32_t desc_random_below(desc_random *random, uint32_t count) {
    /* Scaling 32 bits favours some results by one draw in 2^32; those draws are made again. */
    for (;;) {
        uint64_t scaled = (desc_random_next(random) >> 32) * count;
        uint32_t fraction = (uint32_t)scaled;
        if (fraction >= count || fraction >= (0U - count) % count) {
            return (uint32_t)(scaled >> 32);
        }
    }
}

double desc_random_unit(desc_random *random) {
    return (double)(desc_random_next(random) >> 11) * 0x1p-53;
}

uint64_t desc_random_derive(uint64_t seed, uint64_t label) {
    desc_random random = {seed};
    random.state = desc_random_next(&random) ^ label;
    return desc_random_next(&random);
}
