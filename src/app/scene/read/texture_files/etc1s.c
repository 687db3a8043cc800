// Basis Universal's ETC1S, from the KTX 2.0 specification's appendices on BasisLZ.
//
// A block is two indices into codebooks that all levels share. Its endpoint gives four colours, and
// its selector picks one of them for each pixel. A level has a slice of blocks for colour, and may
// have a second, grey one for alpha.
#include "app/scene/read/texture_files/etc1s.h"

#include "app/scene/read/texture_files/huffman.h"
#include "base/memory.h"
#include "lib/scene/blocks/blocks.h"

enum { HEADER_BYTES = 20, LEVEL_BYTES = 20, REFERS_TO_EARLIER_FRAME = 2 };
enum { FROM_LEFT, FROM_ABOVE, FROM_ABOVE_LEFT, FROM_DELTA }; // where a block's endpoint comes from
enum { REPEAT_PREDICTIONS = 256, LONG_SELECTOR_RUN = 63, SHORTEST_RUN = 3, MOST_HISTORY = 1 << 13 };

typedef struct {
    uint8_t colors[4][4];
} Endpoint;

typedef struct {
    uint32_t endpoint_count, selector_count, history_size;
    Endpoint *endpoints;
    uint32_t *selectors; // 2 bits a pixel
    Huffman predictions, endpoint_deltas, selector_symbols, selector_runs;
} Codebooks;

typedef struct {
    uint16_t endpoint, selector;
} Block;

typedef struct {
    const Codebooks *books;
    BitStream stream;
    uint32_t predictions, prediction_run, selector_run;
    uint16_t history[MOST_HISTORY]; // selectors that were used lately
    uint32_t history_next;
} Slice;

// ETC1's intensity tables move a base colour towards black and white.
static Endpoint endpoint_of(const uint32_t base[3], uint32_t intensity)
{
    static const int steps[8][2] = {{2, 8},   {5, 17},  {9, 29},   {13, 42},
                                    {18, 60}, {24, 80}, {33, 106}, {47, 183}};
    const int *step = steps[intensity], moves[4] = {-step[1], -step[0], step[0], step[1]};
    Endpoint endpoint;
    for (int i = 0; i < 4; i++) {
        for (int channel = 0; channel < 3; channel++) {
            const int value = (int)(base[channel] << 3 | base[channel] >> 2) + moves[i];
            endpoint.colors[i][channel] = (uint8_t)MIN(MAX(value, 0), 255);
        }
        endpoint.colors[i][3] = 255;
    }
    return endpoint;
}

// Each is stored as differences from the last. A channel's last value says which table codes it.
static bool read_endpoints(Codebooks *books, Span bytes)
{
    BitStream stream = {.bytes = bytes};
    Huffman *tables = reallocate(NULL, 4 * sizeof *tables);
    for (int i = 0; i < 4; i++)
        read_huffman(&stream, &tables[i]);
    const bool is_grey = read_bits(&stream, 1);

    uint32_t base[3] = {16, 16, 16}, intensity = 0;
    for (uint32_t i = 0; i < books->endpoint_count && !stream.damaged; i++) {
        intensity = (intensity + read_symbol(&stream, &tables[3])) % 8;
        for (int channel = 0; channel < 3; channel++) {
            const Huffman *table = &tables[(base[channel] >= 10) + (base[channel] >= 22)];
            base[channel] = is_grey && channel > 0
                                ? base[0]
                                : (base[channel] + read_symbol(&stream, table)) % 32;
        }
        books->endpoints[i] = endpoint_of(base, intensity);
    }
    free(tables);
    return !stream.damaged;
}

