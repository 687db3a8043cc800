#include "support/gltf_meshopt.h"

#include <stdbool.h>
#include <string.h>

#include "base/memory.h"
#include "base/random.h"

// Writes one byte position's deltas, in a way that can hold them.
static uint32_t pack_deltas(uint8_t **stream, const uint8_t *deltas, size_t count, Random *random)
{
    static const uint8_t zeros[256];
    const uint32_t control = memcmp(deltas, zeros, count) == 0 && random_below(random, 2)
                                 ? 2
                                 : (uint32_t[]){0, 1, 3}[random_below(random, 3)];
    if (control == 3)
        memcpy(arraddnptr(*stream, count), deltas, count);
    if (control >= 2)
        return control;
    const size_t header = count_of(*stream), groups = (count + 15) / 16;
    for (size_t i = 0; i < groups; i += 4)
        arrput(*stream, 0);
    for (size_t group = 0; group < groups; group++, deltas += 16) {
        const bool may_be_empty = control == 1 || memcmp(deltas, zeros, 16) == 0;
        const uint32_t choice =
            may_be_empty ? random_below(random, 4) : 1 + random_below(random, 3);
        (*stream)[header + group / 4] |= (uint8_t)(choice << group % 4 * 2);
        const uint32_t bits = (1u << (choice + control)) / 2, most = (1u << bits) - 1;
        const size_t first = count_of(*stream);
        for (uint32_t i = 0; i < 2 * bits; i++)
            arrput(*stream, 0);
        for (uint32_t i = 0; i < 16 && bits > 0; i++) {
            const uint32_t shift = bits == 1 ? i % 8 : 8 - bits * (1 + i % (8 / bits));
            (*stream)[first + i * bits / 8] |= (uint8_t)(MIN(deltas[i], most) << shift);
            if (deltas[i] >= most && bits < 8)
                arrput(*stream, deltas[i]);
        }
    }
    return control;
}

// Of the four bytes at `now`, from those at `before`.
static uint32_t channel_delta(const uint8_t *now, const uint8_t *before, uint32_t mode)
{
    uint32_t a, b, delta = 0;
    memcpy(&a, now, 4);
    memcpy(&b, before, 4);
    if (mode > 1)
        return (a ^ b) << (mode >> 4) | (uint32_t)((uint64_t)(a ^ b) >> (32 - (mode >> 4)));
    const uint32_t bits = 8u << mode, mask = (1u << bits) - 1;
    for (uint32_t shift = 0; shift < 32; shift += bits) {
        const uint32_t step = ((a >> shift) - (b >> shift)) & mask;
        delta |= ((step > mask / 2 ? ~(step << 1) : step << 1) & mask) << shift;
    }
    return delta;
}

uint8_t *pack_attributes(const void *elements, size_t count, size_t stride, uint64_t seed)
{
    Random random = {seed};
    const uint8_t *bytes = elements;
    uint8_t *stream = NULL, modes[64] = {0};
    for (size_t channel = 0; channel < stride / 4; channel++) {
        const uint32_t mode = random_below(&random, 3);
        modes[channel] = (uint8_t)(mode < 2 ? mode : mode | random_below(&random, 16) << 4);
    }
    arrput(stream, 0xa1);
    const size_t most = MIN(8192 / stride & ~15u, 256);
    for (size_t first = 0; first < count; first += most) {
        const size_t controls = count_of(stream), length = MIN(most, count - first);
        for (size_t byte = 0; byte < stride; byte += 4)
            arrput(stream, 0);
        for (size_t byte = 0; byte < stride; byte++) {
            uint8_t deltas[256] = {0};
            for (size_t i = 0; i < length; i++) {
                const uint8_t *now = bytes + (first + i) * stride + byte / 4 * 4;
                const uint8_t *before = first + i > 0 ? now - stride : now;
                deltas[i] = (uint8_t)(channel_delta(now, before, modes[byte / 4]) >> byte % 4 * 8);
            }
            const uint32_t control = pack_deltas(&stream, deltas, length, &random);
            stream[controls + byte / 4] |= (uint8_t)(control << byte % 4 * 2);
        }
    }
    for (size_t size = stride + stride / 4; size < 24; size++)
        arrput(stream, 0);
    for (size_t i = 0; i < stride + stride / 4; i++)
        arrput(stream, i < stride ? bytes[i] : modes[i - stride]);
    return stream;
}
