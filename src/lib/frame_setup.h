// The CPU's share of a frame: from settings and a camera to the views and inputs that the passes in
// frame.c take.
#pragma once

#include "lib/passes/triangles.h"
#include "lib/renderer.h"

typedef struct {
    Renderer *renderer;
    Settings settings;   // without what the method cannot do
    uint32_t asked_cull; // with it: the shadow maps are culled alike for every method
    Viewpoint viewpoint;
    View view;                  // the camera's
    bool defers;                // its draws fill a visibility buffer, and compute shades
    bool blends;                // it has see-through surfaces
    bool casts_in_compute;      // its shadow maps are not drawn by the hardware
    bool draws_occluders;       // compute finds the small triangles that win no pixel
    uint32_t cascades_together; // in one view
    Shading shading;            // of its draws,
    RasterState raster;         // and where they go
    Shading full_shading;       // of the passes that light a surface
    Texture *color; // what those write: radiance, or the target's colour in a view of data
    Slices slices;  // none without shadows
    double start;   // by os_seconds()
} Frame;

// Uploads what these settings need for the first time, and starts the frame's timers.
bool frame_set_up(Frame *frame, Renderer *r, const Settings *settings, const Viewpoint *viewpoint,
                  Error *error);

// Queues the frame's report, and returns any fault that its passes met.
bool frame_report(const Frame *frame, Error *error);

// Each starts the lists that last through a view's phases.
void begin_camera_view(const Frame *frame);
View begin_see_through_view(const Frame *frame);
View begin_cascade_view(const Frame *frame); // only the GPU knows where it lies

TriangleTarget triangle_target(const Frame *frame, bool is_last_phase); // of the camera's view

// The base of a pass that includes glsl/shadows/receivers.glsl.
Pass receivers_of(const Frame *frame);

// Whether a frame with these settings fills a visibility buffer.
bool frame_defers(const Renderer *r, const Settings *settings);

// The view that a frame with these settings takes. It is not uploaded.
View frame_view(const Renderer *r, const Settings *settings, const Viewpoint *viewpoint);

// What a view's shaders need to put `show` into a pixel, after a frame has been set up.
Shading shading_for(const Renderer *r, Show show, bool shadows);

static inline void show_observer(const Renderer *r, const View *view, Commands commands)
{
    if (r->observer.see)
        r->observer.see(r->observer.context, view, commands);
}
