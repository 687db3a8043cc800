// What the panels are made of. Each paints itself and leaves a Control on the canvas, which
// viewer/mouse.c acts on.
#pragma once

#include "app/viewer/overlay/canvas.h"

enum { SWITCH_HEIGHT = 21, ROW_HEIGHT = 18 };

// A click on it presses its key.
typedef struct {
    const char *label;
    char key;
    bool on;
} Switch;

// In rows of `columns`, from the top left of `area`, across its width. Returns where they end.
float paint_switches(Canvas *canvas, const Switch *switches, uint32_t count, uint32_t columns,
                     Area area);

// Lights up under the pointer.
void paint_target(Canvas *canvas, ControlKind kind, uint32_t value, Area area);

typedef struct {
    const char *label;
    float share; // of its track, from 0 to 1
    bool is_off;
    char value[24];
} SliderFace;

void paint_slider(Canvas *canvas, const SliderFace *face, uint32_t slider, Area area);

typedef enum { LIST_COMMANDS, LIST_FOUND, LIST_COUNT } List;

// In rows.
typedef struct {
    uint32_t first, shown, total;
} Scroll;

// Fits `scroll` to `total` rows in the area, and paints a bar right of it if some are out of sight.
// Returns the height of the rows that are shown.
float paint_scrolling(Canvas *canvas, List list, Scroll *scroll, uint32_t total, Area area);

// As far as there are rows.
void scroll_to(Scroll *scroll, double first);
