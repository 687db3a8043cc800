// Holds the GPU's lists and commands against the CPU reference.
#pragma once

#include "app/loaded_scene.h"

typedef struct {
    uint64_t kept, outside_frustum, too_far, occluded, commands;
} ListTally;

// Draws a frame, without the cluster stage, and adds its counts to the tally. Without occlusion the
// GPU must keep exactly the reference's objects, each once and in the reference's batch; with it,
// some of them. A failure names the object and its margins.
bool check_lists(LoadedScene *loaded, const Settings *settings, const Viewpoint *viewpoint,
                 ListTally *tally, Error *error);

// The objects as they stand on the GPU, for the caller to free. It waits for the GPU.
GpuObject *read_objects(const LoadedScene *loaded);

// Puts "object N", as the scene numbers them, and its margins before the error's text.
void name_object(Error *error, const Layout *layout, const GpuView *view, const GpuObject *objects,
                 uint32_t index);

// `count` is lowered to what the buffer holds, since a broken shader's may pass its end. The caller
// frees the items.
void *read_list(Gpu *gpu, Buffer *buffer, size_t size, uint32_t *count);
