// The indices go through meshoptimizer's codec and zstd. Each vertex is then predicted from the
// triangles before it, as the fourth corner of a parallelogram (Touma and Gotsman, "Triangle Mesh
// Compression", 1998), and the difference is written in an exponential Golomb code.
//
// Floats are predicted as the integers that their bits make, so nothing is lost or rounded.
#include "lib/layout/virtual/page_codec.h"

#include <meshoptimizer.h>
#include <string.h>
#include <zstd.h>

#include "base/bytes.h"
#include "base/escape.h"
#include "lib/layout/cluster/renumber.h"

// A channel is one number of each vertex.
enum { POSITION = 0, UV = 3, NORMAL = 7, COLOR = 10, TANGENT = 14, CHANNELS = 18 };
enum { DIRECTION_ONE = 511, EDGE_SLOT_BITS = 13, ORDER_BITS = 5 };
enum { PADDING = 16 }; // bytes after the last bit, since bits are moved a word at a time
enum { MOST_INDEX_BYTES = 6 * MAX_PAGE_CORNERS };

// The code is this, a zstd frame with the indices, and the bits of one channel after another.
typedef struct {
    uint32_t channels; // a bit for each in which some vertex differs from PLAIN
    uint32_t frame_bytes;
} Preamble;

static const Vertex PLAIN = {.color = COLOR_WHITE};
static const int NORMAL_AXES[] = {2, 0, 1}; // the last follows best from the others if it is large

// A vertex is expected at a + b - opposite. Without a triangle to go by, all three are one vertex.
typedef struct {
    uint16_t a, b, opposite;
} Prediction;

// Floats in their order, so that near ones are near as integers.
static uint32_t from_float(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 31 ? bits ^ INT32_MAX : bits;
}

static float to_float(uint32_t value)
{
    const uint32_t bits = value >> 31 ? value ^ INT32_MAX : value;
    float result;
    memcpy(&result, &bits, sizeof result);
    return result;
}

static uint32_t from_direction(float axis)
{
    return (uint32_t)(int32_t)(glm_clamp(axis, -1, 1) * DIRECTION_ONE + copysignf(0.5f, axis));
}

static float to_direction(uint32_t value)
{
    return (float)MAX(MIN((int32_t)value, DIRECTION_ONE), -DIRECTION_ONE) / DIRECTION_ONE;
}

static uint32_t channel_of(const Vertex *vertex, uint32_t channel)
{
    if (channel < UV)
        return from_float(vertex->position.raw[channel]);
    if (channel < NORMAL)
        return from_float(vertex->uv[(channel - UV) / 2].raw[(channel - UV) % 2]);
    if (channel < COLOR)
        return from_direction(vertex->normal.raw[NORMAL_AXES[channel - NORMAL]]);
    if (channel < TANGENT)
        return vertex->color[channel - COLOR];
    return from_direction((float)vertex->tangent[channel - TANGENT] / TANGENT_ONE);
}

// False if a value is not finite.
static bool set_channel(Vertex *vertices, uint32_t count, uint32_t channel, const uint32_t *values)
{
    bool ok = true;
    if (channel < UV)
        for (uint32_t i = 0; i < count; i++)
            ok &= isfinite(vertices[i].position.raw[channel] = to_float(values[i])) != 0;
    else if (channel < NORMAL)
        for (uint32_t i = 0, set = (channel - UV) / 2; i < count; i++)
            ok &= isfinite(vertices[i].uv[set].raw[(channel - UV) % 2] = to_float(values[i])) != 0;
    else if (channel < COLOR)
        for (uint32_t i = 0; i < count; i++)
            vertices[i].normal.raw[NORMAL_AXES[channel - NORMAL]] = to_direction(values[i]);
    else if (channel < TANGENT)
        for (uint32_t i = 0; i < count; i++)
            vertices[i].color[channel - COLOR] = (uint16_t)values[i];
    else
        for (uint32_t i = 0; i < count; i++)
            vertices[i].tangent[channel - TANGENT] =
                (int16_t)(to_direction(values[i]) * TANGENT_ONE);
    return ok;
}

