// BasisLZ's streams of bits and their canonical Huffman codes, from the KTX 2.0 specification's
// "BasisLZ/ETC1S Bitstream Specification".
#pragma once

#include "app/scene/read/texture_files/texture_file.h"

// A fault sticks, and reading goes on with harmless values, so a caller may look once in a while.
typedef struct {
    Span bytes;
    size_t position; // in bits, from the lowest of the first byte
    bool damaged;
} BitStream;

uint32_t read_bits(BitStream *stream, uint32_t count); // up to 16

// A number in chunks of `chunk_bits`, each with one more bit that says whether another follows.
uint32_t read_chunked(BitStream *stream, uint32_t chunk_bits);

enum { HUFFMAN_MOST_SYMBOLS = 1 << 14, HUFFMAN_LONGEST = 16, HUFFMAN_QUICK_BITS = 10 };

typedef struct {
    uint16_t count_of_length[HUFFMAN_LONGEST + 1];
    uint16_t symbols[HUFFMAN_MOST_SYMBOLS]; // in the order of their codes
    struct {
        uint16_t symbol, length;
    } quick[1 << HUFFMAN_QUICK_BITS]; // by the stream's next bits; no length if the code is longer
} Huffman;

void read_huffman(BitStream *stream, Huffman *table);
uint32_t read_symbol(BitStream *stream, const Huffman *table);