// Each is stored as it is, or as the bits that differ from the last.
static bool read_selectors(Codebooks *books, Span bytes)
{
    BitStream stream = {.bytes = bytes};
    if (read_bits(&stream, 2) != 0)
        return false;
    const bool is_raw = read_bits(&stream, 1);
    Huffman changes;
    if (!is_raw)
        read_huffman(&stream, &changes);
    for (uint32_t i = 0; i < books->selector_count && !stream.damaged; i++) {
        const bool is_change = !is_raw && i > 0;
        uint32_t selector = is_change ? books->selectors[i - 1] : 0;
        for (int row = 0; row < 4; row++)
            selector ^= (is_change ? read_symbol(&stream, &changes) & 255 : read_bits(&stream, 8))
                        << 8 * row;
        books->selectors[i] = selector;
    }
    return !stream.damaged;
}

static bool read_slice_tables(Codebooks *books, Span bytes)
{
    BitStream stream = {.bytes = bytes};
    read_huffman(&stream, &books->predictions);
    read_huffman(&stream, &books->endpoint_deltas);
    read_huffman(&stream, &books->selector_symbols);
    read_huffman(&stream, &books->selector_runs);
    books->history_size = read_bits(&stream, 13);
    return !stream.damaged;
}

static bool read_codebooks(Codebooks *books, const TextureFile *file)
{
    books->endpoint_count = (uint32_t)span_number(file->codebooks, 0, 2);
    books->selector_count = (uint32_t)span_number(file->codebooks, 2, 2);
    books->endpoints = allocate(books->endpoint_count, sizeof *books->endpoints);
    books->selectors = allocate(books->selector_count, sizeof *books->selectors);

    Span parts[3];
    size_t offset = HEADER_BYTES + file->level_count * LEVEL_BYTES;
    for (size_t i = 0; i < LENGTH(parts); offset += parts[i++].size)
        if (!span_part(file->codebooks, offset, span_u32(file->codebooks, 4 + 4 * i), &parts[i]))
            return false;
    return books->endpoint_count > 0 && books->selector_count > 0 &&
           read_endpoints(books, parts[0]) && read_selectors(books, parts[1]) &&
           read_slice_tables(books, parts[2]);
}

// Where the endpoints of 2x2 blocks come from, 2 bits each.
static uint8_t next_predictions(Slice *slice)
{
    if (slice->prediction_run == 0) {
        const uint32_t symbol = read_symbol(&slice->stream, &slice->books->predictions);
        if (symbol != REPEAT_PREDICTIONS) {
            slice->predictions = symbol;
            return (uint8_t)symbol;
        }
        slice->prediction_run = read_chunked(&slice->stream, 4) + SHORTEST_RUN;
    }
    slice->prediction_run--;
    return (uint8_t)slice->predictions;
}

// A symbol is a selector, or a place in the history, or starts a run of the history's first.
static uint16_t next_selector(Slice *slice)
{
    const Codebooks *books = slice->books;
    uint16_t *history = slice->history;
    if (slice->selector_run > 0) {
        slice->selector_run--;
        return history[0];
    }
    const uint32_t symbol = read_symbol(&slice->stream, &books->selector_symbols);
    if (symbol < books->selector_count) { // it enters the history's second half
        history[slice->history_next++] = (uint16_t)symbol;
        if (slice->history_next >= books->history_size)
            slice->history_next = books->history_size / 2;
        return (uint16_t)symbol;
    }
    const uint32_t place = symbol - books->selector_count;
    if (place < books->history_size) { // it moves halfway to the front
        const uint16_t selector = history[place];
        history[place] = history[place / 2];
        return history[place / 2] = selector;
    }
    slice->stream.damaged |= place > books->history_size || books->history_size == 0;
    const uint32_t run = read_symbol(&slice->stream, &books->selector_runs);
    slice->selector_run =
        (run == LONG_SELECTOR_RUN ? read_chunked(&slice->stream, 7) : run) + SHORTEST_RUN - 1;
    return history[0];
}

