// The fields of a 16-byte block, which are read from its lowest bit up.
#pragma once

#include <stdint.h>
#include <string.h>

typedef struct {
    uint64_t low, high;
} BlockBits;

static inline BlockBits block_bits(const uint8_t *block)
{
    BlockBits bits;
    memcpy(&bits, block, sizeof bits);
    return bits;
}

// Takes 0 to 31 bits.
static inline uint32_t take_bits(BlockBits *bits, uint32_t count)
{
    const uint32_t value = (uint32_t)bits->low & ((1u << count) - 1);
    bits->low = bits->low >> count | bits->high << 1 << (63 - count);
    bits->high >>= count;
    return value;
}

// Widens a value of `from` bits to `to` bits by repeating them, so that the largest stays so.
static inline uint32_t repeat_bits(uint32_t value, uint32_t from, uint32_t to)
{
    value <<= to - from;
    for (; from < to; from *= 2)
        value |= value >> from;
    return value;
}
