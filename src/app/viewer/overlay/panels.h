// The parts of the overlay. Each only adds to the canvas.
#pragma once

#include "app/inspect/command_log.h"
#include "app/viewer/overlay/canvas.h"
#include "app/viewer/overlay/history.h"

enum { FRAME_PANEL_WIDTH = 2 * PADDING + 3 * HISTORY_LENGTH, MOST_COMMANDS_SHOWN = 24 };

// At the top left: the draw calls, the funnel of objects, the times and the switches.
void paint_frame_panel(Canvas *canvas, const History *history, const Settings *settings,
                       uint32_t objects);

// Its graph and table of times, from `top` down. Returns where they end.
float paint_times(Canvas *canvas, const History *history, float left, float top);

// At the top right. `draws` is an stb_ds array.
void paint_commands_panel(Canvas *canvas, const LoggedDraw *draws, float bottom);

// A message in the middle of the span from `left` to `right`, broken into lines, that ends at
// `bottom`. Returns where it begins.
float paint_message(Canvas *canvas, const char *text, Color color, float left, float right,
                    float bottom);