// `blocks` holds those before number `i`, in rows of `across`.
static uint16_t next_endpoint(Slice *slice, uint32_t from, const Block *blocks, uint32_t i,
                              uint32_t across)
{
    if (from == FROM_DELTA) {
        const uint32_t sum = (i > 0 ? blocks[i - 1].endpoint : 0u) +
                             read_symbol(&slice->stream, &slice->books->endpoint_deltas);
        return (uint16_t)(sum % slice->books->endpoint_count);
    }
    const uint32_t back = (from != FROM_LEFT ? across : 0) + (from != FROM_ABOVE);
    const bool exists = back <= i && (from == FROM_ABOVE || i % across > 0);
    slice->stream.damaged |= !exists;
    return exists ? blocks[i - back].endpoint : 0;
}

// NULL if it is damaged.
static Block *read_slice(const Codebooks *books, Span bytes, const Image *level)
{
    const uint32_t across = (level->width + 3) / 4, down = (level->height + 3) / 4;
    Slice slice = {
        .books = books, .stream = {.bytes = bytes}, .history_next = books->history_size / 2};
    Block *blocks = allocate((size_t)across * down, sizeof *blocks);
    uint8_t *predictions = allocate((across + 1) / 2, 1);
    for (uint32_t y = 0, i = 0; y < down && !slice.stream.damaged; y++)
        for (uint32_t x = 0; x < across; x++, i++) {
            if (x % 2 == 0 && y % 2 == 0)
                predictions[x / 2] = next_predictions(&slice);
            const uint32_t from = predictions[x / 2] >> (4 * (y % 2) + 2 * (x % 2)) & 3;
            blocks[i].endpoint = next_endpoint(&slice, from, blocks, i, across);
            blocks[i].selector = next_selector(&slice);
        }
    free(predictions);
    if (!slice.stream.damaged)
        return blocks;
    free(blocks);
    return NULL;
}

static const uint8_t *color_of(const Codebooks *books, Block block, int pixel)
{
    return books->endpoints[block.endpoint]
        .colors[books->selectors[block.selector] >> 2 * pixel & 3];
}

static void store_level(const Codebooks *books, const Block *colors, const Block *alphas,
                        const Image *level)
{
    for (uint32_t y = 0, i = 0; 4 * y < level->height; y++)
        for (uint32_t x = 0; 4 * x < level->width; x++, i++) {
            Tile tile;
            for (int pixel = 0; pixel < 16; pixel++) {
                memcpy(tile.pixels[pixel], color_of(books, colors[i], pixel), 4);
                if (alphas)
                    tile.pixels[pixel][3] = color_of(books, alphas[i], pixel)[1];
            }
            store_tile(level, x, y, &tile);
        }
}

static bool decode_level(const Codebooks *books, Span entry, Span bytes, const Image *level)
{
    Span color_bytes, alpha_bytes;
    if (span_u32(entry, 0) & REFERS_TO_EARLIER_FRAME ||
        !span_part(bytes, span_u32(entry, 4), span_u32(entry, 8), &color_bytes) ||
        !span_part(bytes, span_u32(entry, 12), span_u32(entry, 16), &alpha_bytes))
        return false;
    Block *colors = read_slice(books, color_bytes, level);
    Block *alphas = alpha_bytes.size ? read_slice(books, alpha_bytes, level) : NULL;
    const bool ok = colors && (alphas || !alpha_bytes.size);
    if (ok)
        store_level(books, colors, alphas, level);
    free(colors);
    free(alphas);
    return ok;
}

bool etc1s_decode(const TextureFile *file, const Image *image, Error *error)
{
    Codebooks *books = allocate(1, sizeof *books);
    bool ok = read_codebooks(books, file) || failure(error, "its ETC1S codebooks are damaged");
    for (uint32_t i = file->level_count; ok && i-- > 0;) {
        const Span entry = {file->codebooks.data + HEADER_BYTES + (size_t)i * LEVEL_BYTES,
                            LEVEL_BYTES};
        const Image level = image_level(image, i);
        ok = decode_level(books, entry, file->levels[i], &level) ||
             failure(error, "level %u is damaged", i);
    }
    free(books->endpoints);
    free(books->selectors);
    free(books);
    return ok;
}
