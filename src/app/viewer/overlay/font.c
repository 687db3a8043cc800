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

Glyph font_glyph(Font *font, uint32_t character, int size)
{
    uint64_t key = (uint64_t)size << 32 | character;
    const KnownGlyph *known = hmgetp_null(font->glyphs, key);
    if (known)
        return known->value;

    Glyph glyph = {0};
    const float scale = stbtt_ScaleForMappingEmToPixels(&font->info, (float)size);
    uint8_t *pixels =
        stbtt_GetCodepointBitmap(&font->info, scale, scale, (int)character, &glyph.width,
                                 &glyph.height, &glyph.left, &glyph.top);
    if (pixels) {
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

uint32_t next_character(const char **text)
{
    const uint8_t first = (uint8_t) * (*text)++;
    int more = (first >= 0xc0) + (first >= 0xe0) + (first >= 0xf0);
    uint32_t character = more ? first & (0x3fu >> more) : first;
    for (; more > 0 && (**text & 0xc0) == 0x80; more--)
        character = character << 6 | (*(*text)++ & 0x3f);
    return character;
}

uint32_t count_characters(const char *text)
{
    uint32_t count = 0;
    for (; *text; count++)
        next_character(&text);
    return count;
}
