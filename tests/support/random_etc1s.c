// Writes random ETC1S, and works out beside each symbol what it means.
#include <string.h>

#include "base/memory.h"
#include "support/texture_files.h"

enum { ENDPOINTS = 8, SELECTORS = 20, HISTORY = 8 };

// The lengths of the codes. Those of the selectors are too long for the decoder's quick table.
enum { PREDICTION_BITS = 9, DELTA_BITS = 3, SELECTOR_BITS = 11, RUN_BITS = 6 };

typedef struct {
    uint32_t base[ENDPOINTS][3], intensity[ENDPOINTS], selectors[SELECTORS];
} Books;

// A table of 2^length symbols, in which each symbol is its own code.
static void write_table(BitWriter *out, uint32_t length)
{
    const uint32_t order[] = {17, 18, 19, 20, 0,  8, 7,  9, 6,  10, 5,
                              11, 4,  12, 3,  13, 2, 14, 1, 15, 16};
    write_bits(out, 1u << length, 14);
    write_bits(out, LENGTH(order), 5);
    for (size_t i = 0; i < LENGTH(order); i++)
        write_bits(out, order[i] == length || order[i] == 20, 3);
    write_bits(out, 0, 1);
    for (uint32_t left = (1u << length) - 1; left > 0;) {
        const uint32_t run = left < 7 ? 1 : MIN(left, 134);
        write_bits(out, run > 1, 1);
        write_bits(out, run - 7, run > 1 ? 7 : 0);
        left -= run;
    }
}

static void write_symbol(BitWriter *out, uint32_t symbol, uint32_t length)
{
    while (length-- > 0)
        write_bits(out, symbol >> length, 1);
}

static void write_endpoints(BitWriter *out, Random *random, Books *books, bool grey)
{
    const uint32_t lengths[4] = {5, 6, 7, 3}; // each differs, so that a wrong table shows
    for (int i = 0; i < 4; i++)
        write_table(out, lengths[i]);
    write_bits(out, grey, 1);
    for (int i = 0; i < ENDPOINTS; i++) {
        books->intensity[i] = random_below(random, 8);
        write_symbol(out, (books->intensity[i] - (i ? books->intensity[i - 1] : 0)) & 7, 3);
        for (int channel = 0; channel < 3; channel++) {
            const uint32_t last = i ? books->base[i - 1][channel] : 16;
            books->base[i][channel] =
                grey && channel ? books->base[i][0] : random_below(random, 32);
            if (!grey || channel == 0)
                write_symbol(out, (books->base[i][channel] - last) & 31,
                             lengths[last <= 9    ? 0
                                     : last <= 21 ? 1
                                                  : 2]);
        }
    }
}

static void write_selectors(BitWriter *out, Random *random, Books *books, bool raw)
{
    write_bits(out, raw ? 4 : 0, 3);
    if (!raw)
        write_table(out, 8);
    for (int i = 0; i < SELECTORS; i++) {
        books->selectors[i] = random_bits(random);
        if (raw || i == 0)
            write_bits(out, books->selectors[i], 32);
        for (int row = 0; !raw && i > 0 && row < 4; row++)
            write_symbol(out, (books->selectors[i] ^ books->selectors[i - 1]) >> 8 * row, 8);
    }
}

typedef struct {
    BitWriter *out;
    Random *random;
    uint32_t predictions, prediction_run;
    uint32_t history[HISTORY], rover, selector_run;
} SliceWriter;

// Blocks on the top and left edges have no neighbours to copy from. `left` counts the groups to the
// end of the row, which a run must not pass.
static uint32_t write_predictions(SliceWriter *slice, bool on_edge, uint32_t left)
{
    if (slice->prediction_run > 0) {
        slice->prediction_run--;
    } else if (!on_edge && left >= 3 && random_below(slice->random, 4) == 0) {
        const uint32_t extra = random_below(slice->random, MIN(left - 2, 256));
        write_symbol(slice->out, 256, PREDICTION_BITS);
        write_bits(slice->out, extra % 16 | (extra > 15 ? 16 : 0) | extra / 16 << 5,
                   extra > 15 ? 10 : 5);
        slice->prediction_run = extra + 2;
    } else {
        slice->predictions = random_below(slice->random, 256) | (on_edge ? 0x3f : 0);
        write_symbol(slice->out, slice->predictions, PREDICTION_BITS);
    }
    return slice->predictions;
}

static uint32_t write_selector(SliceWriter *slice, uint32_t blocks_left)
{
    const uint32_t kind = random_below(slice->random, 8),
                   place = random_below(slice->random, HISTORY);
    if (slice->selector_run > 0) {
        slice->selector_run--;
        return slice->history[0];
    }
    if (kind == 0 && blocks_left > HISTORY + 3) {
        write_symbol(slice->out, SELECTORS + HISTORY, SELECTOR_BITS);
        write_symbol(slice->out, place % 2 ? 63 : place, RUN_BITS);
        write_bits(slice->out, place, place % 2 ? 8 : 0);
        slice->selector_run = place + 2;
        return slice->history[0];
    }
    if (kind < 4) {
        write_symbol(slice->out, SELECTORS + place, SELECTOR_BITS);
        const uint32_t used = slice->history[place];
        slice->history[place] = slice->history[place / 2];
        slice->history[place / 2] = used;
        return used;
    }
    const uint32_t selector = random_below(slice->random, SELECTORS);
    write_symbol(slice->out, selector, SELECTOR_BITS);
    slice->history[HISTORY / 2 + slice->rover++ % (HISTORY / 2)] = selector;
    return selector;
}

