// Questions about the frame that inspect_draw has just drawn. Each only queues passes, and leaves
// its answer on the GPU. Objects go by their slots in the layout.
#pragma once

#include "app/inspect/inspect.h"

// What inspect_draw was given.
typedef struct {
    LoadedScene *loaded;
    const Settings *settings;
    const Viewpoint *viewpoint;
    const Inspection *inspection;
} DrawnFrame;

// Starts compiling their shaders, where the driver can do that beside the frames.
void queries_warm_up(Programs *programs);

// The buffer gets the object at a pixel, counted from the top left, or NO_OBJECT. As in
// `--show ids`, the nearest surface counts even if it is see-through.
Buffer *query_pixel(const DrawnFrame *frame, uint32_t x, uint32_t y);

// The buffer gets a GpuExplanation of each. Finding what hides them may cost a draw of the scene.
Buffer *query_objects(const DrawnFrame *frame, const uint32_t *slots, uint32_t count,
                      bool finds_occluders);

// Into the picture, over whatever hides it. With `whole_batch`, also round the objects that share
// its command.
void draw_outline(const DrawnFrame *frame, uint32_t slot, bool whole_batch);