static uint32_t attribute_of(uint32_t channel)
{
    return channel < UV        ? 0
           : channel < UV + 2  ? PAGED_UV0
           : channel < NORMAL  ? PAGED_UV1
           : channel < COLOR   ? PAGED_NORMALS
           : channel < TANGENT ? PAGED_COLORS
                               : PAGED_TANGENTS;
}

static uint32_t edge_slot(uint32_t from, uint32_t to)
{
    return (from * 0x9e3779b1u + to * 0x85ebca6bu) >> (32 - EDGE_SLOT_BITS);
}

// False unless the indices number exactly `vertex_count` vertices in the order of their first use.
// Edges that share a slot only make for a poor prediction.
static bool predict(const uint32_t *indices, uint32_t index_count, uint32_t vertex_count,
                    Prediction *predictions)
{
    uint16_t opposites[1 << EDGE_SLOT_BITS] = {0}; // plus 1
    uint32_t known = 0;
    for (const uint32_t *triangle = indices; triangle < indices + index_count; triangle += 3) {
        for (uint32_t i = 0; i < 3; i++) {
            if (triangle[i] < known)
                continue;
            if (triangle[i] > known || known == vertex_count)
                return false;
            const uint32_t a = triangle[(i + 1) % 3], b = triangle[(i + 2) % 3];
            const uint32_t opposite = a < known && b < known ? opposites[edge_slot(b, a)] : 0;
            const uint16_t near = (uint16_t)(a < known ? a : b < known ? b : MAX(known, 1) - 1);
            predictions[known++] =
                opposite > 0 ? (Prediction){(uint16_t)a, (uint16_t)b, (uint16_t)(opposite - 1)}
                             : (Prediction){near, near, near};
        }
        for (uint32_t i = 0; i < 3; i++)
            opposites[edge_slot(triangle[i], triangle[(i + 1) % 3])] =
                (uint16_t)(triangle[(i + 2) % 3] + 1);
    }
    return known == vertex_count;
}

// What the encoder and the decoder both know.
typedef struct {
    uint32_t count; // of vertices
    Prediction predictions[MAX_PAGE_CORNERS];
    uint32_t values[MAX_PAGE_CORNERS];     // of the channel
    uint32_t remainders[MAX_PAGE_CORNERS]; // of each normal's squared length, for its last axis
} Model;

static void model_start(Model *model, uint32_t count)
{
    model->count = count;
    for (uint32_t i = 0; i < count; i++)
        model->remainders[i] = DIRECTION_ONE * DIRECTION_ONE;
}

static void model_finish_channel(Model *model, uint32_t channel)
{
    for (uint32_t i = 0; channel >= NORMAL && channel < COLOR && i < model->count; i++)
        model->remainders[i] -= MIN(model->values[i] * model->values[i], model->remainders[i]);
}

// Directions and colours are too rough for a parallelogram, and take the mean of its near side.
static inline uint32_t expected(const Model *model, uint32_t vertex, uint32_t channel)
{
    if (vertex == 0)
        return 0;
    const Prediction prediction = model->predictions[vertex];
    const uint32_t a = model->values[prediction.a], b = model->values[prediction.b];
    if (channel < NORMAL)
        return a + b - model->values[prediction.opposite];
    const uint32_t mean = a + (uint32_t)((int32_t)(b - a) / 2);
    if (channel != COLOR - 1)
        return mean;
    const uint32_t length = (uint32_t)(sqrtf((float)model->remainders[vertex]) + 0.5f);
    return mean >> 31 ? 0 - length : length;
}

// The differences are far smaller where there is a parallelogram, so each kind has its own order.
static uint32_t kind_of(const Model *model, uint32_t vertex)
{
    return model->predictions[vertex].a != model->predictions[vertex].b;
}

static uint32_t bit_length(uint64_t value)
{
    return 63 - (uint32_t)__builtin_clzll(value << 1 | 1);
}

typedef struct {
    Model model;
    uint32_t indices[MAX_PAGE_CORNERS], differences[MAX_PAGE_CORNERS];
    uint8_t packed_indices[MOST_INDEX_BYTES], frame[ZSTD_COMPRESSBOUND(MOST_INDEX_BYTES)];
    uint8_t bits[MAX_PAGE_BYTES];
    size_t bit_count;
} Encoder;

