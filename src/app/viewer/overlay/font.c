#include "app/viewer/overlay/font.h"

#include <math.h>

#include "base/embedded.h"
#include "base/memory.h"

enum { ATLAS_SIZE = 1024 };

void font_create(Font *font)
{
    *font = (Font){0};
    stbtt_InitFont(&font->info, (const uint8_t *)embedded_find("assets/font.ttf")->data, 0);
    glCreateTextures(GL_TEXTURE_2D, 1, &font->atlas);
    glObjectLabel(GL_TEXTURE, font->atlas, -1, "glyphs");
    glTextureStorage2D(font->atlas, 1, GL_R8, ATLAS_SIZE, ATLAS_SIZE);
}

void font_destroy(Font *font)
{
    glDeleteTextures(1, &font->atlas);
    hmfree(font->glyphs);
    fallback_fonts_free(&font->fallbacks);
}

int font_advance(const Font *font, int size)
{
    int advance = 0;
    stbtt_GetCodepointHMetrics(&font->info, '0', &advance, NULL);
    return (int)roundf((float)advance * stbtt_ScaleForMappingEmToPixels(&font->info, (float)size));
}

static void find_room(Font *font, Glyph *glyph)
{
    if (font->x + glyph->width > ATLAS_SIZE) {
        font->y += font->shelf_height;
        font->x = font->shelf_height = 0;
    }
    if (font->y + glyph->height > ATLAS_SIZE) { // full of sizes that resizing has left behind
        hmfree(font->glyphs);
        font->x = font->y = font->shelf_height = 0;
    }
    glyph->x = font->x;
    glyph->y = font->y;
    font->x += glyph->width;
    font->shelf_height = MAX(font->shelf_height, glyph->height);
}

static const stbtt_fontinfo *font_for(Font *font, uint32_t character)
{
    if (character < ' ' || (character >= 0x7f && character < 0xa0))
        return NULL;
    return stbtt_FindGlyphIndex(&font->info, (int)character) > 0
               ? &font->info
               : fallback_font_for(&font->fallbacks, character);
}

Glyph font_glyph(Font *font, uint32_t character, int size)
{
    uint64_t key = (uint64_t)size << 32 | character;
    const KnownGlyph *known = hmgetp_null(font->glyphs, key);
    if (known)
        return known->value;

    const stbtt_fontinfo *info = font_for(font, character);
    if (!info)
        return (Glyph){.is_missing = true};
    const float scale = stbtt_ScaleForMappingEmToPixels(info, (float)size);
    Glyph glyph = {0};
    stbtt_GetCodepointHMetrics(info, (int)character, &glyph.advance, NULL);
    glyph.advance = (int)roundf((float)glyph.advance * scale);
    uint8_t *pixels = stbtt_GetCodepointBitmap(info, scale, scale, (int)character, &glyph.width,
                                               &glyph.height, &glyph.left, &glyph.top);
    if (info == &font->info && character >= 0x300 && character <= 0x36f) { // a combining accent
        glyph.left -= glyph.advance;
        glyph.advance = 0;
    }
    if (pixels && MAX(glyph.width, glyph.height) <= ATLAS_SIZE) {
        find_room(font, &glyph);
        glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
        glTextureSubImage2D(font->atlas, 0, glyph.x, glyph.y, glyph.width, glyph.height, GL_RED,
                            GL_UNSIGNED_BYTE, pixels);
        glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
    }
    stbtt_FreeBitmap(pixels, NULL);
    hmput(font->glyphs, key, glyph);
    return glyph;
}
