#include "base/utf8.h"

uint32_t utf8_next(const char **text, const char *end)
{
    static const uint32_t LEAST[] = {0, 0x80, 0x800, 0x10000}; // by the bytes that follow
    const uint8_t lead = (uint8_t)(*text)[0];
    const char *next = ++*text;
    if (lead < 0x80)
        return lead;
    const int following = lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : 1;
    if (lead < 0xc0 || lead >= 0xf8 || end - next < following)
        return REPLACEMENT_CHARACTER;
    uint32_t character = lead & 0x3fu >> following;
    for (int i = 0; i < following; i++) {
        if (((uint8_t)next[i] & 0xc0) != 0x80)
            return REPLACEMENT_CHARACTER;
        character = character << 6 | ((uint8_t)next[i] & 0x3f);
    }
    if (character < LEAST[following] || character > 0x10ffff || character >> 11 == 0xd800 >> 11)
        return REPLACEMENT_CHARACTER;
    *text += following;
    return character;
}

uint32_t utf8_encode(uint32_t character, char bytes[UTF8_MOST_BYTES])
{
    static const uint8_t LEADS[] = {0, 0xc0, 0xe0, 0xf0};
    const uint32_t following = character >= 0x10000 ? 3
                               : character >= 0x800 ? 2
                                                    : character >= 0x80;
    for (uint32_t i = following; i > 0; i--, character >>= 6)
        bytes[i] = (char)(0x80 | (character & 0x3f));
    bytes[0] = (char)(LEADS[following] | character);
    return following + 1;
}
