#include "hunt/random.h"

/* SplitMix64. */
uint64_t random_bits(Random *random)
{
    uint64_t bits = random->state += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

unsigned roll(Random *random, size_t count)
{
    return (unsigned)(random_bits(random) % count);
}

bool chance(Random *random, unsigned percent)
{
    return roll(random, 100) < percent;
}

uint64_t random_lane(Random *random, Type type)
{
    if (type == TYPE_FLOAT)
        return bits_of_real(type, ((int)roll(random, 65) - 32) / 4.0);
    unsigned kind = roll(random, 20);
    if (kind < 11)
        return roll(random, 10);
    if (kind < 13)
        return lane_of(type, -1 - (int)roll(random, 8));
    if (kind < 14)
        return chance(random, 50) ? least_of(type) : greatest_of(type);
    if (kind < 17) {
        uint64_t power = (uint64_t)1 << roll(random, bits_in(type));
        return wrapped(type, power - roll(random, 2));
    }
    return wrapped(type, kind < 18 ? roll(random, 256) : random_bits(random));
}
