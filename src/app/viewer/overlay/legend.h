// What the colours of an inspection view mean, along the bottom of its picture.
#pragma once

#include "app/inspect/inspect.h"
#include "app/viewer/overlay/canvas.h"

// For the frame that `r` drew last, and the latest report. Other views have no legend.
void paint_legend(Canvas *canvas, Renderer *r, Show show, const Inspection *inspection,
                  const FrameReport *report);

// Into the renderer's own picture, in proportion to it.
void draw_legend_into_picture(Renderer *r, Show show, const Inspection *inspection,
                              const FrameReport *report);
