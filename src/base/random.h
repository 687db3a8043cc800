// SplitMix64 (Steele, Lea and Flood, 2014): the same numbers from a seed on every machine.
// Draw one number per statement, since C leaves the order of arguments open.
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t state; // any seed will do
} Random;

static inline uint32_t random_bits(Random *random)
{
    uint64_t z = random->state += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return (uint32_t)((z ^ (z >> 31)) >> 32);
}

static inline uint32_t random_below(Random *random, uint32_t bound)
{
    return (uint32_t)(((uint64_t)random_bits(random) * bound) >> 32);
}

static inline float random_between(Random *random, float low, float high)
{
    return low + (high - low) * (float)(random_bits(random) >> 8) * 0x1p-24f;
}
