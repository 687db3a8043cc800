// From appendices A and B of KHR_meshopt_compression. Elements come in blocks. A block holds each
// byte position's deltas together, in groups of 16 that have a bit length each.
#include "app/scene/read/gltf/meshopt.h"

#include <string.h>

#include "base/memory.h"

enum {
    HEADER = 0xa0, // plus the version
    GROUP = 16,
    LONGEST_GROUP = 24, // bytes; the tail is at least as long, so reading a group never overruns
    MOST_ELEMENTS = 256,
    BLOCK_BYTES = 8192,
};

// How a byte position of a block is stored. The last is version 0's only way.
typedef enum { CONTROL_SHORT, CONTROL_LONG, CONTROL_ZERO, CONTROL_LITERAL, CONTROL_V0 } Control;

// How four byte positions follow from their deltas.
typedef enum { CHANNEL_BYTES, CHANNEL_SHORTS, CHANNEL_XOR } ChannelMode;

typedef struct {
    const uint8_t *next, *end; // `end` is where the tail starts
} Stream;

// NULL if the stream has fewer bytes left.
static const uint8_t *take(Stream *stream, size_t size)
{
    if (size > (size_t)(stream->end - stream->next))
        return NULL;
    stream->next += size;
    return stream->next - size;
}

// A delta with all its bits set stands for a whole byte, which follows the group. Returns the size.
static inline size_t read_packed_group(const uint8_t *data, uint32_t bits, uint8_t *deltas)
{
    const uint32_t sentinel = (1u << bits) - 1;
    size_t size = GROUP * bits / 8;
#pragma GCC unroll 16
    for (uint32_t i = 0; i < GROUP; i++) {
        const uint32_t shift = bits == 1 ? i % 8 : 8 - bits - i * bits % 8;
        const uint32_t delta = (uint32_t)data[i * bits / 8] >> shift & sentinel;
        const uint8_t whole = data[size];
        deltas[i] = delta == sentinel ? whole : (uint8_t)delta;
        size += delta == sentinel;
    }
    return size;
}

// A case for each length, so that the compiler folds the shifts.
static size_t read_group(const uint8_t *data, uint32_t bits, uint8_t *deltas)
{
    switch (bits) {
    case 0:
        memset(deltas, 0, GROUP);
        return 0;
    case 1:
        return read_packed_group(data, 1, deltas);
    case 2:
        return read_packed_group(data, 2, deltas);
    case 4:
        return read_packed_group(data, 4, deltas);
    default:
        memcpy(deltas, data, GROUP);
        return GROUP;
    }
}

static bool read_deltas(Stream *stream, Control control, size_t count, uint8_t *deltas)
{
    static const uint8_t bit_lengths[][4] = {
        [CONTROL_SHORT] = {0, 1, 2, 4}, [CONTROL_LONG] = {1, 2, 4, 8}, [CONTROL_V0] = {0, 2, 4, 8}};
    if (control == CONTROL_ZERO) {
        memset(deltas, 0, count);
        return true;
    }
    const size_t groups = (count + GROUP - 1) / GROUP;
    const uint8_t *header = take(stream, control == CONTROL_LITERAL ? count : (groups + 3) / 4);
    if (!header)
        return false;
    if (control == CONTROL_LITERAL) {
        memcpy(deltas, header, count);
        return true;
    }
    for (size_t group = 0; group < groups; group++) {
        const uint32_t bits = bit_lengths[control][header[group / 4] >> group % 4 * 2 & 3];
        if (!take(stream, read_group(stream->next, bits, &deltas[group * GROUP])))
            return false;
    }
    return true;
}

// Undoes the zigzag of each lane of `delta` and adds it to that lane of `value`, with no carry from
// lane to lane. `lowest` has the lowest bit of each lane set.
static inline uint32_t add_lanes(uint32_t value, uint32_t delta, uint32_t lowest, uint32_t bits)
{
    const uint32_t highest = lowest << (bits - 1);
    const uint32_t step = (delta >> 1 & ~highest) ^ (delta & lowest) * ((1u << bits) - 1);
    return ((value & ~highest) + (step & ~highest)) ^ ((value ^ step) & highest);
}

