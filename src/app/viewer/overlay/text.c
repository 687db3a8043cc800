// The canvas's text. A character that no font has, or a control character, is written as its code
// point, <58C1>, so that any name can be read and told from another.
#include "app/viewer/overlay/canvas.h"

#include <stdarg.h>
#include <string.h>

#include "base/memory.h"
#include "base/utf8.h"

enum { LONGEST_LINE = 512, ELLIPSIS = 0x2026 }; // in characters

typedef struct {
    uint32_t characters[LONGEST_LINE], count;
    int size, width; // in pixels
} Line;

static Line line_start(const Canvas *canvas, TextStyle style)
{
    return (Line){.size = (int)canvas_pixels(canvas, style.size > 0 ? style.size : TEXT_SIZE)};
}

// False if that would make it wider than `most`.
static bool line_add(Line *line, Font *font, uint32_t character, int most)
{
    const Glyph glyph = font_glyph(font, character, line->size);
    char code[16];
    const int count = glyph.is_missing ? snprintf(code, sizeof code, "<%X>", character) : 1;
    const int width = glyph.is_missing ? count * font_advance(font, line->size) : glyph.advance;
    if (line->width + width > most || line->count + (uint32_t)count >= LONGEST_LINE)
        return false;
    for (int i = 0; i < count; i++)
        line->characters[line->count++] = glyph.is_missing ? (uint32_t)code[i] : character;
    line->width += width;
    return true;
}

// Takes as much as fits, but at least a character. Returns the rest.
static const char *line_fill(Line *line, Font *font, const char *text, int most)
{
    while (*text) {
        const char *next = text;
        const uint32_t character = utf8_next(&next, text + strnlen(text, UTF8_MOST_BYTES));
        if (!line_add(line, font, character, line->count > 0 ? most : INT32_MAX))
            break;
        text = next;
    }
    return text;
}

// Hebrew, Arabic and their neighbours.
static bool runs_leftwards(uint32_t character)
{
    return (character >= 0x590 && character <= 0x8ff) ||
           (character >= 0xfb1d && character <= 0xfdff) ||
           (character >= 0xfe70 && character <= 0xfefc);
}

// Turns each run of such words round.
static void order_for_display(Line *line)
{
    uint32_t *characters = line->characters;
    for (uint32_t first = 0; first < line->count; first++) {
        if (!runs_leftwards(characters[first]))
            continue;
        uint32_t last = first;
        for (uint32_t i = first; i < line->count; i++) {
            if (runs_leftwards(characters[i]))
                last = i;
            else if (characters[i] != ' ' && characters[i] != '_' && characters[i] != '-')
                break;
        }
        for (uint32_t left = first, right = last; left < right; left++, right--) {
            const uint32_t moved = characters[left];
            characters[left] = characters[right];
            characters[right] = moved;
        }
        first = last;
    }
}

static float line_paint(Canvas *canvas, Line *line, float x, float y, TextStyle style)
{
    order_for_display(line);
    const float baseline = canvas_pixels(canvas, y) + roundf(0.36f * (float)line->size);
    float pen = canvas_pixels(canvas, x) - (style.ends_at_x ? (float)line->width : 0);
    for (uint32_t i = 0; i < line->count; i++) {
        const Glyph glyph = font_glyph(&canvas->font, line->characters[i], line->size);
        canvas_glyph(canvas, &glyph, pen, baseline, style.color ? style.color : COLOR_TEXT);
        pen += (float)glyph.advance;
    }
    return pen / canvas->scale;
}

float canvas_text(Canvas *canvas, float x, float y, TextStyle style, const char *format, ...)
{
    char text[sizeof(Error)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    Line line = line_start(canvas, style);
    line_fill(&line, &canvas->font, text, INT32_MAX);
    return line_paint(canvas, &line, x, y, style);
}

const char *canvas_fit(Canvas *canvas, TextStyle style, const char *text, float *width)
{
    Line line = line_start(canvas, style);
    const char *rest = line_fill(&line, &canvas->font, text, (int)canvas_pixels(canvas, *width));
    *width = (float)line.width / canvas->scale;
    return rest;
}

float canvas_name(Canvas *canvas, float x, float y, TextStyle style, const char *text, float width)
{
    Font *font = &canvas->font;
    const int most = (int)canvas_pixels(canvas, width);
    Line line = line_start(canvas, style);
    if (*line_fill(&line, font, text, most)) {
        line = line_start(canvas, style);
        line_fill(&line, font, text, most - font_advance(font, line.size));
        line_add(&line, font, ELLIPSIS, INT32_MAX);
    }
    return line_paint(canvas, &line, x, y, style);
}
