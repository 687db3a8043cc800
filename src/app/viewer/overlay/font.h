// The embedded monospaced font. Glyphs are drawn into an atlas when first used, at the size in
// pixels at which they are shown, so text is as sharp as the screen.
#pragma once

#include "app/viewer/overlay/fallback_fonts.h"
#include "lib/gpu/context.h"

typedef struct {
    int x, y, width, height; // in the atlas
    int left, top;           // from the pen, which is on the baseline
    int advance;
    bool is_missing; // from every font so far; so is a control character
} Glyph;

typedef struct {
    uint64_t key;
    Glyph value;
} KnownGlyph;

typedef struct {
    stbtt_fontinfo info;
    FallbackFonts fallbacks;
    GLuint atlas;
    KnownGlyph *glyphs;     // an stb_ds hash map
    int x, y, shelf_height; // the next free place
} Font;

void font_create(Font *font);
void font_destroy(Font *font);

// `size` is the em's height. Both are in pixels.
int font_advance(const Font *font, int size);
Glyph font_glyph(Font *font, uint32_t character, int size);
