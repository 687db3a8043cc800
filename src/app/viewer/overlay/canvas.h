// Boxes and text over a picture, gathered and then drawn by one call. Places are in points from the
// top left, and land on whole pixels.
#pragma once

#include "app/viewer/overlay/font.h"
#include "base/grouped.h"
#include "lib/gpu/programs.h"

// sRGB, as 0xRRGGBB. The top byte is transparency.
typedef uint32_t Color;

enum {
    COLOR_TEXT = 0xf0f3f8,
    COLOR_DIM = 0x9aa6ba,
    COLOR_OFF = 0x5f6b80,
    COLOR_ACCENT = 0x4fe3c1,
    COLOR_ALARM = 0xff8a8a,
    COLOR_WELL = 0x242c3d,
    COLOR_PANEL = 0x0f0e121d,
};

// In points. A column is a character's width at TEXT_SIZE.
enum { TEXT_SIZE = 13, COLUMN = 8, LINE_HEIGHT = 18, MARGIN = 16, PADDING = 14 };

typedef struct {
    float x, y, width, height;
} Area;

typedef struct {
    Color color; // 0 for COLOR_TEXT
    float size;  // 0 for TEXT_SIZE
    bool ends_at_x;
} TextStyle;

typedef struct Quad Quad;

typedef struct {
    Programs *programs;
    Font font;
    GLuint vertex_array, buffer;
    Quad *quads;
    uint32_t pixel_width, pixel_height;
    float scale;         // pixels to a point
    float width, height; // in points
} Canvas;

void canvas_create(Canvas *canvas, Programs *programs);
void canvas_destroy(Canvas *canvas);

void canvas_begin(Canvas *canvas, uint32_t width, uint32_t height, float scale);
void canvas_draw(Canvas *canvas, GLuint framebuffer);

void canvas_box(Canvas *canvas, Area area, float radius, Color color);

// `y` is the middle of the line. Returns where the text ends.
float canvas_text(Canvas *canvas, float x, float y, TextStyle style, const char *format, ...)
    PRINTF_LIKE(5);

// A panel's size is known only when it is filled. So it is begun, which keeps its place under what
// follows, and ended with its area.
uint32_t canvas_begin_panel(Canvas *canvas);
void canvas_end_panel(Canvas *canvas, uint32_t panel, Area area);
