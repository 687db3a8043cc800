// The parts of the overlay. Each only adds to the canvas.
#pragma once

#include "app/inspect/explanation.h"
#include "app/viewer/finder.h"
#include "app/viewer/overlay/history.h"
#include "app/viewer/overlay/widgets.h"

enum {
    FRAME_PANEL_WIDTH = 2 * PADDING + 3 * HISTORY_LENGTH,
    SIDE_PANEL_WIDTH = 2 * PADDING + 56 * COLUMN,
    SLIDERS_WIDTH = 260,
    PANEL_GAP = 8,
};

typedef enum { MENU_NONE, MENU_METHODS, MENU_VIEWS } Menu;

static inline bool settings_are_core(const Settings *settings)
{
    return settings->method == &MULTIDRAW && settings->cull == CULL_CORE && !settings->shadows;
}

// At the top left: the draw calls, the switches, the funnel of objects and the times.
void paint_frame_panel(Canvas *canvas, const History *history, const Renderer *r,
                       const Settings *settings, bool half_resolution);

// Over that panel.
void paint_menu(Canvas *canvas, Menu menu, const Renderer *r, const Settings *settings);

// Its graph and table of times, from `top` down. Returns where they end.
float paint_times(Canvas *canvas, const History *history, float left, float top);

// Each of these stands at the top of `room`, is as wide, and returns where it ends. Those with a
// list keep to its height too.
float paint_tools_panel(Canvas *canvas, const Switch *tools, uint32_t count, Area room);
float paint_sliders_panel(Canvas *canvas, const SliderFace *sliders, uint32_t count, Area room);
float paint_selection_panel(Canvas *canvas, const Explanation *explanation, Area room);
float paint_finder_panel(Canvas *canvas, const Finder *finder, const LoadedScene *loaded,
                         Scroll *scroll, Area room);

typedef struct {
    const LoadedScene *loaded;
    const LoggedDraw *draws;      // an stb_ds array
    const Explanation *selection; // or NULL
    bool is_held;
} CommandTable;

float paint_commands_panel(Canvas *canvas, const CommandTable *table, Scroll *scroll, Area room);

// The table's row for a command. Buffers count from 1.
uint32_t row_of_command(const LoggedDraw *draws, uint32_t buffer, uint32_t index);

// A message in the middle of the span from `left` to `right`, broken into lines, that ends at
// `bottom`. Returns where it begins.
float paint_message(Canvas *canvas, const char *text, Color color, float left, float right,
                    float bottom);
