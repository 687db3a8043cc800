#include "app/scene/read/texture_files/huffman.h"

#include "base/memory.h"

// At least the next 16 bits, with zeros past the end.
static uint32_t peek(const BitStream *stream)
{
    const size_t at = stream->position / 8, size = stream->bytes.size;
    const uint64_t word = at + 4 <= size ? span_u32(stream->bytes, at)
                                         : span_number(stream->bytes, at, size - MIN(at, size));
    return (uint32_t)word >> stream->position % 8;
}

static void skip(BitStream *stream, uint32_t count)
{
    stream->position += count;
    stream->damaged |= stream->position > 8 * stream->bytes.size;
}

uint32_t read_bits(BitStream *stream, uint32_t count)
{
    const uint32_t value = peek(stream) & ((1u << count) - 1);
    skip(stream, count);
    return value;
}

uint32_t read_chunked(BitStream *stream, uint32_t chunk_bits)
{
    uint32_t value = 0;
    for (uint32_t shift = 0; shift < 32; shift += chunk_bits) {
        value |= read_bits(stream, chunk_bits) << shift;
        if (!read_bits(stream, 1))
            return value;
    }
    stream->damaged = true;
    return 0;
}

// A code's first bit is its highest, but the stream's first bit is its lowest.
static void add_quick(Huffman *table, uint32_t symbol, uint32_t code, uint32_t length)
{
    uint32_t reversed = 0;
    for (uint32_t bit = 0; bit < length; bit++)
        reversed = reversed << 1 | (code >> bit & 1);
    for (uint32_t i = reversed; i < LENGTH(table->quick); i += 1u << length) {
        table->quick[i].symbol = (uint16_t)symbol;
        table->quick[i].length = (uint16_t)length;
    }
}

// Codes count up, from the shortest. False if there are more than their lengths have room for.
static bool assign_codes(Huffman *table, const uint8_t *lengths, uint32_t count)
{
    memset(table->count_of_length, 0, sizeof table->count_of_length);
    memset(table->quick, 0, sizeof table->quick);
    uint32_t code = 0, assigned = 0;
    for (uint32_t length = 1; length <= HUFFMAN_LONGEST; length++, code *= 2)
        for (uint32_t symbol = 0; symbol < count; symbol++) {
            if (lengths[symbol] != length)
                continue;
            if (code >> length)
                return false;
            if (length <= HUFFMAN_QUICK_BITS)
                add_quick(table, symbol, code, length);
            table->symbols[assigned++] = (uint16_t)symbol;
            table->count_of_length[length]++;
            code++;
        }
    return true;
}

uint32_t read_symbol(BitStream *stream, const Huffman *table)
{
    const uint32_t next = peek(stream), quick = next % LENGTH(table->quick);
    if (table->quick[quick].length) {
        skip(stream, table->quick[quick].length);
        return table->quick[quick].symbol;
    }
    uint32_t rank = 0, shorter = 0; // among the codes of this length; how many codes are shorter
    for (uint32_t length = 1; length <= HUFFMAN_LONGEST; length++) {
        rank = 2 * rank + (next >> (length - 1) & 1);
        if (rank < table->count_of_length[length]) {
            skip(stream, length);
            return table->symbols[shorter + rank];
        }
        rank -= table->count_of_length[length];
        shorter += table->count_of_length[length];
    }
    stream->damaged = true;
    return 0;
}

// Symbols past the longest length stand for a run of zeros, or of the last length.
static void read_lengths(BitStream *stream, const Huffman *table, uint8_t *lengths, uint32_t count)
{
    static const struct {
        uint8_t bits, least;
        bool repeats;
    } runs[] = {{3, 3, false}, {7, 11, false}, {2, 3, true}, {7, 7, true}};
    for (uint32_t i = 0; i < count && !stream->damaged;) {
        const uint32_t symbol = read_symbol(stream, table);
        if (symbol <= HUFFMAN_LONGEST) {
            lengths[i++] = (uint8_t)symbol;
            continue;
        }
        const uint32_t kind = symbol - HUFFMAN_LONGEST - 1;
        const uint32_t run = runs[kind].least + read_bits(stream, runs[kind].bits);
        const uint8_t length = runs[kind].repeats && i > 0 ? lengths[i - 1] : 0;
        stream->damaged |= run > count - i || (runs[kind].repeats && length == 0);
        memset(lengths + i, length, MIN(run, count - i));
        i += run;
    }
}

// The lengths of the table's codes are themselves stored with a small table.
void read_huffman(BitStream *stream, Huffman *table)
{
    static const uint8_t order[] = {17, 18, 19, 20, 0,  8, 7,  9, 6,  10, 5,
                                    11, 4,  12, 3,  13, 2, 14, 1, 15, 16};
    uint8_t lengths[HUFFMAN_MOST_SYMBOLS] = {0};
    const uint32_t count = read_bits(stream, 14);
    if (count > 0) {
        uint8_t small_lengths[LENGTH(order)] = {0};
        const uint32_t stored = read_bits(stream, 5);
        for (uint32_t i = 0; i < MIN(stored, LENGTH(order)); i++)
            small_lengths[order[i]] = (uint8_t)read_bits(stream, 3);
        stream->damaged |=
            !assign_codes(table, small_lengths, LENGTH(order)) || stored > LENGTH(order);
        read_lengths(stream, table, lengths, count);
    }
    stream->damaged |= !assign_codes(table, lengths, count);
}
