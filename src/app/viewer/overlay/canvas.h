// Boxes and text over a picture, gathered and then drawn by one call. Places are in points from the
// top left, and land on whole pixels.
#pragma once

#include "app/viewer/overlay/font.h"
#include "base/grouped.h"
#include "base/maths.h"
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
    COLOR_HOVER = 0x38445e,
    COLOR_CHOSEN = 0x14505c,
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

// What a Control's value is follows each.
typedef enum {
    CONTROL_NONE,
    CONTROL_PANEL,        // it only keeps the pointer from the scene
    CONTROL_KEY,          // the key that a click presses
    CONTROL_MENU,         // a Menu
    CONTROL_METHOD,       // an index in METHODS
    CONTROL_VIEW,         // a Show
    CONTROL_SLIDER,       // a Slider
    CONTROL_LIST,         // a List, for the wheel
    CONTROL_SCROLL_BAR,   // a List
    CONTROL_OBJECT,       // an object to select, or NO_OBJECT
    CONTROL_BATCH,        // the same, to outline with all of its batch
    CONTROL_FOUND,        // an index in the finder's list
    CONTROL_SHOW_COMMAND, // that of the selection
} ControlKind;

// A slider's or a scroll bar's area reaches this far past both ends of its travel.
enum { GRIP_MARGIN = 8 };

// A part of the overlay that the mouse can work.
typedef struct {
    ControlKind kind;
    uint32_t value;
    Area area;
    uint32_t layer; // higher ones cover lower ones
} Control;

typedef struct Quad Quad;

typedef struct {
    Programs *programs;
    Font font;
    GLuint vertex_array, buffer;
    Quad *quads;
    Control *controls; // they last until the next canvas_begin
    Control hovered;   // which the caller sets, from those
    uint32_t pixel_width, pixel_height;
    float scale;         // pixels to a point
    float width, height; // in points
} Canvas;

void canvas_create(Canvas *canvas, Programs *programs);
void canvas_destroy(Canvas *canvas);

void canvas_begin(Canvas *canvas, uint32_t width, uint32_t height, float scale);
void canvas_draw(Canvas *canvas, GLuint framebuffer);

// Whole ones.
float canvas_pixels(const Canvas *canvas, float points);

// The pen and the baseline are in pixels.
void canvas_glyph(Canvas *canvas, const Glyph *glyph, float pen, float baseline, Color color);

void canvas_box(Canvas *canvas, Area area, float radius, Color color);

// `y` is the middle of the line. Returns where the text ends.
float canvas_text(Canvas *canvas, float x, float y, TextStyle style, const char *format, ...)
    PRINTF_LIKE(5);

// For text of any length. What does not fit the width becomes an ellipsis.
float canvas_name(Canvas *canvas, float x, float y, TextStyle style, const char *text, float width);

// Returns what is left of the text after a line of that width, and sets the width to the line's.
const char *canvas_fit(Canvas *canvas, TextStyle style, const char *text, float *width);

// Returns whether the pointer is on it.
bool canvas_control(Canvas *canvas, ControlKind kind, uint32_t value, Area area);

// The topmost of a kind, or with CONTROL_NONE of any kind. Zeros if there is none.
Control canvas_control_at(const Canvas *canvas, vec2s point, ControlKind kind);

// A panel's size is known only when it is filled. So it is begun, which keeps its place under what
// follows, and ended with its area.
uint32_t canvas_begin_panel(Canvas *canvas);
void canvas_end_panel(Canvas *canvas, uint32_t panel, Area area);

// The same for one with controls, which keeps the pointer from the scene. It reaches from the top
// of `room` down to `bottom`, which it returns.
float canvas_end_panel_at(Canvas *canvas, uint32_t panel, Area room, float bottom);

static inline Area area_padded(Area area)
{
    return (Area){area.x + PADDING, area.y + PADDING, area.width - 2 * PADDING,
                  area.height - 2 * PADDING};
}