static void put_bits(Encoder *encoder, uint64_t value, uint32_t count)
{
    uint8_t *next = encoder->bits + encoder->bit_count / 8;
    const uint64_t word = *next | value << encoder->bit_count % 8;
    memcpy(next, &word, sizeof word);
    encoder->bit_count += count;
}

// The order whose code is shortest, given how many differences have each length.
static uint32_t best_order(const uint32_t counts[33])
{
    uint32_t best = 0, least = UINT32_MAX;
    for (uint32_t order = 0; order < 1 << ORDER_BITS; order++) {
        uint32_t cost = 0; // in quarters of a bit; a length may grow by one as the order is added
        for (uint32_t length = 0; length <= 32; length++)
            cost += counts[length] *
                    (4 * order + (length <= order ? 0
                                                  : 8 * (length - order - 1) +
                                                        (8u >> MIN(length - order - 1, 4))));
        if (cost < least)
            least = cost, best = order;
    }
    return best;
}

static void encode_channel(Encoder *encoder, uint32_t channel)
{
    Model *model = &encoder->model;
    uint32_t counts[2][33] = {0}, orders[2];
    for (uint32_t i = 0; i < model->count; i++) {
        const uint32_t difference = model->values[i] - expected(model, i, channel);
        encoder->differences[i] = difference << 1 ^ (0 - (difference >> 31)); // 0, -1, 1, -2, ...
        counts[kind_of(model, i)][bit_length(encoder->differences[i])]++;
    }
    for (int kind = 0; kind < 2; kind++)
        put_bits(encoder, orders[kind] = best_order(counts[kind]), ORDER_BITS);
    for (uint32_t i = 0; i < model->count; i++) {
        const uint32_t order = orders[kind_of(model, i)];
        const uint64_t value = encoder->differences[i] + (UINT64_C(1) << order);
        const uint32_t length = bit_length(value) - 1;
        put_bits(encoder, UINT64_C(1) << (length - order), length - order + 1);
        put_bits(encoder, value ^ UINT64_C(1) << length, length);
    }
    model_finish_channel(model, channel);
}

// Leaves the indices as they will be decoded, and returns each vertex's number in the mesh.
static uint32_t *encode_indices(Encoder *encoder, const uint32_t *indices, uint32_t count,
                                Preamble *preamble)
{
    uint32_t *used = renumber(indices, count, encoder->indices);
    const size_t bytes = meshopt_encodeIndexBuffer(encoder->packed_indices, MOST_INDEX_BYTES,
                                                   encoder->indices, count);
    const size_t frame_bytes =
        ZSTD_compress(encoder->frame, sizeof encoder->frame, encoder->packed_indices, bytes, 1);
    if (ZSTD_isError(frame_bytes))
        escape_now(sizeof *encoder); // the frame has room, so only memory can be lacking
    preamble->frame_bytes = (uint32_t)frame_bytes;
    meshopt_decodeIndexBuffer(encoder->indices, count, sizeof(uint32_t), encoder->packed_indices,
                              bytes);
    uint32_t *order = renumber(encoder->indices, count, encoder->indices);
    for (uint32_t i = 0; i < count_of(order); i++)
        order[i] = used[order[i]];
    arrfree(used);
    return order;
}

uint32_t page_encode(Page *page, const Vertex *vertices, const uint32_t *indices, uint8_t **code)
{
    Encoder *encoder = reallocate(NULL, sizeof *encoder);
    encoder->bit_count = encoder->bits[0] = 0;
    Model *model = &encoder->model;
    Preamble preamble = {0};
    uint32_t *order = encode_indices(encoder, indices, 3 * page->triangle_count, &preamble);
    page->vertex_count = count_of(order);
    model_start(model, page->vertex_count);
    predict(encoder->indices, 3 * page->triangle_count, model->count, model->predictions);
    uint32_t attributes = 0;
    for (uint32_t channel = 0; channel < CHANNELS; channel++) {
        const uint32_t plain = channel_of(&PLAIN, channel);
        uint32_t differences = 0;
        for (uint32_t i = 0; i < model->count; i++) {
            model->values[i] = channel_of(&vertices[order[i]], channel);
            differences |= model->values[i] ^ plain;
        }
        if (differences == 0)
            continue;
        preamble.channels |= 1u << channel;
        attributes |= attribute_of(channel);
        encode_channel(encoder, channel);
    }
    PUT_VALUE(code, preamble);
    bytes_put(code, encoder->frame, preamble.frame_bytes);
    bytes_put(code, encoder->bits, (encoder->bit_count + 7) / 8);
    bytes_put(code, (uint8_t[PADDING]){0}, PADDING);
    arrfree(order);
    free(encoder);
    return attributes;
}

