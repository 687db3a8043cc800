// The CPU's share of a frame: from settings and a camera to the views and inputs that the passes in
// frame.c take.
#pragma once

#include "lib/renderer.h"

typedef struct {
    Renderer *renderer;
    Settings settings; // without what the method cannot do
    Shot shot;
    View view; // of the opaque objects
    Shading shading;
    RasterState raster; // of the picture
    Cascades cascades;  // none without shadows
    bool blends;        // the scene has blended objects
    double start;       // by os_seconds()
} Frame;

// Uploads what these settings need for the first time, and starts the frame's timers.
bool frame_set_up(Frame *frame, Renderer *r, const Settings *settings, const Shot *shot,
                  Error *error);

// Queues the frame's report, and returns any fault that its passes met.
bool frame_report(const Frame *frame, Error *error);

// Each starts the lists that last through a view's phases.
View begin_cascade_view(const Frame *frame, uint32_t cascade);
void begin_camera_view(const Frame *frame);

View blended_view(const Frame *frame);

// The view that a frame with these settings takes of the opaque objects. It is not uploaded.
View frame_view(const Renderer *r, const Settings *settings, const Shot *shot);

// What a view's shaders need to put `show` into a pixel, after a frame has been set up.
Shading shading_for(const Renderer *r, Show show, bool shadows);

static inline void show_observer(const Renderer *r, const View *view, Commands commands)
{
    if (r->observer.see)
        r->observer.see(r->observer.context, view, commands);
}