static uint8_t channel_value(const Books *books, uint32_t endpoint, uint32_t selector,
                             uint32_t pixel, int channel)
{
    const int near[] = {2, 5, 9, 13, 18, 24, 33, 47}, far[] = {8, 17, 29, 42, 60, 80, 106, 183};
    const uint32_t pick = books->selectors[selector] >> 2 * pixel & 3;
    const int step = (pick % 3 ? near : far)[books->intensity[endpoint]];
    const int value = (int)(books->base[endpoint][channel] * 33 / 4) + (pick < 2 ? -step : step);
    return (uint8_t)MAX(MIN(value, 255), 0);
}

// Returns its size in bytes.
static uint32_t write_slice(BitWriter *out, Random *random, const Books *books,
                            const uint32_t size[2], bool is_alpha, uint8_t *pixels)
{
    const uint32_t across = (size[0] + 3) / 4, down = (size[1] + 3) / 4,
                   start = count_of(out->bytes);
    SliceWriter slice = {.out = out, .random = random};
    uint32_t *endpoints = allocate((size_t)across * down, 4), *groups = allocate(across, 4),
             last = 0;
    for (uint32_t i = 0; i < across * down; i++) {
        const uint32_t x = i % across, y = i / across;
        if (x % 2 == 0 && y % 2 == 0)
            groups[x / 2] = write_predictions(&slice, x == 0 || y == 0, (across - x + 1) / 2);
        const uint32_t from = groups[x / 2] >> 2 * (x % 2 + y % 2 * 2) & 3;
        endpoints[i] = from == 3 ? random_below(random, ENDPOINTS)
                                 : endpoints[i - (uint32_t[]){1, across, across + 1}[from]];
        if (from == 3)
            write_symbol(out, (endpoints[i] - last) % ENDPOINTS, DELTA_BITS);
        last = endpoints[i];
        const uint32_t selector = write_selector(&slice, across * down - i);
        for (uint32_t pixel = 0; pixel < 16; pixel++) {
            const size_t column = 4 * x + pixel % 4, row = 4 * y + pixel / 4;
            for (int channel = is_alpha ? 3 : 0;
                 column < size[0] && row < size[1] && channel < 3 + is_alpha; channel++)
                pixels[4 * (row * size[0] + column) + (size_t)channel] =
                    channel_value(books, last, selector, pixel, is_alpha ? 1 : channel);
        }
    }
    free(endpoints);
    free(groups);
    write_bits(out, 0, -(uint32_t)out->count % 8);
    return count_of(out->bytes) - start;
}

Ktx2 random_etc1s(Random *random, uint32_t width, uint32_t height, uint32_t levels, bool alpha,
                  uint8_t **pixels)
{
    Books books;
    BitWriter parts[3] = {0}, global = {0};
    write_endpoints(&parts[0], random, &books, random_below(random, 4) == 0);
    write_selectors(&parts[1], random, &books, random_below(random, 2));
    for (int i = 0; i < 4; i++)
        write_table(&parts[2],
                    (uint32_t[]){PREDICTION_BITS, DELTA_BITS, SELECTOR_BITS, RUN_BITS}[i]);
    write_bits(&parts[2], HISTORY, 13);
    write_bits(&global, SELECTORS << 16 | ENDPOINTS, 32);
    for (int i = 0; i < 4; i++)
        write_bits(&global, i < 3 ? count_of(parts[i].bytes) : 0, 32);

    Ktx2 ktx2 = {.width = width,
                 .height = height,
                 .model = MODEL_ETC1S,
                 .scheme = SCHEME_BASIS_LZ,
                 .channels = {0, alpha ? 15 : 0}};
    for (uint32_t level = 0; level < levels; level++) {
        const uint32_t size[2] = {MAX(width >> level, 1), MAX(height >> level, 1)};
        const size_t bytes = (size_t)4 * size[0] * size[1];
        uint8_t *into = arraddnptr(*pixels, bytes);
        memset(into, 255, bytes);
        BitWriter out = {0};
        const uint32_t color_bytes = write_slice(&out, random, &books, size, false, into);
        const uint32_t alpha_bytes =
            alpha ? write_slice(&out, random, &books, size, true, into) : 0;
        const uint32_t entry[] = {0, 0, color_bytes, alpha ? color_bytes : 0, alpha_bytes};
        for (size_t i = 0; i < LENGTH(entry); i++)
            write_bits(&global, entry[i], 32);
        ktx2.levels[level] = out.bytes;
    }
    for (int i = 0; i < 3; i++) {
        for (uint32_t at = 0; at < count_of(parts[i].bytes); at++)
            write_bits(&global, parts[i].bytes[at], 8);
        arrfree(parts[i].bytes);
    }
    ktx2.codebooks = global.bytes;
    return ktx2;
}