// Writes four bytes of each element. `previous` holds those of the element before the first.
static void apply_deltas(uint8_t deltas[4][MOST_ELEMENTS], uint8_t mode, const uint8_t *previous,
                         uint8_t *elements, size_t count, size_t stride)
{
    const uint32_t rotation = mode >> 4;
    uint32_t value;
    memcpy(&value, previous, sizeof value);
    for (size_t i = 0; i < count; i++) {
        const uint32_t delta = deltas[0][i] | (uint32_t)deltas[1][i] << 8 |
                               (uint32_t)deltas[2][i] << 16 | (uint32_t)deltas[3][i] << 24;
        if (mode == CHANNEL_BYTES)
            value = add_lanes(value, delta, 0x01010101, 8);
        else if (mode == CHANNEL_SHORTS)
            value = add_lanes(value, delta, 0x00010001, 16);
        else
            value ^= delta >> rotation | delta << (32 - rotation) % 32;
        memcpy(&elements[i * stride], &value, sizeof value);
    }
}

// `modes` is NULL in version 0.
static bool read_block(Stream *stream, const uint8_t *modes, const uint8_t *previous,
                       uint8_t *elements, size_t count, size_t stride)
{
    const uint8_t *controls = take(stream, modes ? stride / 4 : 0);
    if (!controls)
        return false;
    for (size_t channel = 0; channel < stride / 4; channel++) {
        uint8_t deltas[4][MOST_ELEMENTS];
        for (int byte = 0; byte < 4; byte++) {
            const Control control =
                modes ? (Control)(controls[channel] >> 2 * byte & 3) : CONTROL_V0;
            if (!read_deltas(stream, control, count, deltas[byte]))
                return false;
        }
        apply_deltas(deltas, modes ? modes[channel] : CHANNEL_BYTES, previous + 4 * channel,
                     elements + 4 * channel, count, stride);
    }
    return true;
}

bool meshopt_unpack_attributes(uint8_t *elements, size_t count, size_t stride,
                               const uint8_t *stream, size_t size)
{
    if (size == 0 || (stream[0] != HEADER && stream[0] != HEADER + 1))
        return false;
    const bool has_modes = stream[0] == HEADER + 1;
    const size_t tail = stride + (has_modes ? stride / 4 : 0);
    const size_t padded_tail = MAX(tail, has_modes ? LONGEST_GROUP : 32u);
    if (size - 1 < padded_tail)
        return false;
    const uint8_t *previous = stream + size - tail, *modes = has_modes ? previous + stride : NULL;
    for (size_t channel = 0; modes && channel < stride / 4; channel++)
        if (modes[channel] > CHANNEL_SHORTS && (modes[channel] & 15) != CHANNEL_XOR)
            return false;

    Stream blocks = {stream + 1, stream + size - padded_tail};
    const size_t most = MIN(BLOCK_BYTES / stride / GROUP * GROUP, MOST_ELEMENTS);
    for (size_t first = 0; first < count; first += most) {
        const size_t length = MIN(most, count - first);
        if (!read_block(&blocks, modes, previous, elements + first * stride, length, stride))
            return false;
        previous = elements + (first + length - 1) * stride;
    }
    return blocks.next == blocks.end;
}

void meshopt_unfilter_colors(void *elements, size_t count, size_t stride)
{
    const size_t size = stride / 4;
    const int32_t full = size == 1 ? UINT8_MAX : UINT16_MAX, sign = full / 2 + 1;
    for (uint8_t *color = elements; count > 0; count--, color += stride) {
        int32_t stored[4] = {0};
        for (size_t i = 0; i < 4; i++)
            memcpy(&stored[i], color + i * size, size);
        int32_t one = 1; // the top bit of the alpha gives the precision
        while (one < stored[3])
            one = 2 * one + 1;

        const int32_t luma = stored[0], alpha = stored[3] & one >> 1;
        const int32_t orange = (stored[1] ^ sign) - sign, green = (stored[2] ^ sign) - sign;
        const int32_t rgba[4] = {luma + orange - green, luma + green, luma - orange - green,
                                 alpha << 1 | (alpha & 1)};
        for (size_t i = 0; i < 4; i++) {
            const float scaled = (float)MIN(MAX(rgba[i], 0), one) * ((float)full / (float)one);
            const int32_t value = (int32_t)(scaled + 0.5f);
            memcpy(color + i * size, &value, size);
        }
    }
}