typedef struct {
    const uint8_t *bytes;
    size_t position, count;
} Bits;

// At least the next 57.
static uint64_t peek_bits(const Bits *bits)
{
    uint64_t word;
    memcpy(&word, bits->bytes + bits->position / 8, sizeof word);
    return word >> bits->position % 8;
}

static uint64_t take_bits(Bits *bits, uint32_t count)
{
    const uint64_t value = peek_bits(bits) & ((UINT64_C(1) << count) - 1);
    bits->position += count;
    return value;
}

static bool decode_channel(Model *model, Bits *source, uint32_t channel, Vertex *vertices)
{
    Bits bits = *source;
    uint32_t orders[2];
    for (int kind = 0; kind < 2; kind++)
        orders[kind] = (uint32_t)take_bits(&bits, ORDER_BITS);
    for (uint32_t i = 0; i < model->count && bits.position <= bits.count; i++) {
        const uint32_t order = orders[kind_of(model, i)];
        const uint32_t zeros =
            (uint32_t)__builtin_ctzll(peek_bits(&bits) | UINT64_C(1) << (32 - order));
        bits.position += zeros + 1;
        const uint32_t folded =
            (uint32_t)(take_bits(&bits, order + zeros) + (((UINT64_C(1) << zeros) - 1) << order));
        model->values[i] = expected(model, i, channel) + (folded >> 1 ^ (0 - (folded & 1)));
    }
    *source = bits;
    if (bits.position > bits.count)
        return false;
    model_finish_channel(model, channel);
    return set_channel(vertices, model->count, channel, model->values);
}

// meshoptimizer's codec may turn a triangle, which changes the order of first use.
static bool decode_indices(const Page *page, const uint8_t *frame, size_t frame_bytes,
                           uint32_t *indices)
{
    const uint32_t count = 3 * page->triangle_count;
    uint8_t packed[MOST_INDEX_BYTES];
    const size_t bytes = ZSTD_decompress(packed, sizeof packed, frame, frame_bytes);
    if (ZSTD_isError(bytes) ||
        meshopt_decodeIndexBuffer(indices, count, sizeof *indices, packed, bytes) != 0)
        return false;
    uint16_t numbers[MAX_PAGE_CORNERS] = {0}, used = 0; // plus 1
    for (uint32_t i = 0; i < count; i++) {
        if (indices[i] >= page->vertex_count)
            return false;
        if (numbers[indices[i]] == 0)
            numbers[indices[i]] = ++used;
        indices[i] = numbers[indices[i]] - 1u;
    }
    return true;
}

bool page_decode(const Page *page, const uint8_t *code, PageContent *content)
{
    ByteReader reader = {.next = code, .left = page->bytes};
    Preamble preamble;
    TAKE_VALUE(&reader, preamble);
    if (reader.failed || (uint64_t)preamble.frame_bytes + PADDING > reader.left ||
        !decode_indices(page, reader.next, preamble.frame_bytes, content->indices))
        return false;
    Bits bits = {reader.next + preamble.frame_bytes, 0,
                 8 * (reader.left - preamble.frame_bytes - PADDING)};
    Model model;
    model_start(&model, page->vertex_count);
    bool ok = predict(content->indices, 3 * page->triangle_count, model.count, model.predictions);
    for (uint32_t i = 0; i < model.count; i++)
        content->vertices[i] = PLAIN;
    for (uint32_t channel = 0; ok && channel < CHANNELS; channel++)
        if (preamble.channels >> channel & 1)
            ok = decode_channel(&model, &bits, channel, content->vertices);
    return ok;
}
