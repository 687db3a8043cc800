// The embedded monospaced font. Glyphs are drawn into an atlas when first used, at the size in
// pixels at which they are shown, so text is as sharp as the screen.
#pragma once

#include <stb/stb_truetype.h>

#include "lib/gpu/context.h"

typedef struct {
    int x, y, width, height; // in the atlas
    int left, top;           // from the pen, which is on the baseline
} Glyph;

typedef struct {
    uint64_t key;
    Glyph value;
} KnownGlyph;

typedef struct {
    stbtt_fontinfo info;
    GLuint atlas;
    KnownGlyph *glyphs;     // an stb_ds hash map
    int x, y, shelf_height; // the next free place
} Font;

void font_create(Font *font);
void font_destroy(Font *font);

// `size` is the em's height. Both are in pixels.
int font_advance(const Font *font, int size);
Glyph font_glyph(Font *font, uint32_t character, int size);

// Steps over one character of UTF-8. Bytes that are not UTF-8 give some other character.
uint32_t next_character(const char **text);
uint32_t count_characters(const char *text);
